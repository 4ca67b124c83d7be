import random

WORDS = ["no", "one", "two", "three", "four"]


def initialize_secret(secret):
    secret[:] = range(10)
    random.shuffle(secret)


def read_guess(guess):
    text = input("Well, partner, what'll it be? ")
    guess[:] = [int(ch) for ch in text if ch.isdigit()]


def animals(n, name):
    return WORDS[n] + " " + name + ("" if n == 1 else "s")


def brand(secret):
    return "-".join(str(d) for d in secret[:4])


def no_match(secret, guess):
    bulls = sum(secret[i] == guess[i] for i in range(4))
    cows = len(set(secret[:4]) & set(guess)) - bulls
    print(f"You rounded up {animals(bulls, 'bull')} and {animals(cows, 'cow')}.")
    if guess == [0, 0, 0, 0]:
        print(f"Don't tell the sheriff, but it's {brand(secret)}.")
    return bulls < 4


def ordinal(n):
    if n % 100 in (11, 12, 13):
        return f"{n}th"
    return str(n) + {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")


secret, guess = [], []
initialize_secret(secret)
print("Howdy! My ranch gate has a lock with four different digits.")
print("Round up four bulls and it opens.")
tries = 1
read_guess(guess)
while no_match(secret, guess):
    read_guess(guess)
    tries += 1
print(f"Yeehaw! {brand(secret)} opened the gate on your {ordinal(tries)} try.")
