"""Splitting text into numbers, words and lone signs."""

from __future__ import annotations

import re
from functools import lru_cache

NUMBER = r"(?:(?<![\w-])-[$€£]?)?(?:\d{1,3}(?:,\d{3})+\b|\d+)(?:\.\d+)?"
TOKEN = re.compile(rf"{NUMBER}|[^\W\d]+|(?<!\S)[^\w\s](?!\S)")
# The card `AS` is not the word `as`, so short tokens keep their letter case.
LONGEST_WITH_CASE = 2


def is_number(token: str) -> bool:
    return token[-1].isdigit()


def is_word(token: str) -> bool:
    return token[0].isalpha()


def is_value_word(token: str) -> bool:
    """In a hand such as `Ace of Spades and 2 of Clubs`, the small words are only wording."""
    return token not in ("of", "and", "a") and (is_word(token) or "_" in token)


def normal(token: str) -> str:
    if not is_number(token):
        return token if len(token) <= LONGEST_WITH_CASE else token.lower()
    plain = re.sub("[$€£,]", "", token)
    return plain.rstrip("0").rstrip(".") if "." in plain else plain


@lru_cache(maxsize=100_000)
def tokens(text: str) -> tuple[str, ...]:
    return tuple(normal(token) for token in TOKEN.findall(text))


@lru_cache(maxsize=100_000)
def spaced(text: str) -> str:
    """The tokens with a space on each side, so that one such text can be searched for in another."""
    return f" {' '.join(tokens(text))} "
