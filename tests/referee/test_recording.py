"""What playing a solution against itself reports."""

from unittest import TestCase

from referee.inputs import Lines
from referee.reals import CannotFollow
from referee.templates import HOLE
from support import recorded, solution_of


class Recording(TestCase):
    def test_the_player_finds_the_one_right_answer(self) -> None:
        source = "a = random.randint(1, 900)\nif int(input(f'{a} + 7? ')) == a + 7:\n print('Right')"
        self.assertEqual(recorded(source, ["{0..999}"])["unreached"], [])

    def test_unreached_lines_and_crashing_inputs_are_listed(self) -> None:
        found = recorded("n = int(input())\nif n > 5:\n print('big')\nprint(6 // n)", ["{0..3}"])
        self.assertEqual(found["unreached"], ["solution.py, line 4: print('big')"])
        self.assertRegex(found["crashes"][0], "`0` at solution.py, line 5: ZeroDivisionError")

    def test_a_draw_whose_range_depends_on_the_input_is_no_crash(self) -> None:
        found = recorded("print(random.randint(1, int(input())))", ["{1..100}"])
        self.assertEqual(found["crashes"], [])

    def test_what_cannot_be_followed_is_refused_with_its_line(self) -> None:
        for line, advice in [
            ("print(random.gauss(0, 1))", "random.gauss"),
            ("print(random.random())", "Round it"),
            ("open('scores', 'w')", "writes a file"),
        ]:
            with self.assertRaisesRegex(CannotFollow, f"solution.py, line 2: .*{advice}"):
                recorded(line, ["y"])

    def test_fixed_words_are_told_from_values_however_they_are_built(self) -> None:
        source = "def say(text): print(text)\nsay('%d of 5, ' % n + name + '!')"
        split = solution_of(source).templates.split(("5 of 5, Ada!", "\n"))
        self.assertEqual(split, (f"{HOLE} of 5, {HOLE}!\n", ("5", "Ada")))

    def test_a_pattern_allows_just_its_own_lines(self) -> None:
        lines = Lines(["{0..9}{0..9} {-1..10}", "quit"])
        allowed = [line for line in ("07 10", "07 -1", "7 10", "07 11", "07 01", "quit") if lines.allows(line)]
        self.assertEqual(allowed, ["07 10", "07 -1", "quit"])
