"""A number from `random()` or `uniform()`, which is known only as far as the solution has looked.

`random() < 0.3` is a choice between two intervals, and `int(random() * 6)` one between six.
"""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, overload

from .lazy import COMPARISONS, Choice, Chooser, force

# Where the solution does not say how precisely it looks, as in `x * y`, this many decimals are tried.
GUESSED_DECIMALS = 2
MOST_WEIGHTED_CELLS = 1000


class CannotFollow(BaseException):
    """The solution does something that no search could follow. The text says what would help."""


class RealChooser(Chooser, Protocol):
    # Some draws were not tried, so a search that fails proves nothing.
    is_approximate: bool


@dataclass
class Interval:
    """Where one call of `random()` is known to lie."""

    chooser: RealChooser
    number: int
    place: int
    low: float = 0.0
    high: float = 1.0
    looks: int = 0

    def choose(self, labels: Sequence[Any], weights: Sequence[float] | None) -> int:
        key = (self.number, self.looks)
        self.looks += 1
        known = self.chooser.assignment.get(key)
        if isinstance(known, int):
            return known
        return self.chooser.choose(Choice(key, self.place, labels, range(len(labels)), weights))


@dataclass
class Cells(Sequence[str]):
    """The numbers with so many decimals in a range, as they are printed."""

    steps: range
    decimals: int

    def __len__(self) -> int:
        return len(self.steps)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: Any) -> Any:
        return f"{self.steps[index] / 10**self.decimals:.{max(self.decimals, 0)}f}"


class Real:
    """`scale * random() + offset`"""

    def __init__(self, interval: Interval, scale: float = 1.0, offset: float = 0.0) -> None:
        self.interval, self.scale, self.offset = interval, scale, offset

    def ends(self) -> list[float]:
        return sorted(self.scale * end + self.offset for end in (self.interval.low, self.interval.high))

    def middle(self) -> float:
        return sum(self.ends()) / 2

    def narrow(self, low: float, high: float) -> None:
        start, end = sorted((value - self.offset) / self.scale for value in (low, high))
        self.interval.low, self.interval.high = max(self.interval.low, start), min(self.interval.high, end)

    def compared_with(self, limit: float) -> float:
        low, high = self.ends()
        if low < limit < high and not math.isclose(limit, low) and not math.isclose(limit, high):
            is_above = self.interval.choose((f"below {limit}", f"above {limit}"), (limit - low, high - limit))
            self.narrow(*((limit, high) if is_above else (low, limit)))
        return self.middle()

    def known_to(self, decimals: int, is_rounded: bool) -> float:
        """A number that gives the same as this one when it is cut or rounded to so many decimals."""
        width, shift = 10.0**-decimals, 0.5 if is_rounded else 0.0
        low, high = (round(end / width + shift, 6) for end in self.ends())
        steps = range(math.floor(low), math.ceil(high))
        if len(steps) > 1:
            weights = None
            if len(steps) <= MOST_WEIGHTED_CELLS:
                weights = [min(high, step + 1) - max(low, step) for step in steps]
            step = steps[self.interval.choose(Cells(steps, decimals), weights)]
            self.narrow((step - shift) * width, (step + 1 - shift) * width)
        return self.middle()

    def __float__(self) -> float:
        self.interval.chooser.is_approximate = True
        return self.known_to(GUESSED_DECIMALS, is_rounded=True)

    def __int__(self) -> int:
        return int(self.known_to(0, is_rounded=False))

    __trunc__ = __int__

    def __floor__(self) -> int:
        return math.floor(self.known_to(0, is_rounded=False))

    def __ceil__(self) -> int:
        return math.ceil(self.known_to(0, is_rounded=False))

    def __round__(self, decimals: int | None = None) -> float:
        return round(self.known_to(decimals or 0, is_rounded=True), decimals)

    def __format__(self, spec: str) -> str:
        found = re.search(r"\.(\d+)([f%])$", spec)
        if found is None:
            return str(self)
        decimals = int(found[1]) + (2 if found[2] == "%" else 0)
        return format(self.known_to(decimals, is_rounded=True), spec)

    def __repr__(self) -> str:
        raise CannotFollow("it prints a random real number with all its digits. Round it, as in `round(x, 2)`")

    def __add__(self, other: Any) -> Real:
        return Real(self.interval, self.scale, self.offset + float(other))

    __radd__ = __add__

    def __mul__(self, other: Any) -> Real | float:
        factor = float(other)
        return Real(self.interval, self.scale * factor, self.offset * factor) if factor else 0.0

    __rmul__ = __mul__

    def __neg__(self) -> Real:
        return Real(self.interval, -self.scale, -self.offset)

    def __sub__(self, other: Any) -> Real:
        return self + -float(other)

    def __rsub__(self, other: Any) -> Real:
        return -self + float(other)

    def __truediv__(self, other: Any) -> Real | float:
        return self * (1 / float(other))

    def __rtruediv__(self, other: Any) -> float:
        return float(other) / float(self)

    def __floordiv__(self, other: Any) -> float:
        return float(math.floor(self / other))

    def __pow__(self, other: Any) -> Any:
        return float(self) ** force(other)

    def __abs__(self) -> Real:
        return self if self.compared_with(0) >= 0 else -self


def add_comparison(name: str, compare: Callable[[float, float], bool]) -> None:
    def method(self: Real, other: Any) -> bool:
        limit = float(other)
        return compare(self.compared_with(limit), limit)

    setattr(Real, f"__{name}__", method)


for comparison in COMPARISONS:
    if comparison not in ("eq", "ne"):
        add_comparison(comparison, getattr(operator, comparison))
