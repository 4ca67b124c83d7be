"""One run of the solution, with its draws, its input and its output in the referee's hands."""

from __future__ import annotations

import builtins
import operator
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any

from .lazy import Assignment, Choice, Lazy, force
from .lazy_random import LazyRandom
from .reals import CannotFollow
from .solution import Module, Solution

# The arguments of one `print` or `input` as text, with what is put between and after them.
Printed = tuple[str, ...]

STEPS_TO_START = 10
# A solution that goes round its loops this often between two inputs is taken to be stuck.
MOST_LOOPS_IN_A_TURN = 20_000
UNFOLLOWABLE_MODULES = ("numpy", "threading", "subprocess", "tkinter", "curses", "turtle")


class Stop(BaseException):
    """Ends a run from inside the solution."""


class Stuck(BaseException):
    """The solution loops without end."""


class Run:
    """A subclass says how draws are chosen, and what becomes of the output."""

    reports_comparisons = False

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.assignment: Assignment = {}
        self.inputs: Sequence[str] = ()
        self.turn = 0
        self.loops = 0
        self.is_stopped = False
        self.is_approximate = False
        # What ended the run, if the solution did not mean to end, and where that was.
        self.crash: BaseException | None = None
        self.crash_place = 0
        self.modules: dict[str, Any] = {}
        self.builtins = vars(builtins) | {
            "print": self.print,
            "input": self.input,
            "open": open_to_read,
            "exit": sys.exit,
            "quit": sys.exit,
            "__import__": self.import_module,
            "referee_force": force,
            "referee_force_each": lambda values: [force(value) for value in values],
            "referee_show_each": self.show_each,
            "referee_draws_so_far": self.draws_made,
            "referee_checkpoint": self.loop,
            "referee_compare": self.compare,
        }
        self.streams = SimpleNamespace(
            write=lambda text: self.print(text, end=""), flush=lambda: None, readline=lambda: self.input() + "\n"
        )

    def choose(self, choice: Choice) -> int:
        raise NotImplementedError

    def narrow(self, choice: Choice, groups: list[tuple[int, ...]]) -> tuple[int, ...]:
        raise NotImplementedError

    def on_output(self, printed: Printed, is_prompt: bool) -> None:
        raise NotImplementedError

    def on_value_shown(self, text: str) -> None:
        """A drawn value is about to be printed, as a part of a list."""

    def on_wait(self) -> None:
        """The solution is about to read a line."""

    def on_loop(self) -> None:
        """The solution starts the body of a `while` loop."""

    def compare(self, where: str, name: str, left: Any, right: Any) -> Any:
        return getattr(operator, name)(left, right)

    def execute(self, assignment: Assignment, inputs: Sequence[str]) -> None:
        """Runs until the solution ends, crashes, wants more than `inputs`, or is stopped."""
        self.assignment, self.inputs, self.turn, self.loops = assignment, inputs, 0, 0
        self.is_stopped, self.crash = False, None
        self.modules = dict.fromkeys(("random", "secrets"), LazyRandom(self))
        self.spend(STEPS_TO_START)
        sys.argv = self.solution.arguments
        real_streams = sys.stdin, sys.stdout
        sys.stdin = sys.stdout = self.streams
        try:
            self.run_module(self.solution.main, "__main__")
        except Stop:
            pass
        except SystemExit as leaving:
            if isinstance(leaving.code, str) and not self.is_stopped:
                self.last_words(leaving.code)
        except (Exception, Stuck) as error:
            self.crash, self.crash_place = error, self.place_of(error)
        except CannotFollow as refusal:
            raise CannotFollow(f"{self.solution.describe(self.place_of(refusal))}: {refusal}") from None
        finally:
            sys.stdin, sys.stdout = real_streams

    def last_words(self, text: str) -> None:
        try:
            self.print(text)
        except Stop:
            pass

    def run_module(self, module: Module, name: str) -> ModuleType:
        namespace = self.modules[name] = ModuleType(name)
        vars(namespace).update(__builtins__=self.builtins, __file__=module.file)
        exec(module.reporting if self.reports_comparisons else module.plain, vars(namespace))
        return namespace

    def import_module(self, name: str, *more: Any) -> Any:
        if name in self.modules:
            return self.modules[name]
        if name in self.solution.by_name:
            return self.run_module(self.solution.by_name[name], name)
        if name.partition(".")[0] in UNFOLLOWABLE_MODULES:
            raise CannotFollow(f"it imports `{name}`. Use `random`, `print` and `input` in its place")
        return without_pauses(builtins.__import__(name, *more))

    def draws_made(self) -> int:
        return int(self.modules["random"].draws)

    def stop(self) -> None:
        self.is_stopped = True
        raise Stop

    def spend(self, steps: int) -> None:
        self.solution.steps += steps

    def print(self, *values: Any, sep: str | None = " ", end: str | None = "\n", **_: Any) -> None:
        # A `finally` block may print after the run was stopped.
        if self.is_stopped:
            raise Stop
        self.solution.steps += 1
        pieces = []
        for value in values:
            pieces += [str(value), " " if sep is None else sep]
        self.on_output((*pieces[:-1], "\n" if end is None else end), False)

    def input(self, prompt: Any = "") -> str:
        if self.is_stopped:
            raise Stop
        self.solution.steps += 2
        self.on_output((str(prompt),), True)
        self.on_wait()
        if self.turn == len(self.inputs):
            self.stop()
        self.turn += 1
        self.loops = 0
        return self.inputs[self.turn - 1]

    def show_each(self, values: Iterable[Any]) -> list[Any]:
        shown = []
        for value in values:
            shown.append(force(value))
            if type(value) is Lazy and type(shown[-1]) is str:
                self.on_value_shown(shown[-1])
        return shown

    def loop(self) -> None:
        self.solution.steps += 1
        self.loops += 1
        if self.loops > MOST_LOOPS_IN_A_TURN:
            raise Stuck("it never gets out of this loop")
        self.on_loop()

    def frames(self) -> Iterator[tuple[Module, FrameType]]:
        """The solution's calls that are under way, the innermost first."""
        frame: FrameType | None = sys._getframe(1)
        while frame is not None and frame.f_code is not Run.execute.__code__:
            if module := self.solution.by_file.get(frame.f_code.co_filename):
                yield module, frame
            frame = frame.f_back

    def place(self) -> int:
        for module, frame in self.frames():
            return module.first_place + frame.f_lineno
        return 1

    def place_of(self, error: BaseException) -> int:
        place, step = 1, error.__traceback__
        while step is not None:
            if module := self.solution.by_file.get(step.tb_frame.f_code.co_filename):
                place = module.first_place + step.tb_lineno
            step = step.tb_next
        return place


def open_to_read(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
    if set(mode) & set("wax+"):
        raise CannotFollow("it writes a file, which one game would pass on to the next. Take that out")
    return open(file, mode, *more, **options)


HARMLESS: dict[str, dict[str, Callable[..., Any]]] = {"time": {"sleep": lambda _: None}, "os": {"system": lambda _: 0}}


def without_pauses(module: ModuleType) -> Any:
    """`module` with no real sleeps, and no commands such as `clear`."""
    changes = HARMLESS.get(module.__name__)
    return SimpleNamespace(**(vars(module) | changes)) if changes else module
