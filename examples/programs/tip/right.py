bill = float(input("Bill? "))
percent = float(input("Tip in per cent? "))
while (people := int(input("How many people? "))) < 1:
    print("At least one person must pay.")
print(f"Each pays ${(bill + bill * percent / 100) / people:.2f}")
