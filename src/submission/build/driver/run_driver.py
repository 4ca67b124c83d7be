"""Runs an instructor's driver, and lets it import a student's script for its definitions alone."""

from __future__ import annotations

import ast
import contextlib
import importlib.abc
import importlib.machinery
import importlib.util
import io
import json
import os
import runpy
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

# A statement that uses one of these is the student's own program, and is not run.
PROGRAM_NAMES = {"input", "stdin", "argv", "main", "exit", "quit", "_exit"}
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


def names_in(node: ast.AST) -> set[str]:
    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
    return names | {part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute)}


def statements_to_run(script: ast.Module) -> list[ast.stmt]:
    """The definitions, and the statements that may set them up without reading any input."""
    uses = {node.name: names_in(node) for node in ast.walk(script) if isinstance(node, ast.FunctionDef)}
    reads_input = set(PROGRAM_NAMES)
    while more := {name for name in uses if name not in reads_input and uses[name] & reads_input}:
        reads_input |= more
    kept: list[ast.stmt] = []
    for statement in script.body:
        if isinstance(statement, DEFINITIONS + IMPORTS) or not names_in(statement) & reads_input:
            kept.append(statement)
    return kept


class StudentLoader(importlib.machinery.SourceFileLoader):
    """Runs a script a statement at a time, with nothing shown and no input."""

    def exec_module(self, module: ModuleType) -> None:
        script = ast.parse(self.get_data(self.path), self.path)
        futures = [node for node in script.body if getattr(node, "module", None) == "__future__"]
        keyboard, sys.stdin = sys.stdin, io.StringIO()
        try:
            with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
                for statement in statements_to_run(script):
                    self.run(ast.Module([*futures, statement], []), module)
        finally:
            sys.stdin = keyboard

    def run(self, piece: ast.Module, module: ModuleType) -> None:
        code = compile(piece, self.path, "exec", dont_inherit=True)
        try:
            exec(code, vars(module))
        except (Exception, SystemExit) as error:
            # A student's trial call may fail, or need a line that was left out. A definition may not.
            if isinstance(piece.body[-1], DEFINITIONS) or isinstance(error, SyntaxError):
                raise


class StudentFinder(importlib.abc.MetaPathFinder):
    def __init__(self, files: set[Path], aliases: dict[str, Path]) -> None:
        self.files = files
        self.aliases = aliases

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        file = self.aliases.get(name)
        if file is None:
            usual = importlib.machinery.PathFinder.find_spec(name, path)
            if usual is None or usual.origin is None or Path(usual.origin) not in self.files:
                return None
            file = Path(usual.origin)
        return importlib.util.spec_from_file_location(name, file, loader=StudentLoader(name, str(file)))


def names_for_chief_file(driver: Path, handouts_name: str | None) -> set[str]:
    """The modules that the driver imports and nobody has: the student's file has another name."""
    imported: set[str] = set()
    for node in ast.walk(ast.parse(driver.read_bytes(), str(driver))):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            imported.add(node.module)
    names = {name for name in imported if "." not in name and importlib.util.find_spec(name) is None}
    # If the handout's name is also a standard module's, that module must not answer for the student.
    if handouts_name and not (driver.parent.parent / handouts_name).exists():
        names.add(Path(handouts_name).stem)
    return names


def quieten_unittest() -> None:
    """Leaves a student's debugging output out of a passing test's report, and puts that report on the screen."""
    import unittest

    unittest.TextTestRunner.buffer = property(lambda _: True, lambda _, value: None)  # type: ignore[assignment]
    sys.stderr = sys.stdout


def show_crash(error: BaseException) -> None:
    """Prints a traceback of only the driver's and the student's lines."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename != __file__ and not is_importing(frame.filename)]
    sys.stdout.flush()
    lines = ["Traceback (most recent call last):\n", *traceback.format_list(own)]
    lines += traceback.format_exception_only(type(error), error)
    sys.stderr.write("".join(lines).replace("/.driver/", "/"))


def is_importing(filename: str) -> bool:
    return filename.startswith("<frozen") or filename in (ast.__file__, runpy.__file__)


def main() -> None:
    folder = Path(__file__).parent
    settings = json.loads(Path(__file__).with_suffix(".json").read_text())
    driver = folder / settings["driver"]
    files = {folder / name for name in settings["student_files"]}
    names = names_for_chief_file(driver, settings["handouts_name"])
    sys.meta_path.insert(0, StudentFinder(files, dict.fromkeys(names, folder / settings["chief_file"])))
    if b"unittest" in driver.read_bytes():
        quieten_unittest()
    status: str | int | None = 0
    try:
        runpy.run_path(str(driver), run_name="__main__")
    except SystemExit as leaving:
        if any(Path(frame.filename) in files for frame in traceback.extract_tb(leaving.__traceback__)):
            raise
        status = leaving.code
    except Exception as error:
        show_crash(error)
        sys.exit(1)
    sys.stdout.flush()
    os.write(1, settings["end_mark"].encode())
    sys.exit(status)


if __name__ == "__main__":
    main()
