import random

print("Hi! This is my memory game.")
n = int(input("Pick a size, 4 or 6 or 8: "))
deck = list(range(1, n * n // 2 + 1)) * 2
random.shuffle(deck)
cards = [deck[i * n:i * n + n] for i in range(n)]
board = [["X"] * n for _ in range(n)]


def show():
    print(" ", list(range(1, n + 1)))
    for letter, row in zip("abcdefgh", board):
        print(letter, row)


guesses = 0
show()
while any("X" in row for row in board):
    guesses += 1
    print("This is guess number", guesses)
    move = input("Your cards: ")
    if move == "zzzz":
        print("ok bye")
        break
    a, b, c, d = ord(move[0]) - 97, int(move[1]) - 1, ord(move[2]) - 97, int(move[3]) - 1
    peek = [["_"] * n for _ in range(n)]
    peek[a][b] = cards[a][b]
    peek[c][d] = cards[c][d]
    for row in peek:
        print(" ", row)
    print()
    if cards[a][b] == cards[c][d]:
        board[a][b] = board[c][d] = cards[a][b]
    show()
else:
    print("Yay, you beat the game with", guesses, "guesses :)")
