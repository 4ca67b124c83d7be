const readline = require("readline");

function initialize_secret(secret) {
  for (let i = 0; i < 10; i++) secret[i] = i;
  for (let i = 9; i > 0; i--) {
    const j = Math.floor(Math.random() * (i + 1));
    [secret[i], secret[j]] = [secret[j], secret[i]];
  }
}

function read_guess(line) {
  return line.replace(/\s/g, "").split("").map(Number);
}

function no_match(secret, guess) {
  const code = secret.slice(0, 4);
  const bulls = code.filter((d, i) => d === guess[i]).length;
  const cows = code.filter((d) => guess.includes(d)).length - bulls;
  console.log(`  🐂 x${bulls}  │  🐄 x${cows}`);
  if (guess.every((d) => d === 0)) console.log(`  🤫 ${code.join(" ")}`);
  return bulls !== 4;
}

const secret = [];
let count = 0;
initialize_secret(secret);
console.log("╔═════════╗\n║  M O O  ║\n╚═════════╝");
console.log("🐂 = bull (right spot), 🐄 = cow (wrong spot)");
const rl = readline.createInterface({ input: process.stdin, terminal: false });
process.stdout.write("❯ ");
rl.on("line", (line) => {
  count++;
  if (no_match(secret, read_guess(line))) {
    process.stdout.write("❯ ");
  } else {
    console.log(`🎉 ${secret.slice(0, 4).join(" ")} is right! Guesses: ${count}`);
    process.exit(0);
  }
});
