import random

row = 0
while row < 3:
    a, b = random.randint(10, 99), random.randint(10, 99)
    if int(input(f"What is {a} + {b}? ")) == a + b:
        row += 1
        print(f"Right, {row} in a row")
    else:
        row = 0
        print(f"No, it is {a + b}")
print("Mastered")
