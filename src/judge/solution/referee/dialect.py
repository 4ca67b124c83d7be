"""Matching a reply in the program's own words: the solution's values must be in it, in their order.

What varies in the program's lines must be used up by those values. What never varies is wording.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from .edits import NO_EDITS, Edits, Form
from .profile import Profile
from .run import Printed
from .templates import Templates
from .tokens import is_number, is_value_word, is_word, tokens


class Meaning(NamedTuple):
    """What the grader's reader of words makes of one of the program's lines."""

    says: frozenset[int]
    # The messages that cannot be right where it stands, because it plainly says a rival of theirs.
    contradicts: frozenset[int]


class Line(NamedTuple):
    form: Form
    values: tuple[str, ...]
    # With `#` for its values.
    text: str


class OwnReply(NamedTuple):
    lines: tuple[Line, ...]
    # Its values in the order in which they are matched, each with whether it has to be.
    values: tuple[tuple[str, bool], ...]


# The indices into a reply's values that matching may have come to, and the messages that were printed.
Position = tuple[tuple[int, ...], frozenset[int]]


@dataclass
class Slot:
    """What has stood in one place of one kind of line."""

    values: set[str]
    is_echo: bool = True

    def matters(self) -> bool:
        return len(self.values) > 1 and not self.is_echo


class Dialect:
    start: Hashable = ((0,), frozenset())

    def __init__(self, profile: Profile, templates: Templates, meaning_of: Callable[[str], Meaning]) -> None:
        self.profile, self.templates, self.meaning_of = profile, templates, meaning_of
        self.edits = NO_EDITS
        self.heeds_words = True
        self.slots: dict[tuple[Form, int], Slot] = {}
        # The solution's labels that the program uses as the solution does, such as `X` and `O`.
        self.labels_used: set[str] = set()
        # The lines at which it has been given an input that the solution reads too.
        self.prompts: set[Form] = set()
        self.known_lines: dict[str, Line] = {}
        self.known_outputs: dict[Printed, tuple[tuple[str, ...], int | None]] = {}

    def with_edits(self, edits: Edits, heeds_words: bool = True) -> Dialect:
        other = copy.copy(self)
        other.edits, other.heeds_words, other.known_outputs = edits, heeds_words, {}
        return other

    def lines_in(self, reply: str) -> tuple[Line, ...]:
        return tuple(self.line(text) for text in reply.split("\n") if tokens(text))

    def line(self, text: str) -> Line:
        if text not in self.known_lines:
            values = tuple(filter(self.profile.is_value, tokens(text)))
            # "1 try" and "2 tries" are one kind of line.
            form = tuple(
                token[:2] if token.endswith(("y", "ies")) else token.rstrip("s")
                for token in tokens(text)
                if is_word(token) and token not in values
            )
            self.known_lines[text] = Line(form, values, self.profile.blanked(text))
        return self.known_lines[text]

    def observe(self, reply: str, typed: str) -> None:
        for line in self.lines_in(reply):
            for index, value in enumerate(line.values):
                slot = self.slots.setdefault((line.form, index), Slot(set()))
                slot.values.add(value)
                slot.is_echo &= value in tokens(typed.lower()) or value in tokens(typed)
                if slot.matters() and not self.labels_used >= (slot.values & set(self.profile.labels)):
                    self.labels_used.update(slot.values.intersection(self.profile.labels))
                    self.known_outputs.clear()

    def read(self, text: str) -> OwnReply:
        lines = self.lines_in(text)
        values = []
        for at in self.edits.order_of_lines([line.form for line in lines]):
            line = lines[at]
            for index in self.edits.order_of_values(line.form, len(line.values)):
                slot = self.slots.get((line.form, index))
                values.append((line.values[index], slot is not None and slot.matters()))
        return OwnReply(lines, tuple(values))

    def values_and_message(self, printed: Printed) -> tuple[tuple[str, ...], int | None]:
        """What the program must show of one of the solution's outputs, and which message that is."""
        if printed not in self.known_outputs:
            split = self.templates.split(printed)
            idle = self.profile.idle_holes.get(split.template, [])
            holes = [
                hole
                for index, hole in enumerate(split.holes)
                if index not in idle and (split.template, index) not in self.edits.omitted
            ]
            values = tuple(token for hole in holes for token in tokens(hole) if self.must_be_shown(token))
            self.known_outputs[printed] = (
                values,
                self.profile.message_numbers.get(self.profile.message_text(split) or ""),
            )
        return self.known_outputs[printed]

    def must_be_shown(self, token: str) -> bool:
        if token in self.profile.labels:
            return token in self.labels_used
        # A word that no recorded game had, such as a new anagram, must not let any word pass.
        return is_number(token) or bool(self.profile.vocabulary) and is_value_word(token)

    def step(self, reply: OwnReply, position: Position, printed: Printed, is_prompt: bool) -> Position | None:
        indices, messages = position
        values, message = self.values_and_message(printed)
        for value in values:
            indices = after_value(reply, indices, value)
            if not indices:
                return None
        return indices, messages if is_prompt or message is None else messages | {message}

    def is_complete(self, reply: OwnReply, position: Position, output: list[Printed]) -> bool:
        indices, messages = position
        if any(matters for _, matters in reply.values[indices[-1] :]):
            return False
        return not self.heeds_words or not self.says_a_rival(reply, messages)

    def says_a_rival(self, reply: OwnReply, messages: frozenset[int]) -> bool:
        """Whether one line contradicts a message, and no other line could be the program's way to say it."""
        if not any(self.profile.rivals[message] for message in messages):
            return False
        meanings = {line: self.meaning_of(line.text) for line in reply.lines}
        unsaid = messages.difference(*(meaning.says for meaning in meanings.values()))
        if not any(meaning.contradicts & unsaid for meaning in meanings.values()):
            return False
        others = [line for line, meaning in meanings.items() if not meaning.says and not meaning.contradicts]
        return all(line.values or not line.form or line.form in self.prompts for line in others)

    def may_show(self, reply: OwnReply, value: str) -> bool:
        shown = {own for own, _ in reply.values}
        return bool(self.edits.omitted) or all(token in shown for token in tokens(value) if self.must_be_shown(token))

    def rest(self, reply: OwnReply, position: Position) -> str:
        return f" {' '.join(value for value, _ in reply.values[position[0][0] :])} "

    def may_be_after_the_end(self, reply: OwnReply) -> bool:
        return bool(reply.lines) and reply.lines[-1].form == self.edits.offer_of_more


def after_value(reply: OwnReply, indices: tuple[int, ...], value: str) -> tuple[int, ...]:
    """Where matching may stand once `value` is found. It may pass over only values that do not matter."""
    found = set()
    for start in indices:
        for index in range(start, len(reply.values)):
            own, matters = reply.values[index]
            if own == value:
                found.add(index + 1)
            if matters:
                break
    return tuple(sorted(found))
