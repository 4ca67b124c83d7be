"""The changes to the solution's code that let it run on lazy values, and let a run be watched."""

from __future__ import annotations

import ast

# Python's own code wants real strings for these, and takes no stand-in.
NEEDS_REAL_ARGUMENTS = (set(dir(str)) - set(dir(list))) | {"count", "index", "ord", "type", "open", "exit"}
# A variable that each function with a loop is given: how many draws were made before it was called.
DRAWS_AT_ENTRY = "referee_draws_at_entry"
COMPARISON_NAMES = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}


def hook(name: str, *arguments: ast.expr) -> ast.Call:
    """A call of one of the functions that `Run` gives the solution."""
    return ast.Call(ast.Name(f"referee_{name}", ast.Load()), list(arguments), [])


def insert_first(body: list[ast.stmt], statement: ast.stmt) -> None:
    """It takes the line of the statement that was first, so that the same variables are live there."""
    for node in ast.walk(statement):
        node.lineno = node.end_lineno = body[0].lineno  # type: ignore[attr-defined]
        node.col_offset = node.end_col_offset = 0  # type: ignore[attr-defined]
    body.insert(0, statement)


def printed_whole(node: ast.expr) -> list[ast.expr]:
    """The parts of an argument of `print` that are sure to be printed as they are."""
    if isinstance(node, ast.JoinedStr):
        return [
            part.value
            for part in node.values
            if isinstance(part, ast.FormattedValue) and not part.format_spec and part.conversion < 0
        ]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return printed_whole(node.left) + printed_whole(node.right)
    return [node]


def is_spaced_list(node: ast.expr) -> bool:
    """Whether it is like `", ".join(hand)`. A search can then refuse each wrong card alone, and not each wrong hand."""
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Attribute):
        return False
    separator = node.func.value
    return node.func.attr == "join" and isinstance(separator, ast.Constant) and " " in str(separator.value)


class Rewrite(ast.NodeTransformer):
    def __init__(self, reports_comparisons: bool) -> None:
        self.reports_comparisons = reports_comparisons
        self.printed_lists: set[ast.expr] = set()

    def visit_Call(self, call: ast.Call) -> ast.AST:
        if getattr(call.func, "id", "") in ("print", "input"):
            self.printed_lists.update(
                part for argument in call.args for part in printed_whole(argument) if is_spaced_list(part)
            )
        self.generic_visit(call)
        name = call.func.attr if isinstance(call.func, ast.Attribute) else getattr(call.func, "id", "")
        if any(isinstance(argument, ast.Starred) for argument in call.args):
            return call
        if name == "join" and len(call.args) == 1:
            call.args = [hook("show_each" if call in self.printed_lists else "force_each", call.args[0])]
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
        insert_first(loop.body, ast.Expr(hook("checkpoint")))
        return loop

    def visit_FunctionDef(self, function: ast.FunctionDef) -> ast.AST:
        has_loop = any(isinstance(node, ast.While) for node in ast.walk(function))
        self.generic_visit(function)
        if has_loop:
            insert_first(function.body, ast.Assign([ast.Name(DRAWS_AT_ENTRY, ast.Store())], hook("draws_so_far")))
        return function

    def visit_ExceptHandler(self, handler: ast.ExceptHandler) -> ast.AST:
        """A bare `except:` must not catch the exception by which a run is stopped."""
        self.generic_visit(handler)
        if handler.type is None or getattr(handler.type, "id", "") == "BaseException":
            handler.type = ast.Tuple([ast.Name(name, ast.Load()) for name in ("Exception", "SystemExit")], ast.Load())
        return handler
