import random

secret = random.randint(1, 100)
print("I am thinking of a number from 1 to 100.")
tries = 1
while (guess := int(input("Your guess? "))) != secret:
    print("Too high." if guess > secret else "Too low.")
    tries += 1
print("Right! Tries:", tries)
