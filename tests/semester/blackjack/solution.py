import random

def draw(who, hand):
    rank = random.choice("A23456789TJQK")
    print(who, rank)
    hand.append(rank)
    total = sum(min("A23456789TJQK".index(card) + 1, 10) for card in hand)
    return total + 10 if "A" in hand and total <= 11 else total

player, dealer = [], []
draw("You get", player)
mine = draw("You get", player)
while mine < 21 and input(f"Total {mine}. Hit or stand? ") == "h":
    mine = draw("You get", player)
if mine > 21:
    print("Bust")
else:
    theirs = 0
    while theirs < 17:
        theirs = draw("Dealer gets", dealer)
    print("You win" if theirs > 21 or mine > theirs else "Push" if mine == theirs else "You lose")
