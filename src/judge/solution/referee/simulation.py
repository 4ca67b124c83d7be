"""Running the solution with chance left to dice: to look ahead, and to let it play as a student would."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from .lazy import Assignment, Choice
from .run import Printed, Run
from .solution import Solution


class Output(NamedTuple):
    printed: Printed
    is_prompt: bool


def text_of(reply: list[Output]) -> str:
    return "".join(piece for output in reply for piece in output.printed)


class Simulation(Run):
    reports_comparisons = True

    def __init__(self, solution: Solution, dice: Random) -> None:
        super().__init__(solution)
        self.dice = dice
        self.replies: list[list[Output]] = []
        # What happened in the last turn: the places that printed, and the boundaries that were touched.
        self.effects: set[int | str] = set()
        # The operands of the last turn's comparisons, and the variables at its end.
        self.values_seen: list[Any] = []
        self.keeps_values = False

    def play(self, assignment: Assignment, inputs: Sequence[str], keeps_values: bool = False) -> None:
        """Draws that `assignment` lacks are added to it."""
        self.replies, self.effects, self.values_seen, self.keeps_values = [[]], set(), [], keeps_values
        self.execute(assignment, inputs)

    def waits(self) -> bool:
        return self.is_stopped

    def choose(self, choice: Choice) -> int:
        # A witness may have narrowed five cards to the four of one rank, if it never had to show them.
        options = choice.options or range(len(choice.values))
        if choice.weights is None:
            index = self.dice.choice(options)
        else:
            index = self.dice.choices(options, [choice.weights[option] for option in options])[0]
        self.assignment[choice.key] = index
        return index

    def narrow(self, choice: Choice, groups: list[tuple[int, ...]]) -> tuple[int, ...]:
        index = self.choose(choice)
        # Only the group is kept, or the other draws of a shuffle would not know that the value is taken.
        group = self.assignment[choice.key] = next(group for group in groups if index in group)
        return group

    def on_output(self, printed: Printed, is_prompt: bool) -> None:
        self.replies[-1].append(Output(printed, is_prompt))
        if self.turn == len(self.inputs):
            self.effects.update(module.first_place + frame.f_lineno for module, frame in self.frames())

    def on_wait(self) -> None:
        if self.turn < len(self.inputs):
            self.replies.append([])
        elif self.keeps_values:
            for _, frame in self.frames():
                self.values_seen += [value for name, value in frame.f_locals.items() if not name.startswith("__")]

    def compare(self, where: str, name: str, left: Any, right: Any) -> Any:
        result = getattr(operator, name)(left, right)
        self.solution.steps += 1
        if self.turn == len(self.inputs):
            if self.keeps_values:
                self.values_seen += [left, right]
            if name not in ("eq", "ne") and isinstance(left, int) and isinstance(right, int):
                self.note_gap(where, name, left - right)
        return result

    def note_gap(self, where: str, name: str, gap: int) -> None:
        # A wrong `<` for `<=` shows only where the two sides are equal, and a wrong limit just beside that.
        just_beside = 1 if name in ("gt", "le") else -1
        if gap in (0, just_beside):
            self.effects.add(f"{where}:{gap}")
