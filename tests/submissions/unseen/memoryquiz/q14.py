#!/usr/bin/env python3
import os
import random
import sys
import time


class Quiz:
    def __init__(self, size):
        self.size = size
        self.rows = "abcdefgh"[:size]
        names = [r + str(c + 1) for r in self.rows for c in range(size)]
        random.seed(int(time.time()))
        self.card = {name: i // 2 + 1 for i, name in enumerate(random.sample(names, len(names)))}
        self.found = set()

    def row(self, r, up, back):
        names = (r + str(c + 1) for c in range(self.size))
        return " ".join("%2d" % self.card[x] if x in up else back for x in names)

    def __str__(self):
        head = "".join("%3d" % (c + 1) for c in range(self.size))
        return "\n".join([head] + [r + " " + self.row(r, self.found, "**") for r in self.rows])


def ask(text):
    print(text, end="", flush=True)
    return sys.stdin.readline().strip()


os.system("cls" if os.name == "nt" else "clear")
print("Welcome to Memory Quiz.")
quiz = Quiz(int(ask("Enter desired grid size (4,6,or 8): ")))
print(quiz)
turn = 0
while len(quiz.found) < len(quiz.card):
    turn += 1
    move = ask(f"Turn: {turn}  Move? ")
    if move == "zzzz":
        sys.exit(f"Forfeit. You would have won with {(len(quiz.card) - len(quiz.found)) // 2} more pairs.")
    pick = {move[:2], move[2:]}
    for r in quiz.rows:
        print("  " + quiz.row(r, pick, "--"))
    print()
    if len({quiz.card[x] for x in pick}) == 1:
        quiz.found |= pick
    print(quiz)
print(f"You won in {turn} turns.")
