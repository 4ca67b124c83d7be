"""Which games the search can explain, and which it proves impossible."""

from unittest import TestCase

from referee.search import Outcome
from support import outcome

EXPLAINED, IMPOSSIBLE = Outcome.EXPLAINED, Outcome.IMPOSSIBLE


class Draws(TestCase):
    def holds(self, source: str, right: str, wrong: str) -> None:
        self.assertEqual((outcome(source, right), outcome(source, wrong)), (EXPLAINED, IMPOSSIBLE))

    def test_each_way_to_print(self) -> None:
        for text in ('f"a {n}"', '"a %d" % n', '"a {}".format(n)', '"a " + str(n)', '"a", n'):
            self.holds(f"n = random.randint(1, 6)\nprint({text})", "a 6", "a 7")

    def test_a_shuffle_deals_each_card_once(self) -> None:
        source = "from random import shuffle\nd = list('abc')\nshuffle(d)\nprint(' '.join(d[:2]))"
        self.holds(source, "c a", "c c")

    def test_choices_may_repeat_but_never_give_what_has_no_weight(self) -> None:
        self.holds("print(*random.choices('abc', [1, 2, 0], k=2))", "b b", "a c")

    def test_a_real_number_is_consistent_with_each_look_at_it(self) -> None:
        source = "x = random.random()\nprint(x < 0.5, int(x * 6) + 1, f'{random.uniform(10, 20):.1f}')"
        self.holds(source, "True 3 19.9", "True 4 19.9")
        self.assertEqual(outcome(source, "True 3 20.1"), IMPOSSIBLE)

    def test_objects_and_a_main_guard(self) -> None:
        source = (
            "class Card:\n def __init__(self, rank): self.rank = rank\n"
            "if __name__ == '__main__':\n print(random.choice([Card(n // 4) for n in range(20)]).rank)"
        )
        self.holds(source, "4", "5")

    def test_drawing_again_until_free_ends(self) -> None:
        self.holds("n = 1\nwhile n < 3:\n n = random.randint(1, 4)\nprint(n)", "4", "2")

    def test_a_value_on_the_stack_keeps_two_runs_apart(self) -> None:
        source = (
            "def roll():\n n = 0\n while n == 0:\n  n = random.randint(0, 3)\n return n\nprint(roll() * 10 + roll())"
        )
        for total in (11, 13, 21, 33):
            self.assertEqual(outcome(source, str(total)), EXPLAINED)

    def test_two_numbers_are_not_one(self) -> None:
        self.holds("print(random.randint(1, 2), 2)", "1\n2", "12")


class Games(TestCase):
    SECRET = "n = random.randint(1, 9)\nwhile (g := int(input('? '))) != n:\n print('low' if g < n else 'high')"

    def test_a_later_reply_revises_a_hidden_draw(self) -> None:
        self.assertEqual(outcome(self.SECRET, "? ", "3", "low\n? ", "5", "high\n? ", "4", ""), EXPLAINED)

    def test_hints_that_leave_no_secret_are_impossible(self) -> None:
        self.assertEqual(outcome(self.SECRET, "? ", "3", "low\n? ", "4", "high\n? ", has_ended=False), IMPOSSIBLE)

    def test_ending_early_is_impossible(self) -> None:
        self.assertEqual(outcome(self.SECRET, "? ", "3", "low\n"), IMPOSSIBLE)

    def test_a_bare_except_does_not_catch_the_referee(self) -> None:
        source = "while True:\n try:\n  print(int(input('? ')))\n except:\n  print('again')"
        self.assertEqual(outcome(source, "? ", "x", "again\n? ", has_ended=False), EXPLAINED)

    def test_a_search_that_runs_out_proves_nothing(self) -> None:
        self.assertEqual(outcome("print(sum(random.randint(1, 6) for _ in range(12)))", "99"), Outcome.UNKNOWN)
