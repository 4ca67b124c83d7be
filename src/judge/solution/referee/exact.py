"""Matching a reply that is in the solution's very words."""

from __future__ import annotations

import re
from collections.abc import Hashable
from typing import NamedTuple

from .run import Printed
from .tokens import spaced

PIECE = re.compile(r"\d+|[^\W\d_]+|\S")


class ExactReply(NamedTuple):
    text: str
    # Without its white space, and where each of those characters is in the text.
    squeezed: str
    offsets: list[int]


class Exact:
    """A position is the number of characters matched, white space aside."""

    start: Hashable = 0

    def __init__(self, ignores_case: bool, keeps_layout: bool) -> None:
        self.ignores_case, self.keeps_layout = ignores_case, keeps_layout

    def folded(self, text: str) -> str:
        return text.lower() if self.ignores_case else text

    def read(self, text: str) -> ExactReply:
        offsets = [offset for offset, character in enumerate(text) if not character.isspace()]
        return ExactReply(text, "".join(self.folded(text).split()), [*offsets, len(text)])

    def step(self, reply: ExactReply, position: int, printed: Printed, is_prompt: bool) -> int | None:
        squeezed = "".join(self.folded("".join(printed)).split())
        return position + len(squeezed) if reply.squeezed.startswith(squeezed, position) else None

    def is_complete(self, reply: ExactReply, position: int, output: list[Printed]) -> bool:
        if position != len(reply.squeezed):
            return False
        right, own = self.folded("".join(map("".join, output))), self.folded(reply.text)
        if self.keeps_layout:
            return lines_of(right) == lines_of(own)
        # `1 2` is not `12`.
        return right == own or PIECE.findall(right) == PIECE.findall(own)

    def may_show(self, reply: ExactReply, value: str) -> bool:
        return "".join(self.folded(value).split()) in reply.squeezed

    def rest(self, reply: ExactReply, position: int) -> str:
        return spaced(reply.text[reply.offsets[min(position, len(reply.offsets) - 1)] :])

    def may_be_after_the_end(self, reply: ExactReply) -> bool:
        return False


def lines_of(text: str) -> list[str]:
    return [line.rstrip() for line in text.rstrip().split("\n")]
