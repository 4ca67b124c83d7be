from dates import days_in_february

for year in (2023, 2024):
    print(year, days_in_february(year))
