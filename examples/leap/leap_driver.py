from dates import is_leap

for year in (1900, 2000, 2023, 2024):
    print(year, is_leap(year))
