"""Choosing each input by looking ahead in the solution.

The input whose effect has been seen least is the likeliest. That answers a quiz, finds a pair and
holds at exactly the goal, with no knowledge of any game.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from .inputs import Inputs, Lines
from .lazy import UNDRAWN, Assignment, Lazy, force
from .simulation import Simulation, text_of
from .solution import Solution

Effect = frozenset[int | str]

# So often, a line is typed with no thought, which reaches what looking one turn ahead cannot see.
SHARE_AT_RANDOM = 0.15
# So many games keep to a liking, such as to roll four times in five. Some ends are reached only by a steady course.
SHARE_WITH_HABITS = 0.6
MOST_LINES_FOR_A_HABIT = 5
# A line that reaches something seen less often than this is always typed.
OFTEN_ENOUGH = 6
RANDOM_CANDIDATES = 5
CANDIDATES_FROM_VALUES = 10
LONGEST_LIST_TYPED = 8


class Player:
    def __init__(self, solution: Solution, inputs: Inputs, dice: Random) -> None:
        self.inputs, self.dice = inputs, dice
        self.simulation = Simulation(solution, dice)
        self.times_seen: Counter[Effect] = Counter()
        # How often each place has printed, and each boundary has been touched.
        self.times_reached: Counter[int | str] = Counter()
        # How much the present game likes each line, if it has habits.
        self.habits: dict[str, float] = {}
        self.has_habits = False
        # For each place at which the solution crashes: a line that does it, and the error.
        self.crashes: dict[int, tuple[str, str]] = {}

    def see(self, witness: Assignment, typed: list[str]) -> Assignment:
        """Notes what the last line did. Gives the witness with any draws that it lacked."""
        draws = dict(witness)
        self.simulation.play(draws, typed, keeps_values=True)
        self.times_seen[frozenset(self.simulation.effects)] += 1
        self.times_reached.update(self.simulation.effects)
        return draws

    def next_line(self, witness: Assignment, typed: list[str]) -> str | None:
        """`None` if the solution has ended, or would crash on every line."""
        draws = self.see(witness, typed)
        if not self.simulation.waits():
            return None
        lines = self.inputs.after(text_of(self.simulation.replies[-1]))
        if not typed:
            self.has_habits, self.habits = self.dice.random() < SHARE_WITH_HABITS, {}
        candidates = lines.some(RANDOM_CANDIDATES, self.dice)
        if not lines.are_few():
            candidates += self.lines_from_values(draws, typed, lines, candidates[0])
        effects = {line: self.effect_of(dict(draws), typed, line) for line in dict.fromkeys(candidates)}
        safe = {line: effect for line, effect in effects.items() if effect is not None}
        return self.best_of(safe, is_short_list=len(candidates) <= MOST_LINES_FOR_A_HABIT) if safe else None

    def best_of(self, effects: dict[str, Effect], is_short_list: bool) -> str:
        rare = [
            line for line, effect in effects.items() if any(self.times_reached[part] < OFTEN_ENOUGH for part in effect)
        ]
        if rare:
            return self.dice.choice(rare)
        if self.has_habits and is_short_list:
            likings = [self.habits.setdefault(line, self.dice.expovariate(1)) for line in effects]
            return self.dice.choices(list(effects), likings)[0]
        if self.dice.random() < SHARE_AT_RANDOM:
            return self.dice.choice(list(effects))
        different = list(dict.fromkeys(effects.values()))
        (effect,) = self.dice.choices(different, [(1 + self.times_seen[effect]) ** -2 for effect in different])
        return self.dice.choice([line for line in effects if effects[line] == effect])

    def effect_of(self, draws: Assignment, typed: list[str], line: str) -> Effect | None:
        simulation = self.simulation
        simulation.play(draws, [*typed, line])
        if simulation.crash is None:
            return frozenset(simulation.effects)
        self.crashes.setdefault(
            simulation.crash_place, (line, f"{type(simulation.crash).__name__}: {simulation.crash}")
        )
        return None

    def lines_from_values(self, draws: Assignment, typed: list[str], lines: Lines, any_line: str) -> list[str]:
        """The lines that spell a variable of the solution's, or something that it compares the input with."""
        found = {text for value in self.simulation.values_seen for text in spellings(value)}
        made_so_far = self.simulation.draws_made()
        trial_draws = dict(draws)
        self.simulation.play(trial_draws, [*typed, any_line], keeps_values=True)
        # A secret that was only now looked at must stay as it is. A later draw may depend on the line.
        draws.update({key: chosen for key, chosen in trial_draws.items() if key[0] <= made_so_far})
        found.update(text for value in self.simulation.values_seen for text in spellings(value))
        allowed = sorted(filter(lines.allows, found))
        return self.dice.sample(allowed, min(len(allowed), CANDIDATES_FROM_VALUES))


def spellings(value: Any) -> Iterator[str]:
    value = drawn(value)
    if type(value) is int:
        yield from (str(value + step) for step in (-1, 0, 1))
    elif type(value) is str:
        yield value
    elif type(value) in (list, tuple, set) and len(value) <= LONGEST_LIST_TYPED:
        items = [drawn(item) for item in value]
        if all(type(item) in (int, str) for item in items):
            texts = [str(item) for item in items]
            yield from ("".join(texts), " ".join(texts), ",".join(texts), *texts)
        for item in items:
            if type(item) in (list, tuple):
                yield from spellings(item)


def drawn(value: Any) -> Any:
    """`None` for a value that the run never looked at."""
    return None if type(value) is Lazy and value.lazy_value is UNDRAWN else force(value)
