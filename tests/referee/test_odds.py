"""When counts of draws are worth more games, and when they are a fault."""

from unittest import TestCase

from referee.odds import Count, Odds


def odds_of(counts: list[Count]) -> Odds:
    odds = Odds([], set())
    odds.counts = {(1, f"`{value}`"): count for value, count in enumerate(counts)}
    return odds


class Counts(TestCase):
    def test_one_word_in_600_may_well_come_three_times(self) -> None:
        self.assertFalse(odds_of([Count(3, 0.2)] + [Count(0, 0.2)] * 599).is_suspicious())

    def test_a_missing_digit_is_first_suspicious_and_then_a_fault(self) -> None:
        early, late = (odds_of([Count(0, times)] + [Count(times, times)] * 49) for times in (10, 40))
        self.assertEqual((early.is_suspicious(), early.fault()), (True, None))
        self.assertIn("never `0`", late.fault() or "")
