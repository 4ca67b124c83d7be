"""The changes to the solution's code that let it run on lazy values, and let a run be watched."""

from __future__ import annotations

import ast

# Python's own code wants real strings for these, and takes no stand-in.
NEEDS_REAL_ARGUMENTS = (set(dir(str)) - set(dir(list))) | {"count", "index", "ord", "type", "open", "exit"}
COMPARISON_NAMES = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}


def hook(name: str, *arguments: ast.expr) -> ast.Call:
    """A call of one of the functions that `Run` gives the solution."""
    return ast.Call(ast.Name(f"referee_{name}", ast.Load()), list(arguments), [])


class Rewrite(ast.NodeTransformer):
    def __init__(self, reports_comparisons: bool) -> None:
        self.reports_comparisons = reports_comparisons

    def visit_Call(self, call: ast.Call) -> ast.AST:
        self.generic_visit(call)
        name = call.func.attr if isinstance(call.func, ast.Attribute) else getattr(call.func, "id", "")
        if any(isinstance(argument, ast.Starred) for argument in call.args):
            return call
        if name == "join" and len(call.args) == 1:
            call.args = [hook("force_each", call.args[0])]
        elif name in NEEDS_REAL_ARGUMENTS:
            call.args = [hook("force", argument) for argument in call.args]
        return call

    def visit_Compare(self, compare: ast.Compare) -> ast.AST:
        self.generic_visit(compare)
        if isinstance(compare.ops[0], (ast.In, ast.NotIn, ast.Is, ast.IsNot)):
            compare.left = hook("force", compare.left)
        elif self.reports_comparisons and all(type(op) in COMPARISON_NAMES for op in compare.ops):
            return ast.copy_location(self.reported(compare), compare)
        return compare

    def reported(self, compare: ast.Compare) -> ast.expr:
        """`a < b <= c` becomes `compare(a, b) and compare(b, c)`, if `b` is plain enough to read twice."""
        operands = [compare.left, *compare.comparators]
        if not all(isinstance(middle, (ast.Name, ast.Constant)) for middle in operands[1:-1]):
            return compare
        calls: list[ast.expr] = []
        for op, left, right in zip(compare.ops, operands, operands[1:]):
            where = ast.Constant(f"{compare.lineno}:{compare.col_offset}:{len(calls)}")
            calls.append(hook("compare", where, ast.Constant(COMPARISON_NAMES[type(op)]), left, right))
        return calls[0] if len(calls) == 1 else ast.BoolOp(ast.And(), calls)

    def visit_While(self, loop: ast.While) -> ast.AST:
        self.generic_visit(loop)
        checkpoint = ast.Expr(hook("checkpoint"))
        for node in ast.walk(checkpoint):
            node.lineno = node.end_lineno = loop.body[0].lineno  # type: ignore[attr-defined]
            node.col_offset = node.end_col_offset = 0  # type: ignore[attr-defined]
        loop.body.insert(0, checkpoint)
        return loop

    def visit_ExceptHandler(self, handler: ast.ExceptHandler) -> ast.AST:
        """A bare `except:` must not catch the exception by which a run is stopped."""
        self.generic_visit(handler)
        if handler.type is None or getattr(handler.type, "id", "") == "BaseException":
            handler.type = ast.Tuple([ast.Name(name, ast.Load()) for name in ("Exception", "SystemExit")], ast.Load())
        return handler
