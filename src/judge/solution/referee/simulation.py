"""Running the solution with chance left to dice: to look ahead, and to let it play as a student would."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from .lazy import Choice, Key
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

    def play(self, assignment: dict[Key, int], inputs: Sequence[str], keeps_values: bool = False) -> None:
        """Draws that `assignment` lacks are added to it."""
        self.replies, self.effects, self.values_seen, self.keeps_values = [[]], set(), [], keeps_values
        self.execute(assignment, inputs)

    def waits(self) -> bool:
        return self.is_stopped

    def choose(self, choice: Choice) -> int:
        if choice.weights is None:
            index = self.dice.choice(choice.options)
        else:
            index = self.dice.choices(choice.options, choice.weights)[0]
        self.assignment[choice.key] = index
        return index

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
            # A wrong `<` for `<=` shows only where the two sides are equal.
            if name not in ("eq", "ne") and isinstance(left, int) and isinstance(right, int):
                if -1 <= (gap := left - right) <= 1 and (gap == 0 or (name in ("gt", "le")) == (gap > 0)):
                    self.effects.add(f"{where}:{gap}")
        return result
