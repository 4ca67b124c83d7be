import random

secret = random.choice(open("words.txt").read().split())
for attempt in range(6):
    guess = input("Guess: ")
    marks = ["G" if g == s else "-" for g, s in zip(guess, secret)]
    left = [s for g, s in zip(guess, secret) if g != s]
    for i, letter in enumerate(guess):
        if marks[i] != "G" and letter in left:
            marks[i] = "Y"
            left.remove(letter)
    print("".join(marks))
    if guess == secret:
        print("You win")
        break
else:
    print("It was", secret)
