"""Which variables still matter at each line, so that runs which differ only in others count as one."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterable

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# Calling these draws nothing and changes nothing.
PURE = (set(dir(builtins)) | set(dir(str)) | {"items", "keys", "values", "get"}) - {"next"}
Names = frozenset[str]


def reads(node: ast.AST | None) -> Names:
    if node is None:
        return frozenset()
    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Store)}
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        names.add(node.target.id)
    return frozenset(names)


def writes(targets: Iterable[ast.AST]) -> Names:
    parts = (part for target in targets for part in ast.walk(target))
    return frozenset(part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store))


def impure_calls(node: ast.AST) -> int:
    calls = [part.func for part in ast.walk(node) if isinstance(part, ast.Call)]
    count = sum(getattr(called, "id", getattr(called, "attr", "")) not in PURE for called in calls)
    is_repeated = any(isinstance(part, COMPREHENSIONS) for part in ast.walk(node))
    return 2 * count if is_repeated else count


class Liveness:
    def __init__(self, module: ast.Module) -> None:
        # For each line, the variables of its scope that may be read before they are next written.
        self.live: dict[int, Names] = {}
        # The lines at which Python holds a value that no variable shows, as in `roll() + roll()`.
        self.opaque: set[int] = set()
        scopes = [node for node in ast.walk(module) if isinstance(node, SCOPES)]
        self.read_by_functions: Names = frozenset().union(*map(free_names, scopes))
        self.block(module.body, frozenset(), frozenset())
        for scope in scopes:
            if isinstance(scope, (ast.FunctionDef, ast.AsyncFunctionDef)):
                self.block(scope.body, frozenset(), frozenset())

    def block(self, statements: list[ast.stmt], after: Names, jumps: Names) -> Names:
        """What is live before `statements`. `jumps` is what is live where a `break` or `continue` leads."""
        for statement in reversed(statements):
            after = self.statement(statement, after, jumps)
        return after

    def statement(self, node: ast.stmt, after: Names, jumps: Names) -> Names:
        if isinstance(node, (ast.While, ast.For)):
            return self.loop(node, after, jumps)
        if isinstance(node, ast.If):
            before = reads(node.test) | self.block(node.body, after, jumps) | self.block(node.orelse, after, jumps)
            return self.note(node.test, before)
        if isinstance(node, (ast.Break, ast.Continue)):
            return self.note(node, jumps)
        if isinstance(node, SCOPES):
            return after
        if hasattr(node, "body") or isinstance(node, ast.Match):
            # Any line of a `try` may be the last, so all that it reads is live throughout.
            throughout = after | jumps | reads(node)
            for inner in ast.walk(node):
                if isinstance(inner, ast.stmt):
                    self.mark(inner, throughout, is_opaque=is_opaque_in_try(inner))
            return throughout
        written = writes(node.targets) if isinstance(node, ast.Assign) else frozenset()
        return self.note(node, (after - written) | reads(node))

    def loop(self, node: ast.While | ast.For, after: Names, jumps: Names) -> Names:
        head = node.test if isinstance(node, ast.While) else node.iter
        # A `for` loop's variable says how far the loop has come, even if nothing reads it.
        kept = reads(head) | writes([node.target]) if isinstance(node, ast.For) else frozenset()
        at_head = reads(head) | kept | self.block(node.orelse, after, jumps)
        while not (more := self.block(node.body, at_head, at_head | after)) <= at_head:
            at_head |= more
        if isinstance(node, ast.For):
            self.mark(node, kept, is_opaque=impure_calls(head) > 0)
        return self.note(head, at_head)

    def note(self, node: ast.stmt | ast.expr, live: Names) -> Names:
        self.mark(node, live, is_opaque=impure_calls(node) > 1)
        return live

    def mark(self, node: ast.stmt | ast.expr, live: Names, is_opaque: bool) -> None:
        for line in range(node.lineno, (node.end_lineno or node.lineno) + 1):
            self.live[line] = self.live.get(line, frozenset()) | live
            if is_opaque:
                self.opaque.add(line)


def is_opaque_in_try(node: ast.stmt) -> bool:
    return isinstance(node, ast.For) or not hasattr(node, "body") and impure_calls(node) > 1


def free_names(scope: ast.AST) -> Names:
    """The names that a function may take from outside itself."""
    shared = {name for node in ast.walk(scope) if isinstance(node, (ast.Global, ast.Nonlocal)) for name in node.names}
    has_inner_scope = any(isinstance(node, SCOPES + COMPREHENSIONS) and node is not scope for node in ast.walk(scope))
    parameters = {node.arg for node in ast.walk(scope) if isinstance(node, ast.arg)}
    own = frozenset() if has_inner_scope else writes([scope]) | parameters
    return (reads(scope) - own) | shared
