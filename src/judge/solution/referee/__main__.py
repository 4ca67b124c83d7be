"""Answers the grader's requests, which come and go as one line of JSON each."""

from __future__ import annotations

import json
import sys
from functools import cache
from typing import Any

from .dialect import Meaning
from .exact import Exact
from .inputs import Inputs
from .profile import Profile
from .reals import CannotFollow
from .recording import Recording
from .solution import Solution
from .trial import Trial

# The solution's runs take the place of `sys.stdin` and `sys.stdout`.
FROM_GRADER, TO_GRADER = sys.stdin, sys.stdout


def exchange(message: dict[str, Any]) -> Any:
    print(json.dumps(message), file=TO_GRADER, flush=True)
    line = FROM_GRADER.readline()
    if not line:
        sys.exit()
    return json.loads(line)


@cache
def meaning_of(line: str) -> Meaning:
    answer = exchange({"read": line})
    return Meaning(frozenset(answer["says"]), frozenset(answer["contradicts"]))


def answer(trial: Trial, request: dict[str, Any]) -> Any:
    match request["do"]:
        case "start_game":
            return trial.start_game()
        case "take_reply":
            return trial.take_reply(request["text"], request["has_ended"])
        case "take_crash":
            return trial.take_crash()
        case _:
            return trial.findings()


def main() -> None:
    setup = json.loads(FROM_GRADER.readline())
    try:
        solution = Solution(setup["files"], setup["main_file"], setup["arguments"])
        inputs, exact = Inputs(setup["inputs"]), Exact(setup["ignores_case"], setup["keeps_layout"])
        if setup["profile"] is None:
            exchange({"answer": Recording(solution, inputs, exact).run()})
            return
        reader = meaning_of if setup["allows_own_words"] else None
        trial = Trial(solution, inputs, exact, Profile(**setup["profile"]), setup["seed"], setup["most_games"], reader)
        request = exchange({"answer": None})
        while True:
            request = exchange({"answer": answer(trial, request)})
    except SyntaxError as error:
        exchange({"refusal": f"{error.filename}, line {error.lineno}: {error.msg}"})
    except CannotFollow as refusal:
        exchange({"refusal": str(refusal)})


main()
