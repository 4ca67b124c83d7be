"""The module that the solution gets for `import random`."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, MutableSequence, Sequence
from typing import Any, Protocol

from .lazy import Lazy, Pool, force
from .reals import CannotFollow, Interval, Real, RealChooser

# The position of a draw that is not part of a shuffle or a sample.
ALONE = -1
# The solution builds its word list anew in each run, and that takes time too.
VALUES_IN_A_STEP = 25


class Host(RealChooser, Protocol):
    def place(self) -> int: ...

    def spend(self, steps: int) -> None: ...


class LazyRandom:
    __all__ = ["randint", "randrange", "choice", "choices", "sample", "shuffle", "random", "uniform", "seed"]

    def __init__(self, host: Host) -> None:
        self.host = host
        self.draws = 0

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        raise CannotFollow(f"it uses `random.{name}`. Draw with one of {', '.join(self.__all__[:-1])}")

    def pool(self, values: Sequence[Any], weights: Sequence[float] | None = None) -> Pool:
        self.draws += 1
        return Pool(self.host, self.draws, self.host.place(), values, weights)

    def one_of(self, values: Sequence[Any], weights: Sequence[float] | None = None) -> Any:
        if not values:
            raise IndexError("cannot choose from an empty sequence")
        self.host.spend(len(values) // VALUES_IN_A_STEP if type(values) is tuple else 0)
        known = self.host.assignment.get((self.draws + 1, ALONE))
        if not isinstance(known, int):
            return Lazy(self.pool(values, weights), ALONE)
        self.draws += 1
        return values[known]

    def randint(self, a: int, b: int) -> Any:
        return self.one_of(range(a, b + 1))

    def randrange(self, *bounds: int) -> Any:
        return self.one_of(range(*bounds))

    def randbelow(self, bound: int) -> Any:
        return self.one_of(range(bound))

    def getrandbits(self, bits: int) -> Any:
        return self.one_of(range(2**bits))

    def choice(self, seq: Sequence[Any]) -> Any:
        return self.one_of(snapshot(seq))

    def choices(
        self,
        population: Sequence[Any],
        weights: Iterable[float] | None = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[Any]:
        if cum_weights is not None:
            weights = [high - low for low, high in itertools.pairwise([0, *cum_weights])]
        values, chances = snapshot(population), None if weights is None else [float(weight) for weight in weights]
        return [self.one_of(values, chances) for _ in range(k)]

    def sample(self, population: Sequence[Any], k: int) -> list[Any]:
        pool, known = self.pool(snapshot(population)), self.host.assignment
        if k > len(pool.values):
            raise ValueError("sample larger than population")
        self.host.spend(int(k) // 4)
        drawn = []
        for position in range(k):
            index = known.get((pool.number, position))
            if not isinstance(index, int):
                drawn.append(Lazy(pool, position))
            else:
                pool.taken.add(index)
                drawn.append(pool.values[index])
        return drawn

    def shuffle(self, x: MutableSequence[Any]) -> None:
        x[:] = self.sample(x, len(x))

    def random(self) -> Real:
        self.draws += 1
        return Real(Interval(self.host, self.draws, self.host.place()))

    def uniform(self, a: float, b: float) -> Real | float:
        return self.random() * (b - a) + a

    def seed(self, *_: Any) -> None:
        """The search chooses the draws, so a seed changes nothing."""

    def Random(self, *_: Any) -> LazyRandom:
        return self

    SystemRandom = Random


def snapshot(values: Sequence[Any]) -> Sequence[Any]:
    """The values as they are now, since the draw is made later."""
    values = force(values)
    return values if isinstance(values, (range, str)) else tuple(values)
