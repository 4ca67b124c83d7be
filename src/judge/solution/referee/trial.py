"""Judging one program: following each of its games, and saying at the end what they show."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from .blame import surely_wrong
from .dialect import Dialect, Meaning
from .doubts import Doubts
from .exact import Exact
from .game import MOST_TURNS, Game
from .inputs import Inputs
from .learning import better_edits
from .odds import Odds
from .player import Player
from .profile import Profile
from .search import Matcher, Outcome
from .simulation import Simulation, text_of
from .solution import Solution

Json = dict[str, Any]

FEWEST_GAMES = 12
# The steps for all the games of a program with nothing against it. A suspicious one gets some times as many.
STEPS = 2_000_000
TIMES_IF_SUSPICIOUS = 4
# A reply first gets this many times the replays that the solution's own have needed.
REPLAYS_FACTOR = 3
FEWEST_REPLAYS = 1_000
# After the games, this many more steps go to the searches that ran out.
STEPS_TO_SETTLE = 5_000_000
# With so many unexplained games in a program's own words, its dialect is looked at again. The last ends play.
UNEXPLAINED_BEFORE_LEARNING = (3, 8, 20)
MOST_UNEXPLAINED = 24
MOST_EDITS = 10
# A game is worth repeating under other seeds if the solution repeats it in at most this share of so many runs.
SHARE_REPEATED = 0.2
RUNS_TO_TELL = 100


class Trial:
    def __init__(
        self,
        solution: Solution,
        inputs: Inputs,
        exact: Exact,
        profile: Profile,
        seed: int,
        most_games: int,
        meaning_of: Callable[[str], Meaning] | None,
    ) -> None:
        """Without `meaning_of`, the words must be the solution's."""
        self.solution, self.exact, self.profile, self.most_games = solution, exact, profile, most_games
        self.meaning_of = meaning_of
        self.player = Player(solution, inputs, Random(seed))
        self.most_replays = max(FEWEST_REPLAYS, REPLAYS_FACTOR * profile.most_replays)
        self.games: list[Game] = []
        # `None` until the program says something that the solution never does.
        self.dialect: Dialect | None = None
        self.misworded: Json | None = None
        self.wrong_game: Game | None = None
        self.edits_made = 0
        self.learning_rounds = 0
        # For each game, what was known of the program's labels when it was searched.
        self.labels_when_read: dict[int, int] = {}

    def matcher(self) -> Matcher:
        return self.dialect or self.exact

    def unexplained(self) -> list[Game]:
        return [game for game in self.games if game.is_unexplained()]

    def start_game(self) -> bool:
        """Whether another game is wanted."""
        if self.dialect is not None and self.wrong_game is None:
            self.review(self.dialect)
        is_lost = self.learning_rounds == len(UNEXPLAINED_BEFORE_LEARNING) or len(self.unexplained()) > MOST_UNEXPLAINED
        if self.wrong_game is not None or is_lost or self.has_played_enough():
            return False
        self.games.append(Game.start(len(self.games), self.solution, self.matcher()))
        self.labels_when_read[self.games[-1].number] = len(self.dialect.labels_used) if self.dialect else 0
        return True

    def has_played_enough(self) -> bool:
        games, steps = len(self.games), self.solution.steps
        if games < FEWEST_GAMES or games < self.most_games and steps < STEPS:
            return False
        if games >= TIMES_IF_SUSPICIOUS * self.most_games or steps >= TIMES_IF_SUSPICIOUS * STEPS:
            return True
        # The test takes a while, so it is made only now and then.
        if games % FEWEST_GAMES != 0:
            return False
        odds = self.odds()
        return not odds.is_suspicious() or odds.fault() is not None

    def take_reply(self, text: str, has_ended: bool) -> str | None:
        """The next line to type, or `None` if this game is over."""
        game = self.games[-1]
        if self.dialect is not None:
            self.dialect.observe(text, game.typed[-1] if game.typed else "")
        # Words that the solution lacks need no long search to be found out.
        is_foreign = self.dialect is None and self.meaning_of is not None and not self.profile.is_in_its_words(text)
        game.add_reply(text, has_ended, self.most_replays)
        if game.is_unexplained() and is_foreign and self.meaning_of is not None:
            self.allow_own_words(self.meaning_of)
            game = self.games[-1]
        elif game.outcome is Outcome.IMPOSSIBLE and self.dialect is None:
            self.wrong_game = game
        if not game.is_explained():
            return None
        line = self.player.next_line(game.search.witness, game.typed)
        if line is None or len(game.typed) >= MOST_TURNS:
            return None
        self.note_prompt(text)
        game.typed.append(line)
        return line

    def take_crash(self) -> bool:
        """The program crashed on the last line. Gives whether that line surely was one that it should take."""
        game = self.games[-1]
        game.outcome = Outcome.VOID
        is_followed = len(game.typed) > 2 or any(other.is_whole() for other in self.games)
        return self.dialect is None or is_followed

    def note_prompt(self, reply: str) -> None:
        if self.dialect is not None:
            self.dialect.prompts.update(line.form for line in self.dialect.lines_in(reply)[-1:])

    def allow_own_words(self, meaning_of: Callable[[str], Meaning]) -> None:
        self.misworded = place_in(self.games[-1])
        self.dialect = Dialect(self.profile, self.solution.templates, meaning_of)
        for game in self.games:
            for turn, reply in enumerate(game.replies):
                self.dialect.observe(reply, game.typed[turn - 1] if turn else "")
                if turn < len(game.typed):
                    self.note_prompt(reply)
        self.read_again(self.dialect, all_games=True)

    def read_again(self, dialect: Dialect, all_games: bool) -> None:
        """Searches afresh each game that the dialect now reads otherwise than it did."""
        for at, game in enumerate(self.games):
            is_stale = all_games or self.labels_when_read.get(game.number) != len(dialect.labels_used)
            is_stale = is_stale or any(
                dialect.read(text) != read for text, read in zip(game.replies, game.search.replies)
            )
            if is_stale and game.outcome is not Outcome.VOID:
                self.games[at] = game.read_with(dialect, self.most_replays)
                self.labels_when_read[game.number] = len(dialect.labels_used)

    def review(self, dialect: Dialect, is_final: bool = False) -> None:
        """Learns from the unexplained games, if there are enough, and blames one if nothing can be learned."""
        if is_final or len(self.games) in (2, 4, 8, 16):
            self.read_again(dialect, all_games=False)
        rounds_left = UNEXPLAINED_BEFORE_LEARNING[self.learning_rounds :]
        if not self.unexplained() or not is_final and len(self.unexplained()) < rounds_left[0]:
            return
        self.read_again(dialect, all_games=False)
        has_learned = False
        while self.unexplained() and self.edits_made < MOST_EDITS:
            edits = better_edits(dialect, self.games, self.most_replays)
            if edits is None:
                break
            self.dialect = dialect = dialect.with_edits(edits)
            self.edits_made += 1
            has_learned = True
            self.read_again(dialect, all_games=True)
        if not has_learned:
            self.learning_rounds += bool(rounds_left)
        if is_final:
            self.settle_searches()
        if is_final or not has_learned:
            self.wrong_game = surely_wrong(dialect, self.games, self.most_replays)

    def settle_searches(self) -> None:
        """Goes on with the searches that ran out, the one nearest to its end first, until one proves a fault."""
        limit = self.solution.steps + STEPS_TO_SETTLE
        while self.solution.steps < limit and not any(game.outcome is Outcome.IMPOSSIBLE for game in self.games):
            open_games = [game for game in self.games if game.outcome is Outcome.UNKNOWN and game.search.branches]
            if not open_games:
                return
            game = min(open_games, key=lambda game: game.search.replays_left())
            game.outcome = game.search.solve(self.most_replays)
            game.search_on(self.most_replays)

    def odds(self) -> Odds:
        places = set(self.profile.recovered_draws)
        if self.dialect is not None:
            # A draw that only messages show, or that the program does not show, could be anything.
            places = set() if self.dialect.edits.omitted else set(self.profile.printed_draws)
        return Odds((game for game in self.games if game.is_whole()), places)

    def game_to_repeat(self) -> int | None:
        """A game that the solution would seldom play again if it were given the same lines."""
        simulation = Simulation(self.solution, Random(0))
        for game in [game for game in self.games if game.is_explained()][:FEWEST_GAMES]:
            right = [text_of(reply) for reply in game.solutions_replies()]
            repeats = 0
            for _ in range(RUNS_TO_TELL):
                simulation.play({}, game.typed)
                repeats += [text_of(reply) for reply in simulation.replies] == right
            if repeats <= SHARE_REPEATED * RUNS_TO_TELL:
                return game.number
        return None

    def findings(self) -> Json:
        if self.wrong_game is None and self.dialect is not None:
            self.review(self.dialect, is_final=True)
        elif self.wrong_game is None:
            self.settle_searches()
            self.wrong_game = next((game for game in self.games if game.outcome is Outcome.IMPOSSIBLE), None)
        unexplained = min(self.unexplained(), key=Game.last_turn, default=None)
        doubts = Doubts(self.dialect, self.games) if self.dialect and not unexplained else None
        return {
            "whole_games": sum(game.is_whole() for game in self.games),
            "wrong": self.wrong_game and place_in(self.wrong_game),
            "unexplained": unexplained and place_in(unexplained),
            "ran_out_of_steps": unexplained is not None and unexplained.outcome is Outcome.UNKNOWN,
            "misworded": self.misworded,
            "questions": doubts.questions() if doubts else [],
            "labelled_values": doubts.labelled_values() if doubts else [],
            "missing_randomness": self.odds().fault(),
            "game_to_repeat": self.game_to_repeat(),
        }


def place_in(game: Game) -> Json:
    """The first reply that no draws explain, and what the solution could have said there."""
    return {"game": game.number, "turn": game.last_turn(), "right_reply": game.solutions_last_reply()}
