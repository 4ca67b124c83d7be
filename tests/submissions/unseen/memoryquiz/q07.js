const rl = require("readline").createInterface({ input: process.stdin });
let n = 0, turn = 1;
const deck = [], found = new Set();

function draw(picked) {
  console.log("    " + Array.from({ length: n }, (_, c) => String(c + 1).padStart(3) + " ").join(""));
  for (let r = 0; r < n; r++) {
    let line = "abcdefgh"[r] + " = ";
    for (let k = r * n; k < r * n + n; k++) {
      const v = String(deck[k]).padStart(2);
      if (picked.includes(k)) line += `\x1b[33m<${v}>\x1b[0m`;
      else if (found.has(k)) line += `\x1b[32m ${v} \x1b[0m`;
      else line += " ~~ ";
    }
    console.log(line);
  }
  console.log();
}

process.stdout.write("🧠 Memory time! 4, 6 or 8? ");
rl.on("line", (text) => {
  if (n === 0) {
    n = Number(text);
    for (let k = 0; k < n * n; k++) deck.splice(Math.floor(Math.random() * (k + 1)), 0, (k >> 1) + 1);
    draw([]);
  } else if (text === "zzzz") {
    console.log("😴 Nap time.");
    process.exit(0);
  } else {
    const [p, q] = [0, 2].map((i) => (text.charCodeAt(i) - 97) * n + Number(text[i + 1]) - 1);
    draw([p, q]);
    if (deck[p] === deck[q]) found.add(p).add(q);
    draw([]);
    if (found.size === n * n) {
      console.log(`🎉 You did it! Board cleared in ${turn} turns.`);
      process.exit(0);
    }
    turn++;
  }
  process.stdout.write(`[${turn}] flip: `);
});
