"""What a run's future depends on. Of two runs in the same state, the search need follow only one."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable
from enum import Enum
from types import BuiltinFunctionType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from .lazy import PLAIN, UNDRAWN, Lazy
from .lazy_random import LazyRandom
from .reals import Real
from .rewrite import DRAWS_AT_ENTRY
from .run import Run

UNCHANGING = (type, FunctionType, BuiltinFunctionType, ModuleType, SimpleNamespace, LazyRandom)
DEEPEST = 8


class Opaque(Exception):
    """Some of the state cannot be seen, so this run is like no other."""


def state_of(run: Run) -> Hashable | None:
    parts: list[Hashable] = []
    draws_at_entry = None
    is_hidden = False
    try:
        for module, frame in run.frames():
            liveness = module.liveness
            live = liveness.live.get(frame.f_lineno)
            if live is None or frame.f_lineno in liveness.opaque or frame.f_code.co_name in ("<genexpr>", "<lambda>"):
                if draws_at_entry is None:
                    return None
                is_hidden, live = True, frozenset(frame.f_locals) - {"__builtins__", ".0"}
            variables = frame.f_locals
            names = [name for name in variables if name in live or name in liveness.read_by_functions]
            parts += [frame.f_lasti, *((name, frozen(variables[name], 0)) for name in names)]
            if not is_hidden:
                draws_at_entry = variables.get(DRAWS_AT_ENTRY, draws_at_entry)
        if is_hidden and draws_at_entry is not None:
            # What a caller holds out of sight follows from the draws before the call.
            parts += [draws_at_entry, *(item for item in run.assignment.items() if item[0][0] <= draws_at_entry)]
        for name, module in run.solution.by_name.items():
            if name in run.modules:
                variables = vars(run.modules[name])
                parts += [frozen(value, 0) for key, value in variables.items() if not key.startswith("__")]
    except Opaque:
        return None
    return tuple(parts)


def frozen(value: Any, depth: int) -> Hashable:
    kind = type(value)
    if kind in PLAIN:
        return value  # type: ignore[no-any-return]
    if kind is Lazy:
        if value.lazy_value is not UNDRAWN:
            return frozen(value.lazy_value, depth)
        pool = value.lazy_pool
        narrowed = pool.chooser.assignment.get((pool.number, value.lazy_position))
        return (pool.number, pool.place, len(pool.values), value.lazy_position, narrowed, *pool.taken)
    if depth > DEEPEST:
        raise Opaque
    if isinstance(value, (list, tuple, deque)):
        return tuple(item if type(item) in PLAIN else frozen(item, depth + 1) for item in value)
    if isinstance(value, (set, frozenset)):
        return frozenset(frozen(item, depth + 1) for item in value)
    if isinstance(value, dict):
        return tuple((frozen(key, depth + 1), frozen(item, depth + 1)) for key, item in value.items())
    if kind is Real:
        return (value.interval.number, value.interval.low, value.interval.high, value.scale, value.offset)
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, UNCHANGING) or callable(value):
        return getattr(value, "__name__", None)
    if getattr(value, "closed", False):
        return None
    if hasattr(value, "__dict__") and "__next__" not in dir(kind):
        return (kind.__name__, frozen(vars(value), depth + 1))
    raise Opaque
