import random

scores, player = [0, 0], 0
while max(scores) < 100:
    turn = 0
    while True:
        roll = random.randint(1, 6)
        print("Computer" if player else "You", "rolled", roll)
        if roll == 1:
            turn = 0
            break
        turn += roll
        if turn >= 20 if player else input(f"Turn total {turn}. Roll or hold? ") == "h":
            break
    scores[player] += turn
    print(f"Score: you {scores[0]}, computer {scores[1]}")
    player = 1 - player
print("You win" if scores[0] >= 100 else "Computer wins")
