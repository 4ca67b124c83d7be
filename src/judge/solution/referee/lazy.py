"""A random value that is not drawn until the solution first looks at it.

A shuffled deck is 52 of these. The search then has to explain only the cards that were dealt.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

# Which draw of a run it is, and which position of a shuffle or which look at a real number.
Key = tuple[int, int]
# The index of the value that is chosen, or of each value that it may still be.
Chosen = int | tuple[int, ...]
# All that it takes to repeat a run.
Assignment = dict[Key, Chosen]

PLAIN = {int, str, bool, float, range, type(None)}
# From a pool of any other size, a value is drawn whole as soon as a part of it is looked at.
FEWEST_TO_NARROW, MOST_TO_NARROW = 14, 500


class Choice(NamedTuple):
    """A point at which a run can go several ways."""

    key: Key
    # The place in the solution that made the draw.
    place: int
    values: Sequence[Any]
    # The indices of the values that may still come.
    options: Sequence[int]
    weights: Sequence[float] | None


class Chooser(Protocol):
    assignment: Assignment

    def choose(self, choice: Choice) -> int: ...

    def narrow(self, choice: Choice, groups: list[tuple[int, ...]]) -> tuple[int, ...]:
        """Chooses one of `groups`, into which the options fall."""


@dataclass
class Pool:
    """What one call of `randint`, `choice`, `sample` or `shuffle` draws from."""

    chooser: Chooser
    number: int
    place: int
    values: Sequence[Any]
    weights: Sequence[float] | None = None
    taken: set[int] = field(default_factory=set)

    def choice(self, position: int) -> Choice:
        key = (self.number, position)
        known = self.chooser.assignment.get(key)
        options: Sequence[int] = known if isinstance(known, tuple) else range(len(self.values))
        if self.taken:
            options = [option for option in options if option not in self.taken]
        return Choice(key, self.place, self.values, options, self.weights)

    def draw(self, position: int) -> Any:
        index = self.chooser.assignment.get((self.number, position))
        if not isinstance(index, int):
            index = self.chooser.choose(self.choice(position))
        self.taken.add(index)
        return force(self.values[index])


UNDRAWN = object()


class Lazy:
    """Stands in for its value in every operation."""

    __slots__ = ("lazy_pool", "lazy_position", "lazy_value")
    lazy_pool: Pool
    lazy_position: int
    lazy_value: Any

    def __init__(self, pool: Pool, position: int) -> None:
        set_pool(self, pool)
        set_position(self, position)
        set_value(self, UNDRAWN)

    def __getattr__(self, name: str) -> Any:
        return look(self, operator.attrgetter(name))

    def __getitem__(self, index: Any) -> Any:
        return look(self, operator.itemgetter(force(index)))

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(force(self), name, value)

    # This is what `isinstance` asks for.
    __class__ = property(lambda self: type(force(self)))  # type: ignore[assignment]


# These go past `Lazy.__setattr__`.
set_pool, set_position, set_value = (vars(Lazy)[slot].__set__ for slot in Lazy.__slots__)


def force(value: Any) -> Any:
    """The value itself, drawn now if it has not been."""
    if type(value) is not Lazy:
        return value
    if value.lazy_value is UNDRAWN:
        set_value(value, value.lazy_pool.draw(value.lazy_position))
    return value.lazy_value


def look(lazy: Lazy, part_of: Callable[[Any], Any]) -> Any:
    """A part of a value, such as a card's rank. The rest stays open, so the search need not try each suit."""
    pool = lazy.lazy_pool
    if lazy.lazy_value is not UNDRAWN or not FEWEST_TO_NARROW <= len(pool.values) <= MOST_TO_NARROW:
        return part_of(force(lazy))
    choice = pool.choice(lazy.lazy_position)
    groups = grouped(choice, part_of)
    if not groups or len(groups) > max(1, len(choice.options) // 2):
        return part_of(force(lazy))
    group = groups[0] if len(groups) == 1 else pool.chooser.narrow(choice, groups)
    return part_of(pool.values[group[0]])


def grouped(choice: Choice, part_of: Callable[[Any], Any]) -> list[tuple[int, ...]]:
    """The options, grouped by that part of their values. Empty if the part is not a plain value."""
    groups: dict[Any, list[int]] = {}
    for option in choice.options:
        value = choice.values[option]
        try:
            part = value if type(value) is Lazy else part_of(value)
        except (LookupError, AttributeError, TypeError):
            return []
        if type(part) not in PLAIN:
            return []
        groups.setdefault(part, []).append(option)
    return [tuple(group) for group in groups.values()]


ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor", "lshift", "rshift")
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
ITEM_ACCESS = ("setitem", "contains", "neg", "pos", "invert", "index")
CONVERSIONS = (str, repr, int, float, bool, hash, len, iter, reversed, abs, round, format, divmod)


def pass_on(name: str, operation: Callable[..., Any]) -> None:
    setattr(Lazy, f"__{name}__", lambda self, *others: operation(force(self), *map(force, others)))


def pass_on_reflected(name: str, operation: Callable[[Any, Any], Any]) -> None:
    setattr(Lazy, f"__r{name}__", lambda self, other: operation(other, force(self)))


for special in ARITHMETIC + COMPARISONS + ITEM_ACCESS:
    pass_on(special, getattr(operator, f"__{special}__"))
for special in ARITHMETIC:
    pass_on_reflected(special, getattr(operator, f"__{special}__"))
for conversion in CONVERSIONS:
    pass_on(conversion.__name__, conversion)
