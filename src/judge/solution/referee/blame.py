"""Whether a game in the program's own words that no draws explain is wrong, or only hard to read."""

from __future__ import annotations

from dataclasses import replace

from .dialect import Dialect
from .edits import Form
from .game import Game
from .learning import GAMES_TO_UNDERSTAND, Understanding, holes_at_fault, lines_at_fault, slots_that_matter
from .search import Outcome
from .tokens import is_number, tokens

GAMES_COMPARED = 6


def surely_wrong(dialect: Dialect, games: list[Game], most_replays: int) -> Game | None:
    impossible = sorted((game for game in games if game.outcome is Outcome.IMPOSSIBLE), key=Game.last_turn)
    understanding = Understanding(dialect, games)
    for game in impossible:
        if is_understood(dialect, game, understanding):
            return game
    deaf = dialect.with_edits(dialect.edits, heeds_words=False)
    for game in impossible[:2]:
        only_words_are_wrong = game.last_turn() > 0 and game.read_with(deaf, most_replays).is_explained()
        if only_words_are_wrong or has_a_wrong_number(dialect, game, impossible, most_replays):
            return game
    return None


def is_understood(dialect: Dialect, game: Game, understanding: Understanding) -> bool:
    """Whether every line of the reply at fault, and the solution's output there, has matched in other games."""
    printed = game.search.miss.printed
    return (
        understanding.whole_games >= GAMES_TO_UNDERSTAND
        and all(understanding.has(line.form) for line in lines_at_fault(game))
        and (printed is None or understanding.has(dialect.templates.split(printed).template))
    )


def has_a_wrong_number(dialect: Dialect, game: Game, impossible: list[Game], most_replays: int) -> bool:
    """Whether all is well but for one number, which is plainly the program's attempt at the solution's."""
    edits = dialect.edits
    for hole in holes_at_fault(dialect, game):
        for slot in slots_that_matter(dialect, list(lines_at_fault(game))):
            lenient = dialect.with_edits(replace(edits, omitted=edits.omitted | {hole}, further=edits.further | {slot}))
            pairs: list[tuple[float, float]] = []
            for other in of_different_lengths(impossible):
                again = other.read_with(lenient, most_replays)
                if not again.is_explained():
                    break
                pairs += numbers_at(dialect, again, hole, slot)
            else:
                if is_an_attempt(pairs):
                    return True
    return False


def of_different_lengths(games: list[Game]) -> list[Game]:
    """Games of one length show the same count, which tells nothing. Those that ended tell the most."""
    by_length = {game.last_turn(): game for game in sorted(games, key=lambda game: game.has_ended)}
    return sorted(by_length.values(), key=lambda game: not game.has_ended)[:GAMES_COMPARED]


def numbers_at(
    dialect: Dialect, game: Game, hole: tuple[str, int], slot: tuple[Form, int]
) -> list[tuple[float, float]]:
    """The solution's number and the program's, for each turn of a whole game that has one of each."""
    pairs = []
    for outputs, reply in game.turns() if game.is_whole() else ():
        splits = [dialect.templates.split(output.printed) for output in outputs]
        right = [token for split in splits if split.template == hole[0] for token in tokens(split.holes[hole[1]])]
        own = [
            line.values[slot[1]]
            for line in dialect.lines_in(reply)
            if line.form == slot[0] and slot[1] < len(line.values)
        ]
        if len(right) == len(own) == 1 and is_number(right[0]) and is_number(own[0]):
            pairs.append((float(right[0]), float(own[0])))
    return pairs


def is_an_attempt(pairs: list[tuple[float, float]]) -> bool:
    """A count that is always one short is. Guesses left, where the solution shows guesses used, are not."""
    if len({right for right, _ in pairs}) < GAMES_TO_UNDERSTAND:
        return False
    is_always_off_by_the_same = len({own - right for right, own in pairs}) == 1
    is_often_right = 3 * sum(right == own for right, own in pairs) >= len(pairs)
    return is_always_off_by_the_same or is_often_right and len({own + right for right, own in pairs}) > 1
