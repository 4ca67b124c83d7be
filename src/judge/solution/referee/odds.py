"""Testing the draws that explain a program's games for missing randomness.

Only a value that never comes, or comes far too often or too seldom, is a fault. Mildly other odds pass.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from .game import Game
from .lazy import PLAIN, Choice
from .lazy_random import ALONE

# The chance of failing a right program, for all the tests together.
FALSE_ALARM = 1e-6
# A right program's chance of each value may be up to this many times higher or lower than the solution's.
LEEWAY = 2
# A draw with more values than this is also tested by halves. One with fewer must sometimes repeat the draw before it.
MOST_IN_A_NARROW_DRAW = 12
# A count with this much surprise is worth more games.
SUSPICIOUS = 2.5


@dataclass
class Count:
    seen: int = 0
    expected: float = 0.0
    may_be_rare: bool = False

    def surprise(self) -> float:
        """Minus the logarithm of the chance that a right program strays this far, by Chernoff's bound."""
        if self.may_be_rare and self.seen <= self.expected:
            return 0
        nearest_allowed = min(max(self.seen, self.expected / LEEWAY), self.expected * LEEWAY)
        if self.seen == 0:
            return nearest_allowed
        return self.seen * math.log(self.seen / nearest_allowed) - self.seen + nearest_allowed


class Odds:
    def __init__(self, games: Iterable[Game], places: set[int]) -> None:
        """Only draws made at `places` count, since others cannot be told from the games."""
        self.counts: dict[tuple[int, str], Count] = defaultdict(Count)
        for game in games:
            before = None
            last_at: dict[int, str] = {}
            for choice, index in game.search.draws():
                if choice.place in places:
                    value = label(choice, index)
                    self.add(choice, value, before, last_at.get(choice.place))
                    before = last_at[choice.place] = value

    def add(self, choice: Choice, value: str, before: str | None, last_here: str | None) -> None:
        """`before` is the game's last draw, and `last_here` the last that was made at the same place."""
        chances = chances_in(choice)
        for other, chance in chances.items():
            self.count(choice.place, other, value == other, chance)
        position = choice.key[1]
        if len(chances) <= MOST_IN_A_NARROW_DRAW and position != ALONE:
            for other, chance in chances.items():
                self.count(choice.place, f"{other} at position {position + 1}", value == other, chance)
        elif position == ALONE and len(chances) > MOST_IN_A_NARROW_DRAW:
            lower = list(chances)[: len(chances) // 2]
            chance = sum(chances[other] for other in lower)
            self.count(choice.place, "in the first half of its values", value in lower, chance)
            self.count(choice.place, "in the second half of its values", value not in lower, 1 - chance)
        elif position == ALONE and before in chances:
            self.count(choice.place, "the same as the draw before", value == before, chances[before])
        # These find a value that is drawn once and used again. A program may well avoid such repeats.
        if position == ALONE and before in chances and len(chances) > MOST_IN_A_NARROW_DRAW:
            self.count(choice.place, "the same as the draw before", value == before, chances[before], may_be_rare=True)
        if position == ALONE and last_here in chances:
            event = "the same as it was last time"
            self.count(choice.place, event, value == last_here, chances[last_here], may_be_rare=True)

    def count(self, place: int, event: str, has_come: bool, chance: float, may_be_rare: bool = False) -> None:
        count = self.counts[place, event]
        count.may_be_rare = may_be_rare
        count.seen += has_come
        count.expected += chance

    def fault(self) -> str | None:
        if not self.counts:
            return None
        (_, event), count = max(self.counts.items(), key=lambda item: item[1].surprise())
        # Each count is tested in both directions.
        if count.surprise() <= math.log(2 * len(self.counts) / FALSE_ALARM):
            return None
        expected = f"it should be about {count.expected:.0f} times"
        if count.seen == 0:
            return f"a random draw is never {event}, and in these games {expected}"
        return f"a random draw is {event} {count.seen} times, and {expected}"

    def is_suspicious(self) -> bool:
        # Among hundreds of counts, some are always a little surprising.
        limit = max(SUSPICIOUS, math.log(len(self.counts) or 1))
        return any(count.surprise() > limit for count in self.counts.values())


def label(choice: Choice, index: int) -> str:
    value = choice.values[index]
    return f"`{value}`" if type(value) in PLAIN else f"item {index + 1} of its list"


def chances_in(choice: Choice) -> dict[str, float]:
    chances: dict[str, float] = defaultdict(float)
    total = sum(choice.weights) if choice.weights else len(choice.options)
    for option in choice.options:
        weight = choice.weights[option] if choice.weights else 1
        if weight > 0:
            chances[label(choice, option)] += weight / total
    return dict(chances)
