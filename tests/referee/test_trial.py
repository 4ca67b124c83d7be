"""Whole trials of small programs."""

from typing import Any
from unittest import TestCase

from support import findings

DICE = """
total = 0
while input('Roll? ') == 'y':
    a, b = random.randint(1, 6), random.randint(1, 6)
    total += a + b
    print(f'Dice {a} and {b}, total {total}')
    if total >= 20:
        print('Enough')
        break
"""
OWN_WORDS = DICE.replace("Roll? ", "More> ").replace("Dice {a} and {b}, total {total}", "{a} + {b} makes it {total}")


def trial(student: str) -> dict[str, Any]:
    return findings(DICE, ["y", "n"], student)


def questions(found: dict[str, Any]) -> list[str]:
    return [question["topic"] for question in found["questions"]]


class SolutionsWords(TestCase):
    def test_another_way_to_draw_is_right(self) -> None:
        found = trial(DICE.replace("random.randint(1, 6)", "int(random.random() * 6) + 1"))
        self.assertEqual(
            [found[key] for key in ("wrong", "unexplained", "misworded", "missing_randomness")], [None] * 4
        )

    def test_a_wrong_boundary_is_reached_and_shown_in_the_same_game(self) -> None:
        self.assertRegex(trial(DICE.replace(">= 20", "> 20"))["wrong"]["right_reply"], "total 20\nEnough")

    def test_a_missing_value_and_a_copied_draw_are_missing_randomness(self) -> None:
        self.assertIn("never `6`", trial(DICE.replace("(1, 6)", "(1, 5)"))["missing_randomness"])
        copied = DICE.replace("a, b = random.randint(1, 6), ", "a = b = ")
        self.assertIn("the same as the draw before", trial(copied)["missing_randomness"])


class Repeats(TestCase):
    SUMS = (
        "for _ in range(3):\n    a = random.randint(1, 20)\n    b = random.randint(1, 20)\n    input(f'{a} + {b}?')\n"
    )

    def fault(self, student: str) -> str | None:
        return findings(self.SUMS, ["1"], student)["missing_randomness"]

    def test_a_draw_outside_the_loop_is_missing_randomness(self) -> None:
        once = "a = random.randint(1, 20)\n" + self.SUMS.replace("    a = random.randint(1, 20)\n", "")
        self.assertIn("the same as it was last time", self.fault(once) or "")

    def test_a_copied_wide_draw_is_missing_randomness(self) -> None:
        copied = self.SUMS.replace("b = random.randint(1, 20)", "b = a")
        self.assertIn("the same as the draw before", self.fault(copied) or "")

    def test_a_program_may_avoid_repeats(self) -> None:
        all_differ = "n = random.sample(range(1, 21), 6)\nfor at in (0, 2, 4):\n    input(f'{n[at]} + {n[at + 1]}?')\n"
        self.assertIsNone(self.fault(all_differ))


class OwnWords(TestCase):
    def test_the_same_values_are_right(self) -> None:
        found = trial(OWN_WORDS)
        self.assertEqual((found["wrong"], found["unexplained"], questions(found)), (None, None, []))
        self.assertEqual(found["misworded"]["turn"], 0)

    def test_a_wrong_rule_is_wrong_in_any_words(self) -> None:
        self.assertIsNotNone(trial(OWN_WORDS.replace(">= 20", "> 20"))["wrong"])

    def test_another_order_of_values_is_learned(self) -> None:
        found = trial(OWN_WORDS.replace("{a} + {b} makes it {total}", "Now {total}, after {a} + {b}"))
        self.assertEqual((found["wrong"], found["unexplained"]), (None, None))

    def test_a_further_number_and_an_offer_of_more_are_questions(self) -> None:
        self.assertEqual(
            questions(trial(OWN_WORDS.replace("it {total}", "it {total}, {100 - total} left"))), ["further-numbers"]
        )
        self.assertIn("asks-for-more", questions(trial(OWN_WORDS + "input('Another game? ')")))

    def test_a_wrong_anagram_does_not_pass_as_one_that_was_never_recorded(self) -> None:
        source = "print('Solve:', ''.join(random.sample('bcdeghijklmnpqrstuvw', 2)))\ninput('? ')"
        found = findings(source, ["x"], "print('Try', ''.join(random.sample('xyz', 2)))\ninput('? ')")
        self.assertTrue(found["unexplained"] or found["questions"])

    def test_values_that_cannot_be_read_are_not_wrong(self) -> None:
        found = trial(OWN_WORDS.replace("{a} + {b} makes it {total}", '{"*" * a} {"*" * b} {"=" * total}'))
        self.assertIsNone(found["wrong"])
        self.assertTrue(found["unexplained"] or found["questions"])
