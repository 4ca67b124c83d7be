"""Playing the solution against itself, to see that it can be followed and to learn its profile."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict
from random import Random
from typing import Any

from .exact import Exact
from .game import MOST_TURNS, Game
from .inputs import Inputs
from .lazy import Assignment
from .player import Player
from .profile import Profile
from .reals import CannotFollow
from .search import Outcome, spellings
from .simulation import Simulation, text_of
from .solution import Solution
from .study import Turn, study, turns_of
from .tokens import spaced

FEWEST_GAMES = 20
MOST_GAMES = 400
MOST_STEPS = 5_000_000
# A solution is refused if it needs more replays than this for one of its own replies, or more steps for its first games.
MOST_REPLAYS = 20_000
STEPS_TO_GIVE_UP = 12_000_000
# A place's draws count as recovered if the search finds this share of them.
SHARE_RECOVERED = 0.98


class Recording:
    def __init__(self, solution: Solution, inputs: Inputs, exact: Exact) -> None:
        self.solution, self.inputs, self.exact = solution, inputs, exact
        dice = Random(0)
        self.player = Player(solution, inputs, dice)
        self.as_student = Simulation(solution, dice)
        self.games: list[Game] = []
        self.turns: list[Turn] = []
        self.most_replays = 0
        # For each place that draws: how often it did, the search found the same, and the value was printed.
        self.draws: Counter[int] = Counter()
        self.recovered: Counter[int] = Counter()
        self.printed: Counter[int] = Counter()

    def run(self) -> dict[str, Any]:
        while len(self.games) < FEWEST_GAMES or len(self.games) < MOST_GAMES and self.solution.steps < MOST_STEPS:
            self.play_game()
        recovered = often(self.recovered, self.draws)
        printed = [place for place in often(self.printed, self.draws) if place in recovered]
        profile = Profile(self.most_replays, recovered, printed, {}, {}, [], [], [], [], [])
        study(profile, self.turns, self.solution.templates, self.inputs.words())
        return {
            "profile": asdict(profile),
            "games": len(self.games),
            "games_ended": sum(game.has_ended for game in self.games),
            "is_random": bool(self.draws),
            "prompts": sorted(
                {text_of(turn.outputs).rstrip().rpartition("\n")[2] for turn in self.turns if turn.asks is not None}
            )[:200],
            "unreached": self.unreached(),
            "crashes": self.crashes(),
        }

    def play_game(self) -> None:
        game = Game.start(len(self.games), self.solution, self.exact)
        true_draws: Assignment = {}
        while True:
            self.as_student.play(true_draws, game.typed)
            if self.as_student.crash is not None:
                return self.note_crash(game)
            replays_before = game.search.replays
            game.add_reply(text_of(self.as_student.replies[-1]), not self.as_student.waits(), MOST_REPLAYS)
            self.most_replays = max(self.most_replays, game.search.replays - replays_before)
            if game.is_unexplained() or self.solution.steps > STEPS_TO_GIVE_UP:
                raise CannotFollow(self.why_unexplained(game))
            line = self.player.next_line(game.search.witness, game.typed) if game.is_explained() else None
            if line is None or len(game.typed) >= MOST_TURNS:
                break
            game.typed.append(line)
        if not game.typed and self.as_student.waits():
            raise CannotFollow(f"it crashes on every one of `inputs`. {' '.join(self.crashes()[:1])}")
        self.games.append(game)
        self.turns += turns_of(self.as_student.replies, game.typed, self.solution.templates)
        self.count_draws(game, true_draws)

    def note_crash(self, game: Game) -> None:
        crash, place = self.as_student.crash, self.as_student.crash_place
        error = f"{type(crash).__name__}: {crash}"
        if not game.typed:
            raise CannotFollow(f"{self.solution.describe(place)}: it crashes before it reads anything, with {error}")
        self.player.crashes.setdefault(place, (game.typed[-1], error))
        game.outcome = Outcome.VOID
        self.games.append(game)

    def count_draws(self, game: Game, true_draws: Assignment) -> None:
        if not game.is_whole():
            return
        text = spaced("\n".join(game.replies))
        for choice, found in game.search.draws():
            true = true_draws.get(choice.key)
            self.draws[choice.place] += 1
            if isinstance(true, int) and true < len(choice.values):
                self.recovered[choice.place] += found == true or is_same(choice.values[found], choice.values[true])
            self.printed[choice.place] += any(
                is_printed(spelling, text) for spelling in spellings(choice.values[found])
            )

    def why_unexplained(self, game: Game) -> str:
        search = game.search
        if not search.needed_at or game.outcome is Outcome.IMPOSSIBLE:
            line = game.replies[-1].strip().partition("\n")[0]
            return (
                f"with the same draws it does not always say the same, in the reply that starts `{line}`. "
                "Let all that varies come from the module `random`, and not from the clock or a file"
            )
        (place, _), *_ = search.needed_at.most_common()
        return (
            f"{self.solution.describe(place)}, `{self.solution.code_at(place)}`, needs many random draws before "
            "the player is shown any of them, and there are too many ways to explain a game. "
            "Move it to after the lines that print those draws, or draw each value just before it is printed. "
            "To shuffle, call `random.shuffle`"
        )

    def unreached(self) -> list[str]:
        spans = [span for span in self.solution.prints() if self.player.times_reached.keys().isdisjoint(span)]
        return [f"{self.solution.describe(span.start)}: {self.solution.code_at(span.start)}" for span in spans]

    def crashes(self) -> list[str]:
        crashes = sorted(self.player.crashes.items())
        return [f"`{line}` at {self.solution.describe(place)}: {error}" for place, (line, error) in crashes]


def is_same(one: Any, other: Any) -> bool:
    return type(one) in (int, str) and type(one) is type(other) and bool(one == other)


def is_printed(spelling: str, text: str) -> bool:
    # A digit of a secret may be printed as part of it.
    return spaced(spelling) in text or spelling.isdigit() and spelling in text


def often(part: Counter[int], whole: Counter[int]) -> list[int]:
    return sorted(place for place, count in whole.items() if part[place] >= SHARE_RECOVERED * count)
