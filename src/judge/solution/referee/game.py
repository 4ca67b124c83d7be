"""One game of a program's, and the state of the search for its draws."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from .search import Matcher, Outcome, Search
from .simulation import Output, Simulation, text_of
from .solution import Solution

# A game that has not ended after this many lines is left.
MOST_TURNS = 120
# A search that runs out may go on for this many replays, if it seems to need no more.
OVERTIME = 5_000


@dataclass
class Game:
    number: int
    search: Search
    outcome: Outcome = Outcome.EXPLAINED
    typed: list[str] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    has_ended: bool = False

    @classmethod
    def start(cls, number: int, solution: Solution, matcher: Matcher) -> Game:
        return cls(number, Search(solution, matcher, Random(number)))

    def add_reply(self, text: str, has_ended: bool, most_replays: int) -> None:
        """The line that it answers has been added to `typed`."""
        self.replies.append(text)
        self.has_ended = has_ended
        self.search_on(most_replays)

    def search_on(self, most_replays: int) -> None:
        """Takes in the replies that the search has not seen, up to the first that it cannot explain."""
        search = self.search
        while self.outcome is Outcome.EXPLAINED and len(search.replies) < len(self.replies):
            turn = len(search.replies)
            is_last = turn + 1 == len(self.replies)
            search.add_reply(self.typed[turn - 1] if turn else None, self.replies[turn], self.has_ended and is_last)
            self.outcome = search.solve(most_replays)
            # A search that is near its end is worth finishing at once.
            if self.outcome is Outcome.UNKNOWN and search.branches and search.replays_left() < OVERTIME:
                self.outcome = search.solve(OVERTIME)

    def read_with(self, matcher: Matcher, most_replays: int) -> Game:
        """The same game, searched afresh."""
        game = Game.start(self.number, self.search.solution, matcher)
        game.typed, game.replies, game.has_ended = self.typed, self.replies, self.has_ended
        game.search_on(most_replays)
        return game

    def is_explained(self) -> bool:
        return self.outcome is Outcome.EXPLAINED

    def is_unexplained(self) -> bool:
        return self.outcome in (Outcome.IMPOSSIBLE, Outcome.UNKNOWN)

    def is_whole(self) -> bool:
        """Whether it is explained down to its end, or for as long as games are played."""
        return self.is_explained() and (not self.search.is_waiting or len(self.typed) >= MOST_TURNS)

    def last_turn(self) -> int:
        """The last turn that the search has looked at."""
        return len(self.search.replies) - 1

    def solutions_replies(self) -> list[list[Output]]:
        """What the solution says in this same game. Where nothing explains it, the draws are the nearest."""
        search = self.search
        simulation = Simulation(search.solution, Random(self.number))
        simulation.play(dict(search.witness if self.is_explained() else search.miss.assignment), search.typed)
        return simulation.replies

    def solutions_last_reply(self) -> str:
        return text_of(self.solutions_replies()[-1])

    def turns(self) -> Iterator[tuple[list[Output], str]]:
        """Each reply of the solution's, with the program's."""
        return zip(self.solutions_replies(), self.replies)
