"""The search for draws with which the solution plays a student's game.

It is depth-first, and by replay: run from the start, stop at the first output that does not match,
change the latest choice, and run again. After each new reply it goes on from where it was.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from enum import Enum
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from .lazy import PLAIN, Assignment, Choice, Chosen, Lazy
from .run import Printed, Run, Stuck
from .solution import Solution
from .states import state_of
from .tokens import is_number, spaced, tokens

# Of more options than this, only those that the student's text shows are tried, and a few others.
MOST_OPTIONS = 20_000
STEPS_FOR_A_STATE = 10

Option = TypeVar("Option", int, tuple[int, ...])


class Matcher(Protocol):
    """Holds the solution's output against one of the student's replies. A position says how far it has come."""

    start: Hashable

    def read(self, text: str) -> Any: ...

    def step(self, reply: Any, position: Any, printed: Printed, is_prompt: bool) -> Hashable | None: ...

    def is_complete(self, reply: Any, position: Any, output: list[Printed]) -> bool: ...

    def may_show(self, reply: Any, value: str) -> bool: ...

    def rest(self, reply: Any, position: Any) -> str:
        """What is left of the reply, as `spaced` gives it."""

    def may_be_after_the_end(self, reply: Any) -> bool:
        """Whether a program that waits after this reply may be offering another game."""


class Outcome(Enum):
    EXPLAINED = "some draws give this game"
    IMPOSSIBLE = "no draws do"
    UNKNOWN = "the budget ran out"
    VOID = "the solution itself may crash on this input"


class Miss(NamedTuple):
    """The run that came furthest before it failed to match."""

    turn: int
    outputs_matched: int
    assignment: Assignment
    # `None` if all the output matched, but the reply has more, or only one of the two programs ended.
    printed: Printed | None


@dataclass
class Branch:
    choice: Choice
    untried: list[Chosen]
    # What was known of the draw before.
    earlier: Chosen | None
    # How many checkpoints the run had passed, and its turn.
    checkpoints: int
    turn: int
    # The options after the first that have been taken. The first is the likeliest, and costs far more.
    tried: int = 0
    replays_before_second: int = 0


class Search(Run):
    def __init__(self, solution: Solution, matcher: Matcher, dice: Random) -> None:
        super().__init__(solution)
        self.matcher, self.dice = matcher, dice
        self.typed: list[str] = []
        self.replies: list[Any] = []
        self.has_ended = False
        # The draws so far. Once the game is explained, they are its witness.
        self.witness: Assignment = {}
        self.branches: list[Branch] = []
        self.states_seen: set[int] = set()
        self.miss = Miss(-1, 0, {}, None)
        self.replays = 0
        # How many choices were first needed at each place, which shows where a search is lost.
        self.needed_at: Counter[int] = Counter()
        self.is_waiting = False
        # The solution ended where the student's program goes on to offer more.
        self.program_asks_for_more = False
        # The turns before this one, and so many checkpoints, are known to match on the present path.
        self.first_unsure_turn = 0
        self.sure_checkpoints = 0
        self.checkpoints = 0
        self.position: Hashable = matcher.start
        self.output: list[Printed] = []

    def add_reply(self, typed: str | None, text: str, has_ended: bool) -> None:
        if typed is not None:
            self.typed.append(typed)
        self.replies.append(self.matcher.read(text))
        self.has_ended = has_ended

    def solve(self, most_replays: int) -> Outcome:
        """After `UNKNOWN` it may be called again, and goes on."""
        for _ in range(most_replays):
            if self.replay():
                self.first_unsure_turn = self.turn
                return Outcome.EXPLAINED
            if isinstance(self.crash, Stuck):
                self.is_approximate = True
            elif self.crash is not None and self.turn == len(self.typed):
                return Outcome.VOID
            if not self.take_next_branch():
                return Outcome.UNKNOWN if self.is_approximate else Outcome.IMPOSSIBLE
        return Outcome.UNKNOWN

    def replay(self) -> bool:
        self.replays += 1
        self.position, self.output, self.checkpoints, self.is_waiting = self.matcher.start, [], 0, False
        self.execute(self.witness, self.typed)
        if self.is_stopped or self.crash is not None:
            return self.is_waiting
        is_last_turn = self.turn == len(self.typed)
        self.program_asks_for_more = not self.has_ended
        ends_too = is_last_turn and (self.has_ended or self.matcher.may_be_after_the_end(self.replies[-1]))
        if ends_too and self.is_turn_complete():
            return True
        self.note_miss(None)
        return False

    def take_next_branch(self) -> bool:
        while self.branches and not self.branches[-1].untried:
            finished = self.branches.pop()
            del self.witness[finished.choice.key]
            if finished.earlier is not None:
                self.witness[finished.choice.key] = finished.earlier
        if not self.branches:
            return False
        branch = self.branches[-1]
        if branch.tried == 0:
            branch.replays_before_second = self.replays
        branch.tried += 1
        self.witness[branch.choice.key] = branch.untried.pop()
        self.sure_checkpoints = branch.checkpoints
        self.first_unsure_turn = min(self.first_unsure_turn, branch.turn)
        return True

    def replays_left(self) -> float:
        """Roughly what it would take to finish, if each option costs what its tried siblings did."""
        left = 0.0
        for branch in self.branches:
            cost = (self.replays - branch.replays_before_second) / branch.tried if branch.tried else 1
            left += cost * len(branch.untried)
        return left

    def choose(self, choice: Choice) -> int:
        rest = self.matcher.rest(self.replies[self.turn], self.position)
        options = different_options(choice) if len(choice.options) <= MOST_OPTIONS else self.few_of(choice, rest)
        return self.branch(choice, options, lambda option: nearness(choice.values[option], rest))

    def narrow(self, choice: Choice, groups: list[tuple[int, ...]]) -> tuple[int, ...]:
        rest = self.matcher.rest(self.replies[self.turn], self.position)
        # The cards that earlier draws will probably turn out to be are no hint for this one.
        hints = {option: nearness(value, rest) for option, value in enumerate(choice.values)}
        for key, known in self.witness.items():
            if key[0] == choice.key[0] and key != choice.key and isinstance(known, tuple):
                hints[max(known, key=hints.__getitem__)] = 0
        return self.branch(choice, groups, lambda group: max(hints[option] for option in group))

    def branch(self, choice: Choice, options: list[Option], promise: Callable[[Option], int]) -> Option:
        """Takes the most promising option, and keeps the others to come back to."""
        if not options:
            self.stop()
        self.spend(len(choice.options[:MOST_OPTIONS]))
        *_, (module, outermost) = self.frames()
        self.needed_at[module.first_place + outermost.f_lineno] += 1
        self.dice.shuffle(options)
        *others, best = sorted(options, key=promise)
        self.branches.append(Branch(choice, list(others), self.witness.get(choice.key), self.checkpoints, self.turn))
        self.witness[choice.key] = best
        return best

    def draws(self) -> Iterator[tuple[Choice, int]]:
        """Each draw that the witness has settled, as it first came up, with the index of its value."""
        for branch in self.branches:
            index = self.witness[branch.choice.key]
            if branch.earlier is None and isinstance(index, int):
                yield branch.choice, index

    def few_of(self, choice: Choice, rest: str) -> list[int]:
        self.is_approximate = True
        options = self.dice.sample(choice.options, 10)
        if isinstance(choice.values, range):
            shown = [int(token) for token in tokens(rest) if is_number(token) and "." not in token]
            options += [choice.values.index(number) for number in shown if number in choice.values]
        return options

    def on_output(self, printed: Printed, is_prompt: bool) -> None:
        if self.turn < self.first_unsure_turn:
            return
        position = self.matcher.step(self.replies[self.turn], self.position, printed, is_prompt)
        if position is None:
            self.note_miss(printed)
            self.stop()
        self.position = position
        self.output.append(printed)

    def on_value_shown(self, text: str) -> None:
        if self.turn >= self.first_unsure_turn and not self.matcher.may_show(self.replies[self.turn], text):
            self.note_miss(None)
            self.stop()

    def on_wait(self) -> None:
        is_last_turn = self.turn == len(self.typed)
        if is_last_turn and self.has_ended or not self.is_turn_complete():
            self.note_miss(None)
            self.stop()
        self.on_loop()
        self.is_waiting, self.program_asks_for_more = is_last_turn, False
        self.position, self.output = self.matcher.start, []

    def is_turn_complete(self) -> bool:
        is_sure = self.turn < self.first_unsure_turn
        return is_sure or self.matcher.is_complete(self.replies[self.turn], self.position, self.output)

    def on_loop(self) -> None:
        """Stops a run that has come to a state which was searched before."""
        self.checkpoints += 1
        if self.checkpoints <= self.sure_checkpoints:
            return
        self.sure_checkpoints = self.checkpoints
        self.spend(STEPS_FOR_A_STATE)
        state = state_of(self)
        if state is not None:
            # As text, because Python gives -1 and -2 the same hash.
            key = hash(repr((self.turn, self.position, state)))
            if key in self.states_seen:
                self.stop()
            self.states_seen.add(key)

    def note_miss(self, printed: Printed | None) -> None:
        if (self.turn, len(self.output)) > self.miss[:2]:
            self.miss = Miss(self.turn, len(self.output), dict(self.witness), printed)


def nearness(value: Any, rest: str) -> int:
    """Greater the sooner a value comes in what the student's program said next."""
    places = [rest.find(spaced(text)) for text in spellings(value)]
    return max((len(rest) - place for place in places if place >= 0), default=0)


def different_options(choice: Choice) -> list[int]:
    """One option for each value: the two 7s of a pack of pairs need not both be tried."""
    by_value: dict[Hashable, int] = {}
    for option in choice.options:
        value = choice.values[option]
        if choice.weights is None or choice.weights[option] > 0:
            by_value.setdefault(value if type(value) in PLAIN else (option,), option)
    return list(by_value.values())


def spellings(value: Any) -> list[str]:
    """How a drawn value may be printed."""
    if type(value) in PLAIN:
        return [str(value)]
    if type(value) is Lazy:
        return []
    if isinstance(value, dict):
        value = list(value.values())
    parts = value if isinstance(value, (tuple, list)) else list(getattr(value, "__dict__", {}).values())
    texts = [str(part) for part in parts if type(part) in (str, int)]
    return [
        "".join(texts[:2]),
        " of ".join(texts[:2]),
        "".join(texts[1::-1]),
        *(text for text in texts[:1] if len(text) > 8),
    ]
