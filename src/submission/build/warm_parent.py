"""Starts Python once for a student's program, and forks a copy of itself for each game.

It runs in the program's own sandbox, as `python -c THIS_FILE PROGRAM ARGUMENT...`. Most of a short game's cost is
starting Python, so a forked game is several times cheaper. It must also be the very game that a fresh Python would
play, so a program that could tell the difference is refused, and is then started afresh each time.

`terminal/warm_parent.rs` is the other end of the two pipes. The messages are lines:

    ready                            once, unless the program is refused; this process then just ends
    SEED                             from the grader, for each game
    started
    ended STATUS CPU MEMORY STRAYS   a wait status, microseconds, kilobytes, and 1 if other processes were left
"""

# Each import here is paid for by every program, and is then visible to it. So `_ast` stands in for `ast`.
import _ast
import _signal  # type: ignore[import-not-found]
import gc
import os
import sys

# These modules start no thread, catch no signal, and keep nothing of the process that imported them.
# `random` does keep a state, but seeds itself again after a fork.
SAFE_MODULES = (
    "__future__ collections copy csv dataclasses datetime decimal enum fractions functools itertools json math "
    "operator os random re secrets statistics string sys textwrap time typing"
).split()
# With these a program could see hashes, addresses or its place in the process, which all forks share.
REVEALING_NAMES = "hash id eval exec __import__ modules _getframe fork kill killpg getppid setrecursionlimit".split()
# What can be done with a set without its order showing.
ORDERLESS_FUNCTIONS = "len sorted min max sum bool".split()
ORDERLESS_METHODS = "add remove discard clear update issubset issuperset isdisjoint".split()
SET_METHODS = "union intersection difference symmetric_difference copy".split()
# With these, Python still has work to do as it ends, such as closing a file.
NAMES_THAT_NEED_AN_ENDING = ("open", "fdopen", "__del__")

Parents = dict[_ast.AST, _ast.AST]


def parents_in(trees: list[_ast.AST]) -> Parents:
    """Every node but the roots, with the node that holds it."""
    parents: Parents = {}
    pending = list(trees)
    while pending:
        node = pending.pop()
        for field in node._fields:
            value = getattr(node, field, None)
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, _ast.AST):
                    parents[child] = node
                    pending.append(child)
    return parents


def name_of(node: _ast.AST) -> str:
    """The name of a variable, an attribute or a function that is defined. Other nodes have none."""
    return str(getattr(node, "id", "") or getattr(node, "attr", "") or getattr(node, "name", ""))


def is_read(node: _ast.AST) -> bool:
    """Whether a variable is read here, or imported under another name."""
    return isinstance(getattr(node, "ctx", None), _ast.Load) or bool(getattr(node, "asname", None))


def imported_modules(parents: Parents) -> set[str]:
    modules: set[str] = set()
    for node in parents:
        if isinstance(node, _ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, _ast.ImportFrom):
            modules.add(node.module or ".")
    return modules


def shows_order(a_set: _ast.AST, parents: Parents, followed: set[str]) -> bool:
    """Whether the order of this set could show. `followed` holds the variables that were looked at already."""
    use = parents[a_set]
    if isinstance(use, (_ast.Compare, _ast.If, _ast.While, _ast.UnaryOp)):
        return False
    if isinstance(use, _ast.BinOp) and not isinstance(use.op, _ast.Mod):
        return shows_order(use, parents, followed)
    if isinstance(use, _ast.Call):
        if name_of(use.func) in SET_METHODS:
            return shows_order(use, parents, followed)
        orderless = ORDERLESS_METHODS if isinstance(use.func, _ast.Attribute) else ORDERLESS_FUNCTIONS
        return bool(use.keywords) or name_of(use.func) not in orderless
    if isinstance(use, _ast.Attribute):
        return (
            shows_order(parents[use], parents, followed)
            if use.attr in SET_METHODS
            else use.attr not in ORDERLESS_METHODS
        )
    if isinstance(use, _ast.Assign) and all(isinstance(target, _ast.Name) for target in use.targets):
        names = {name_of(target) for target in use.targets} - followed
        reads = [node for node in parents if name_of(node) in names and is_read(node)]
        return any(shows_order(read, parents, followed | names) for read in reads)
    return True


def may_show_a_sets_order(parents: Parents) -> bool:
    """A fresh Python orders a set of strings anew each time, and some programs shuffle by that. Forks cannot."""
    for node, parent in parents.items():
        makes_a_set = isinstance(node, (_ast.Set, _ast.SetComp))
        if isinstance(node, _ast.Name) and node.id in ("set", "frozenset"):
            if not (isinstance(parent, _ast.Call) and parent.func is node):
                return True
            node, makes_a_set = parent, True
        # `a.keys() & b` is a set too.
        elif isinstance(node, _ast.Call) and name_of(node.func) in ("keys", "items"):
            makes_a_set = isinstance(parent, (_ast.BinOp, _ast.Assign))
        if makes_a_set and shows_order(node, parents, set()):
            return True
    return False


class Program:
    """A student's program, compiled and looked over."""

    def __init__(self, path: str) -> None:
        self.path = path
        folder = os.path.dirname(path)
        self.own_modules = {name.removesuffix(".py") for name in os.listdir(folder)}
        trees = {}
        for name in os.listdir(folder):
            if name.endswith(".py") or name == os.path.basename(path):
                with open(os.path.join(folder, name), "rb") as source:
                    trees[name] = compile(source.read(), name, "exec", _ast.PyCF_ONLY_AST)
        self.own_files = {name.removesuffix(".py") for name in trees}
        with open(path, "rb") as source:
            self.code = compile(source.read(), path, "exec")
        self.parents = parents_in(list(trees.values()))
        self.names = {name_of(node) for node in self.parents}
        self.library_modules = imported_modules(self.parents) - self.own_files

    def can_be_forked(self) -> bool:
        if not hasattr(sys, "stdlib_module_names"):  # Python is older than 3.10.
            return False
        # A student's own `random.py` is what a fresh Python would import.
        hides_a_library = not self.own_modules.isdisjoint(sys.stdlib_module_names)
        return (
            not hides_a_library
            and self.library_modules.issubset(SAFE_MODULES)
            and self.names.isdisjoint(REVEALING_NAMES)
            and not may_show_a_sets_order(self.parents)
        )

    def run(self) -> int:
        """Runs it as `python PROGRAM` would, and gives the exit status."""
        main = type(sys)("__main__")
        vars(main).update(__file__=self.path, __cached__=None, __builtins__=sys.modules["builtins"])
        sys.modules["__main__"] = main
        try:
            exec(self.code, vars(main))
        except SystemExit as request:
            if request.code is None or isinstance(request.code, int):
                return (request.code or 0) & 0xFF
            print(request.code, file=sys.stderr)
            return 1
        except BaseException as error:
            # The first frame is this function's.
            frames = error.__traceback__.tb_next if error.__traceback__ else None
            sys.stdout.flush()
            sys.excepthook(type(error), error.with_traceback(frames), frames)
            return 1
        return 0


def play(program: Program) -> None:
    status = program.run()
    if not program.names.isdisjoint(NAMES_THAT_NEED_AN_ENDING):
        sys.exit(status)
    # Python's own way to end costs more than most games do.
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def wait_for(game: int) -> str:
    _, status, usage = os.wait4(game, 0)
    try:
        os.waitpid(-1, os.WNOHANG)
        has_strays = True
    except ChildProcessError:
        has_strays = False
    cpu = round((usage.ru_utime + usage.ru_stime) * 1e6)
    return f"ended {status} {cpu} {usage.ru_maxrss} {int(has_strays)}\n"


def serve() -> None:
    requests, replies = os.open("requests", os.O_RDONLY), os.open("replies", os.O_WRONLY)
    del sys.argv[0]
    program = Program(sys.argv[0])
    if not program.can_be_forked():
        return
    program.parents.clear()
    sys.path[0] = os.path.dirname(program.path)
    # The clock notes how far Python's own start had taken it, and goes back to there for each seed.
    os.putenv("PLAYGRADE_SEED", "none")
    for module in program.library_modules:
        __import__(module)
    # The grader stops a game with this signal, which it sends to the whole group.
    _signal.signal(_signal.SIGUSR2, _signal.SIG_IGN)
    gc.freeze()
    os.write(replies, b"ready\n")
    while seed := os.read(requests, 64).strip():
        os.putenv("PLAYGRADE_SEED", seed)
        game = os.fork()
        if game == 0:
            os.close(requests)
            os.close(replies)
            _signal.signal(_signal.SIGUSR2, _signal.SIG_DFL)
            play(program)
        os.write(replies, b"started\n")
        os.write(replies, wait_for(game).encode())


if __name__ == "__main__":
    # A game takes this module's place, and Python would then clear its variables.
    this_module = sys.modules[__name__]
    serve()
