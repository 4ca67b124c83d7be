"""Telling the solution's fixed words from what it computes, in a text that it has printed."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

HOLE = "\0"
PERCENT_FIELD = re.compile(r"%(\(\w+\))?[-+ #0]*\d*(\.\d+)?[sdifgrx]")
FORMAT_FIELD = re.compile(r"\{[^{}]*\}")


class Split(NamedTuple):
    """`Rolled 3 + 4` as the template `Rolled # + #`, with `HOLE` for `#`, and the holes `3` and `4`."""

    template: str
    holes: tuple[str, ...]


class Templates:
    """Every text with fixed words that the solution's source can build."""

    def __init__(self, trees: list[ast.Module]) -> None:
        texts = {text for tree in trees for text in templates_in(tree)}
        longest_first = sorted(texts, key=lambda text: (-len(text.replace(HOLE, "")), text))
        self.patterns = [(text, pattern_of(text)) for text in longest_first if re.search(r"\w", text)]
        self.known: dict[tuple[str, ...], Split] = {}

    def split(self, printed: tuple[str, ...]) -> Split:
        """`printed` holds the arguments of one `print`, with what it puts between and after them."""
        if printed not in self.known:
            self.known[printed] = joined([self.split_text(text) for text in printed])
        return self.known[printed]

    def split_text(self, text: str) -> Split:
        if not text.strip():
            return Split(text, ())
        for template, pattern in self.patterns:
            if found := pattern.fullmatch(text):
                return self.with_inner_words(template, found.groups())
        return Split(HOLE, (text,))

    def with_inner_words(self, template: str, holes: tuple[str, ...]) -> Split:
        """A hole may hold a whole message, as in `f"{result} Score: {score}"`."""
        fixed = template.split(HOLE)
        parts = [Split(fixed[0], ())]
        for hole, after in zip(holes, fixed[1:]):
            is_sentence = " " in hole.strip() or hole.endswith(("!", ".", "?"))
            parts += [self.split_text(hole) if is_sentence else Split(HOLE, (hole,)), Split(after, ())]
        return joined(parts)


def joined(parts: list[Split]) -> Split:
    return Split("".join(part.template for part in parts), tuple(hole for part in parts for hole in part.holes))


def pattern_of(template: str) -> re.Pattern[str]:
    return re.compile("(.*?)".join(map(re.escape, template.split(HOLE))), re.DOTALL)


def templates_in(tree: ast.Module) -> set[str]:
    found: set[str] = set()
    inner: set[ast.AST] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("print", "input"):
            found.update(text for argument in node.args for text in texts_of(argument))
        elif isinstance(node, ast.Attribute) and node.attr == "split":
            inner.add(node.value)
        elif isinstance(node, ast.expr) and node not in inner:
            # Outside a `print`, one word alone is a value, such as `rock`.
            found.update(text for text in texts_of(node) if re.search(r"[^\W\d]{2}.*[ !.?]| [^\W\d]{2}", text))
        if isinstance(node, (ast.JoinedStr, ast.BinOp)):
            inner.update(ast.iter_child_nodes(node))
    return found


def texts_of(node: ast.expr) -> list[str]:
    """The templates that an expression may give."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return [node.value]
    if isinstance(node, ast.JoinedStr):
        return ["".join(str(part.value) if isinstance(part, ast.Constant) else HOLE for part in node.values)]
    if isinstance(node, ast.IfExp):
        return texts_of(node.body) + texts_of(node.orelse)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return [left + right for left in texts_of(node.left) for right in texts_of(node.right)]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        return [PERCENT_FIELD.sub(HOLE, text).replace("%%", "%") for text in texts_of(node.left)]
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "format":
        return [FORMAT_FIELD.sub(HOLE, text) for text in texts_of(node.func.value)]
    return [HOLE]
