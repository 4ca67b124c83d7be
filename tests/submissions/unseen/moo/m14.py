import random
import sys
import time

SECRET_SIZE = 10
GUESS_SIZE = 4

INSTRUCTIONS = """
Welcome to the game of moo.
I will pick a secret four digit number, which you try to guess
Any single digit will only be used once in the secret number.
When inputting your guess, separate the digits by a space (ie: 4 5 6 7)
I'll tell you how many cows (right digit, but wrong place)
and bulls (right digit in the right place) you get.
When you get four bulls, you win!
"""


def initialize_secret(secret):
    secret.clear()
    secret.extend(range(SECRET_SIZE))
    for _ in range(100):
        a, b = random.randrange(SECRET_SIZE), random.randrange(SECRET_SIZE)
        secret[a], secret[b] = secret[b], secret[a]


def read_guess(guess):
    print("Your Guess?", end=" ", flush=True)
    guess.clear()
    while len(guess) < GUESS_SIZE:
        ch = sys.stdin.read(1)
        if ch == "":
            sys.exit()
        if ch.isdigit():
            guess.append(int(ch))


def no_match(secret, guess):
    code = secret[:GUESS_SIZE]
    bulls = sum(s == g for s, g in zip(code, guess))
    cows = sum(s != g and s in guess for s, g in zip(code, guess))
    time.sleep(0.05)
    print("bulls =", bulls, "\tcows =", cows)
    if not any(guess):
        print("Secret number revealed:", *code)
    return code != guess


if __name__ == "__main__":
    random.seed(int(time.time()))
    secret, guess, count = [], [], 1
    initialize_secret(secret)
    print(INSTRUCTIONS)
    read_guess(guess)
    while no_match(secret, guess):
        read_guess(guess)
        count += 1
    print("The secret number was:", *secret[:GUESS_SIZE])
    print("You did it in %d guesses" % count)
    sys.stdin.readline()
    input("Press Enter to close this window")
