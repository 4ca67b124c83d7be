import random

with open("words.txt") as file:
    word = random.choice(file.read().split())
tried = set()
lives = 6
while lives > 0 and not set(word) <= tried:
    print(" ".join(letter if letter in tried else "_" for letter in word))
    letter = input(f"Lives: {lives}. Letter? ")
    if letter in tried:
        print("You tried that already.")
    elif letter not in word:
        lives -= 1
    tried.add(letter)
print("You win!" if lives > 0 else "You lose.", "The word was", word)
