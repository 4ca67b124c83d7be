"""Learning a `Profile` from the solution's games against itself."""

from __future__ import annotations

import itertools
from collections import defaultdict
from typing import NamedTuple

from .profile import Profile
from .simulation import Output, text_of
from .templates import HOLE, Split, Templates
from .tokens import is_number, is_value_word, is_word, tokens

# A hole with no more different words than this holds labels, such as `rock`, and not values, such as cards.
MOST_LABELS = 8
# A hole is idle if it was filled this often, and always in one way.
FEWEST_FILLINGS = 5


class Turn(NamedTuple):
    """One reply of the solution's."""

    typed: str
    outputs: list[Output]
    # The templates of the prompt that was answered and of the next. `None` for the start, and for the end.
    answers: str | None
    asks: str | None


def turns_of(replies: list[list[Output]], typed: list[str], templates: Templates) -> list[Turn]:
    turns: list[Turn] = []
    for line, outputs in zip(["", *typed], replies):
        asks = templates.split(outputs[-1].printed).template if outputs and outputs[-1].is_prompt else None
        turns.append(Turn(line, outputs, turns[-1].asks if turns else None, asks))
    return turns


def study(profile: Profile, turns: list[Turn], templates: Templates, typed_words: set[str]) -> None:
    """Fills in all that `profile` says about words."""
    learn_holes(profile, turns, templates, typed_words)
    learn_messages(profile, turns, templates)
    numbers: dict[str, int] = {}
    orders: set[tuple[int, int]] = set()
    for text in dict.fromkeys(text_of(turn.outputs) for turn in turns):
        lines = [profile.blanked(line) for line in text.split("\n") if line.strip()]
        orders.update(itertools.combinations([numbers.setdefault(line, len(numbers)) for line in lines], 2))
    profile.lines, profile.line_orders = list(numbers), [list(pair) for pair in sorted(orders)]


def learn_holes(profile: Profile, turns: list[Turn], templates: Templates, typed_words: set[str]) -> None:
    fillings: dict[tuple[str, int], list[tuple[str, str]]] = defaultdict(list)
    for turn in turns:
        for output in turn.outputs:
            template, holes = templates.split(output.printed)
            for index, hole in enumerate(holes):
                fillings[template, index].append((hole, turn.typed))
    labels: set[str] = set()
    vocabulary: set[str] = set()
    label_holes: dict[str, list[int]] = defaultdict(list)
    for (template, index), seen in fillings.items():
        texts = {hole for hole, _ in seen}
        is_echo = all(hole.strip().lower() == typed.lower() for hole, typed in seen)
        if len(seen) >= FEWEST_FILLINGS and (len(texts) == 1 or is_echo and template != HOLE + "\n"):
            profile.idle_holes.setdefault(template, []).append(index)
            continue
        words = {token for text in texts for token in tokens(text) if not is_number(token)}
        if len(words) > MOST_LABELS:
            vocabulary |= set(filter(is_value_word, words))
        else:
            labels |= words
            if len(texts) <= MOST_LABELS and all(tokens(text) and all(map(is_word, tokens(text))) for text in texts):
                label_holes[template].append(index)
    # A secret word is one of those that may be typed, even if no game has shown it.
    typed_tokens = {token for word in typed_words for token in tokens(word)}
    if len(vocabulary & typed_tokens) > MOST_LABELS:
        vocabulary |= typed_tokens
    profile.labels, profile.vocabulary = sorted(labels - vocabulary), sorted(vocabulary)
    profile.label_holes = {template: holes[0] for template, holes in label_holes.items() if len(holes) == 1}


def learn_messages(profile: Profile, turns: list[Turn], templates: Templates) -> None:
    numbers: dict[str, int] = {}
    kinds: dict[int, list[bool]] = {}
    replies: dict[tuple[str | None, str | None], set[frozenset[int]]] = defaultdict(set)
    for turn in turns:
        said = set()
        for output in turn.outputs:
            split = templates.split(output.printed)
            if not output.is_prompt and (text := profile.message_text(split)):
                said.add(numbers.setdefault(text, len(numbers)))
                kinds[numbers[text]] = kinds_of_values(profile, split)
        replies[turn.answers, turn.asks].add(frozenset(said))
    every_reply = [said for group in replies.values() for said in group]
    together = {pair for said in every_reply for pair in itertools.permutations(said, 2)}
    rivals: list[set[int]] = [set() for _ in numbers]
    for group in replies.values():
        for one, other in itertools.permutations(group, 2):
            for message, rival in itertools.product(one - other, other - one):
                # Where a message has values, what else is printed may tell it from the other.
                is_told_apart = bool(kinds[message]) and one - {message} != other - {rival}
                is_alike = kinds[message] == kinds[rival] and not is_told_apart
                if is_alike and (message, rival) not in together:
                    rivals[message].add(rival)
    profile.messages, profile.rivals = list(numbers), [sorted(own) for own in rivals]
    profile.constant_messages = [message for message in numbers.values() if is_constant(message, replies)]


def kinds_of_values(profile: Profile, split: Split) -> list[bool]:
    """For each of its holes that holds a value, whether that is a number."""
    no_values = [*profile.idle_holes.get(split.template, []), profile.label_holes.get(split.template)]
    return [hole[-1:].isdigit() for index, hole in enumerate(split.holes) if index not in no_values]


def is_constant(message: int, replies: dict[tuple[str | None, str | None], set[frozenset[int]]]) -> bool:
    """Whether it comes in every reply that leads from one prompt to another, or in none."""
    groups = [group for group in replies.values() if any(message in said for said in group)]
    if not all(message in said for group in groups for said in group):
        return False
    # A message that only comes before the same prompt again, as a complaint does, must still be said.
    return not all(answers == asks for (answers, asks), group in replies.items() if group in groups)
