"""Finding the edit of a dialect that explains the games which it cannot yet explain."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum

from .dialect import Dialect, Line
from .edits import Edits, Form
from .game import Game

MOST_VALUES_REORDERED = 3
GAMES_TRIED = 4
# A kind of line or a template is understood once it has come in this many whole, explained games.
GAMES_TO_UNDERSTAND = 3


class Progress(Enum):
    """How much further an edit takes a game."""

    NONE = 0
    WITHIN_THE_REPLY = 1
    PAST_THE_REPLY = 2


class Understanding:
    """In how many whole games each of the program's lines, and each of the solution's templates, has matched."""

    def __init__(self, dialect: Dialect, games: list[Game]) -> None:
        self.counts: Counter[Form | str] = Counter()
        self.whole_games = 0
        for game in games:
            if game.is_whole():
                self.whole_games += 1
                self.counts.update({line.form for reply in game.search.replies for line in reply.lines})
                self.counts.update(
                    {
                        dialect.templates.split(output.printed).template
                        for reply in game.solutions_replies()
                        for output in reply
                    }
                )

    def has(self, form_or_template: Form | str, fewest: int = GAMES_TO_UNDERSTAND) -> bool:
        return self.counts[form_or_template] >= fewest


def better_edits(dialect: Dialect, games: list[Game], most_replays: int) -> Edits | None:
    """Edits that take the unexplained games further, and break none of the others."""
    unexplained = [game for game in games if game.is_unexplained()]
    explained = [game for game in games if game.is_explained() and game.typed][-GAMES_TRIED:]
    understanding = Understanding(dialect, games)
    # A line that is right in more games than it is wrong in has a fault, and not another layout.
    fewest = max(GAMES_TO_UNDERSTAND, len(unexplained))
    for game in unexplained[:2]:
        alike = [other for other in unexplained if forms_at_fault(other) == forms_at_fault(game)][:GAMES_TRIED]
        # One reply may need two edits. So if none explains it whole, one that gets further in it will do.
        partial = None
        for edits in dict.fromkeys(candidates(dialect, game, understanding, fewest)):
            edited = dialect.with_edits(edits)
            progress = least_progress(alike, edited, most_replays)
            if progress is Progress.NONE or progress is Progress.WITHIN_THE_REPLY and (partial or edits.omitted):
                continue
            if all(other.read_with(edited, most_replays).is_explained() for other in explained):
                if progress is Progress.PAST_THE_REPLY:
                    return edits
                partial = edits
        if partial:
            return partial
    return None


def lines_at_fault(game: Game) -> tuple[Line, ...]:
    lines: tuple[Line, ...] = game.search.replies[-1].lines
    return lines


def forms_at_fault(game: Game) -> set[Form]:
    return {line.form for line in lines_at_fault(game)}


def least_progress(games: list[Game], edited: Dialect, most_replays: int) -> Progress:
    least = Progress.PAST_THE_REPLY
    for game in games:
        again = game.read_with(edited, most_replays)
        if again.is_explained() or again.last_turn() > game.last_turn():
            continue
        if game.search.miss.printed is None or again.search.miss[:2] <= game.search.miss[:2]:
            return Progress.NONE
        least = Progress.WITHIN_THE_REPLY
    return least


def candidates(dialect: Dialect, game: Game, understanding: Understanding, fewest: int) -> Iterator[Edits]:
    """The mildest come first."""
    edits = dialect.edits
    lines = list(dict.fromkeys(line for line in lines_at_fault(game) if line.values))
    last_form = lines_at_fault(game)[-1].form if lines_at_fault(game) else None
    if not game.has_ended and last_form not in dialect.prompts and edits.offer_of_more is None:
        yield replace(edits, offer_of_more=last_form)
    for line in lines:
        if 1 < len(line.values) <= MOST_VALUES_REORDERED and line.form not in dict(edits.reordered):
            for order in list(itertools.permutations(range(len(line.values))))[1:]:
                yield replace(edits, reordered=(*edits.reordered, (line.form, order)))
    for first, second in itertools.pairwise(lines):
        if first.form != second.form:
            yield replace(edits, swapped=edits.swapped | {(first.form, second.form)})
    slots = [slot for slot in slots_that_matter(dialect, lines) if not understanding.has(slot[0], fewest)]
    for slot in slots:
        yield replace(edits, further=edits.further | {slot})
    for form in dict.fromkeys(form for form, _ in slots):
        yield replace(edits, further=edits.further | {slot for slot in slots if slot[0] == form})
    for hole in holes_at_fault(dialect, game):
        if not understanding.has(hole[0], fewest):
            yield replace(edits, omitted=edits.omitted | {hole})


def slots_that_matter(dialect: Dialect, lines: list[Line]) -> list[tuple[Form, int]]:
    slots = dict.fromkeys((line.form, index) for line in lines for index in range(len(line.values)))
    return [slot for slot in slots if dialect.slots[slot].matters() and slot not in dialect.edits.further]


def holes_at_fault(dialect: Dialect, game: Game) -> list[tuple[str, int]]:
    printed = game.search.miss.printed
    if printed is None:
        return []
    template, holes = dialect.templates.split(printed)
    return [(template, index) for index in range(len(holes)) if (template, index) not in dialect.edits.omitted]
