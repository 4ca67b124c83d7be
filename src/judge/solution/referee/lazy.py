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
    # The index that is chosen for each key. It is all that it takes to repeat a run.
    assignment: dict[Key, int]

    def choose(self, choice: Choice) -> int: ...


@dataclass
class Pool:
    """What one call of `randint`, `choice`, `sample` or `shuffle` draws from."""

    chooser: Chooser
    number: int
    place: int
    values: Sequence[Any]
    weights: Sequence[float] | None = None
    taken: set[int] = field(default_factory=set)

    def draw(self, position: int) -> Any:
        key = (self.number, position)
        index = self.chooser.assignment.get(key)
        if index is None:
            options: Sequence[int] = range(len(self.values))
            if self.taken:
                options = [option for option in options if option not in self.taken]
            index = self.chooser.choose(Choice(key, self.place, self.values, options, self.weights))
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
        return getattr(force(self), name)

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


ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor", "lshift", "rshift")
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
ITEM_ACCESS = ("getitem", "setitem", "contains", "neg", "pos", "invert", "index")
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
