"""What the solution's games against itself show of its output. It is stored with the solution."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property

from .templates import HOLE, Split
from .tokens import TOKEN, is_number, normal

# Words of a large vocabulary that use no more letters than this, such as `GY__G`, are known by their letters.
MOST_LETTERS_OF_A_CODE = 12


@dataclass
class Profile:
    # The most replays that a reply of its own has needed.
    most_replays: int
    # The places whose draws the search recovers from a game, and of those, the ones whose values are printed.
    recovered_draws: list[int]
    printed_draws: list[int]
    # For each template, the holes that never change or only repeat the input.
    idle_holes: dict[str, list[int]]
    # For each template that has one, the hole that holds one of a few words, as in `Computer plays rock`.
    label_holes: dict[str, int]
    # The words that fill holes: those from a few, which a student may word otherwise, and those from many.
    labels: list[str]
    vocabulary: list[str]
    # Each message's text, with the indices of those that could be mistaken for it.
    messages: list[str]
    rivals: list[list[int]]
    # The messages that come in every reply to their prompt, and so say nothing.
    constant_messages: list[int]
    # Its lines, as `blanked` gives them, and the pairs of them that come in that order in one reply.
    lines: list[str] = field(default_factory=list)
    line_orders: list[list[int]] = field(default_factory=list)

    @cached_property
    def value_words(self) -> set[str]:
        return {*self.labels, *self.vocabulary}

    @cached_property
    def code(self) -> re.Pattern[str] | None:
        letters = {letter for word in self.vocabulary for letter in word}
        if not letters or len(letters) > MOST_LETTERS_OF_A_CODE:
            return None
        lengths = [len(word) for word in self.vocabulary]
        return re.compile(f"[{re.escape(''.join(sorted(letters)))}]{{{min(lengths)},{max(lengths)}}}")

    @cached_property
    def message_numbers(self) -> dict[str, int]:
        return {text: number for number, text in enumerate(self.messages)}

    def is_value(self, token: str) -> bool:
        return is_number(token) or token in self.value_words or bool(self.code and self.code.fullmatch(token))

    def blanked(self, line: str) -> str:
        """The line with `#` for each run of values."""
        blanks = TOKEN.sub(lambda found: "#" if self.is_value(normal(found[0])) else found[0], line)
        return re.sub(r"#([ ,]*#)+", "#", " ".join(blanks.split()))

    def message_text(self, split: Split) -> str | None:
        """`None` for output without words, such as a row of a board."""
        fixed = split.template.split(HOLE)
        label_hole = self.label_holes.get(split.template)
        fillings = [hole if index == label_hole else "#" for index, hole in enumerate(split.holes)]
        text = " ".join("".join(part + filling for part, filling in zip(fixed, [*fillings, ""])).split())
        return text if re.search(r"[^\W\d_]{2}", text) else None

    def is_in_its_words(self, reply: str) -> bool:
        """Whether the solution has each line of `reply`, and in such an order."""
        known = {line.replace(" ", ""): index for index, line in enumerate(self.lines)}
        lines = [self.blanked(line).replace(" ", "") for line in reply.split("\n") if line.strip()]
        if not all(line in known for line in lines):
            return False
        pairs = [[known[first], known[second]] for first, second in zip(lines, lines[1:])]
        return not any(pair not in self.line_orders and pair[::-1] in self.line_orders for pair in pairs)
