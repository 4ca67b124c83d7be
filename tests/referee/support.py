"""What the referee's tests share. `tests/cli/solution.rs` runs them with the referee on the import path."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from referee.dialect import Meaning
from referee.exact import Exact
from referee.game import Game
from referee.inputs import Inputs
from referee.profile import Profile
from referee.recording import Recording
from referee.search import Outcome
from referee.simulation import Simulation, text_of
from referee.solution import Solution
from referee.trial import Trial

EXACT = Exact(ignores_case=False, keeps_layout=False)
NO_MEANING = Meaning(frozenset(), frozenset())


def solution_of(source: str) -> Solution:
    return Solution({"solution.py": "import random\n" + source}, "solution.py", [])


def outcome(source: str, *screen: str, has_ended: bool = True) -> Outcome:
    """`screen` is the opening, and then each typed line and its reply."""
    game = Game.start(0, solution_of(source), EXACT)
    game.typed, game.replies, game.has_ended = list(screen[1::2]), list(screen[::2]), has_ended
    game.search_on(2_000)
    return game.outcome


def recorded(source: str, inputs: list[str]) -> dict[str, Any]:
    return Recording(solution_of(source), Inputs([("", inputs)]), EXACT).run()


def findings(
    source: str, inputs: list[str], student: str, meaning_of: Callable[[str], Meaning] = lambda _: NO_MEANING
) -> dict[str, Any]:
    """What a trial finds of the program `student`, which is in Python too."""
    profile = Profile(**recorded(source, inputs)["profile"])
    trial = Trial(solution_of(source), Inputs([("", inputs)]), EXACT, profile, 0, 60, meaning_of)
    program = Simulation(solution_of(student), Random(1))
    while trial.start_game():
        draws: dict[Any, Any] = {}
        typed: list[str] = []
        while True:
            program.play(draws, typed)
            line = trial.take_reply(text_of(program.replies[-1]), not program.waits())
            if line is None:
                break
            typed.append(line)
    return trial.findings()
