"""What may be typed at each of the solution's prompts."""

from __future__ import annotations

import re
from random import Random

from .reals import CannotFollow

RANGE = re.compile(r"\{(-?\d+)\.\.(-?\d+)\}")
MOST_LISTED = 16


class Pattern:
    """One of the manifest's inputs, such as `h` or `{0..2} {0..2}`."""

    def __init__(self, text: str) -> None:
        parts = RANGE.split(text)
        self.fixed = parts[::3]
        self.ranges = [range(int(low), int(high) + 1) for low, high in zip(parts[1::3], parts[2::3])]
        self.size = 1
        for numbers in self.ranges:
            self.size *= len(numbers)
        # `{0..9}{0..9}` is two digits, so each number takes no more digits than its range has.
        digits = [max(len(str(abs(numbers[0]))), len(str(abs(numbers[-1])))) for numbers in self.ranges]
        fields = [rf"(-?\d{{1,{most}}})" for most in digits]
        self.regex = "".join(re.escape(fixed) + field for fixed, field in zip(self.fixed, [*fields, ""]))

    def line(self, index: int) -> str:
        line = self.fixed[0]
        for numbers, after in zip(self.ranges, self.fixed[1:]):
            index, digit = divmod(index, len(numbers))
            line += f"{numbers[digit]}{after}"
        return line

    def allows(self, line: str) -> bool:
        found = re.fullmatch(self.regex, line)
        if found is None:
            return False
        return all(
            str(int(text)) == text and int(text) in numbers for text, numbers in zip(found.groups(), self.ranges)
        )


class Lines:
    """The lines that one prompt takes."""

    def __init__(self, texts: list[str]) -> None:
        self.words = [text for text in texts if not RANGE.search(text)]
        self.word_set = set(self.words)
        self.patterns = [Pattern(text) for text in texts if RANGE.search(text)]
        self.size = len(self.words) + sum(pattern.size for pattern in self.patterns)

    def allows(self, line: str) -> bool:
        return line in self.word_set or any(pattern.allows(line) for pattern in self.patterns)

    def are_few(self) -> bool:
        return self.size <= MOST_LISTED

    def some(self, count: int, dice: Random) -> list[str]:
        """All of them if they are few. Otherwise so many at random, and a few words such as `quit` too."""
        if self.are_few():
            return self.words + [pattern.line(index) for pattern in self.patterns for index in range(pattern.size)]
        lines = dice.sample(self.words, min(len(self.words), count))
        for pattern in self.patterns:
            lines += [pattern.line(dice.randrange(pattern.size)) for _ in range(count)]
        return lines


class Inputs:
    def __init__(self, by_prompt: list[tuple[str, list[str]]]) -> None:
        """Each list comes with a piece of its prompt. The empty piece fits any."""
        longest_first = sorted(by_prompt, key=lambda entry: -len(entry[0]))
        self.by_prompt = [(piece, Lines(texts)) for piece, texts in longest_first]

    def after(self, reply: str) -> Lines:
        prompt = reply.rstrip().rpartition("\n")[2]
        # The question may stand on a line of its own, above a bare `>`.
        for text in (prompt, reply):
            for piece, lines in self.by_prompt:
                if piece and piece.lower() in text.lower() or not piece and text is reply:
                    return lines
        raise CannotFollow(f"no key of `inputs` is a piece of the prompt `{prompt.strip()}`. Add one for it")

    def words(self) -> set[str]:
        return {word for _, lines in self.by_prompt for word in lines.words}
