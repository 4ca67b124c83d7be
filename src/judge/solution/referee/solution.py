"""The instructor's solution, compiled for the referee."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from types import CodeType

from .liveness import Liveness
from .rewrite import Rewrite
from .templates import Templates

# A place in the solution is one number: its file's index times this, plus its line.
LINES_IN_A_FILE = 1_000_000


@dataclass
class Module:
    file: str
    source: str
    first_place: int
    tree: ast.Module
    plain: CodeType
    # The same, reporting each comparison that it makes.
    reporting: CodeType
    liveness: Liveness


class Solution:
    def __init__(self, files: dict[str, str], main_file: str, arguments: list[str]) -> None:
        self.by_file = {
            file: compiled(file, source, index * LINES_IN_A_FILE) for index, (file, source) in enumerate(files.items())
        }
        self.by_name = {file.rpartition("/")[2].removesuffix(".py"): module for file, module in self.by_file.items()}
        self.main = self.by_file[main_file]
        self.arguments = [main_file, *arguments]
        self.templates = Templates([module.tree for module in self.by_file.values()])
        # All the work that runs have done. Budgets count this, and not time, so that a mark never depends on the machine.
        self.steps = 0

    def describe(self, place: int) -> str:
        """`solution.py, line 7`"""
        index, line = divmod(place, LINES_IN_A_FILE)
        return f"{list(self.by_file)[index]}, line {line}"

    def code_at(self, place: int) -> str:
        index, line = divmod(place, LINES_IN_A_FILE)
        return list(self.by_file.values())[index].source.split("\n")[line - 1].strip()

    def prints(self) -> list[range]:
        """The places that each call of `print` spans."""
        spans = []
        for module in self.by_file.values():
            for node in ast.walk(module.tree):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print":
                    last_line = node.end_lineno or node.lineno
                    spans.append(range(module.first_place + node.lineno, module.first_place + last_line + 1))
        return sorted(spans, key=lambda span: span.start)


def compiled(file: str, source: str, first_place: int) -> Module:
    def code(reports_comparisons: bool) -> CodeType:
        rewritten = Rewrite(reports_comparisons).visit(ast.parse(source, file))
        return compile(ast.fix_missing_locations(rewritten), file, "exec", dont_inherit=True)

    tree = ast.parse(source, file)
    return Module(file, source, first_place, tree, code(False), code(True), Liveness(tree))
