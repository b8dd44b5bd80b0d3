"""An IPython extension for the kernel that runs a submission. `kernel.py` calls it between cells.

The instance is what the set-up cells assign, such as a question's numbers. A copy is kept here, so that the
tests see it as it was given, whatever a student's code does to it.
"""

import ast
import copy
import sys
import traceback
from contextlib import suppress
from importlib.util import find_spec
from types import FunctionType, ModuleType
from typing import Any

# An expression for this module that no name of the student's can shadow.
MODULE = f"__import__('sys').modules[{__name__!r}]"
_SKIPPED = "No module named {!r} where this was marked, so that line was skipped."
_shell: Any = None
_last_run: Any = None
_instance: dict[str, Any] = {}
_shown: dict[str, tuple[Any, str]] = {}  # the notebook's own objects, each with its repr as it was given


def report_missing_module() -> None:
    print(_SKIPPED.format(getattr(sys.exception(), "name", None)))


class _SkipMissingModules(ast.NodeTransformer):
    """A module that the student has and we lack costs only the lines that use it."""

    def visit_Module(self, module: ast.Module) -> ast.Module:
        module.body = [guarded for statement in module.body for guarded in self._guarded(statement)]
        return module

    def _guarded(self, statement: ast.stmt) -> list[ast.stmt]:
        if isinstance(statement, ast.Import):
            imports: list[ast.stmt] = [ast.Import([alias]) for alias in statement.names]
        elif (isinstance(statement, ast.ImportFrom) and statement.module != "__future__") or (
            isinstance(statement, ast.Expr) and "_magic('load_ext'" in ast.unparse(statement)
        ):
            imports = [statement]
        else:
            return [statement]
        handler = f"except ModuleNotFoundError: {MODULE}.report_missing_module()"
        return [ast.parse(f"try: {ast.unparse(each)}\n{handler}").body[0] for each in imports]


def _keep_inline_figures(line: str) -> None:
    if line.strip() in ("widget", "ipympl") and not find_spec("ipympl"):
        print(_SKIPPED.format("ipympl"))


def _is_data(name: str, value: Any) -> bool:
    """Whether this is a constant or a container. Other objects, such as counters, are meant to change."""
    return name.isupper() or hasattr(value, "__setitem__")


def _copied(name: str, value: Any) -> Any:
    with suppress(Exception):
        return copy.deepcopy(value) if _is_data(name, value) else value
    return value


def remember(names: list[str]) -> None:
    """Keep a copy of the values that a set-up cell has just given to these names."""
    given = {name: _shell.user_ns[name] for name in names if name in _shell.user_ns}
    _instance.update({name: _copied(name, value) for name, value in given.items()})
    _shown.update({name: (value, repr(value)) for name, value in given.items() if _is_data(name, value)})


def run_apart(sources: list[str]) -> None:
    """Run a whole sheet's cells at once, with names of their own."""
    names = {"__name__": "__main__"}
    for source in sources:
        exec(_shell.transform_cell(source), names)


def _changed() -> list[str]:
    """The set-up's names whose values have changed.

    A name in lower case may just have been used again, so it counts only if its object was altered.
    """
    changed = []
    for name, (value, shown) in _shown.items():
        with suppress(Exception):
            if repr(_shell.user_ns[name] if name.isupper() else value) != shown:
                changed.append(name)
    return changed


def instance() -> dict[str, Any]:
    """What the set-up cells gave, as they left it."""
    given = {name: _copied(name, value) for name, value in _instance.items()}
    if not _changed():
        return given
    scope = _shell.user_ns | given
    for name, value in given.items():
        # A given function would read the altered instance from the notebook's names.
        if isinstance(value, FunctionType) and value.__globals__ is _shell.user_ns:
            copied = FunctionType(value.__code__, scope, name, value.__defaults__, value.__closure__)
            copied.__kwdefaults__ = value.__kwdefaults__
            given[name] = scope[name] = copied
    return given


def before_test(restore: bool) -> list[str]:
    """Return the set-up's names that the student has changed, and put them back if `restore` is true."""
    # A value shown by a test is taken for a sign of a faulty test, so a student's setting must not show any.
    _shell.ast_node_interactivity = "last_expr"
    changed = _changed()
    if restore:
        _shell.user_ns.update({name: _copied(name, _instance[name]) for name in changed})
        remember(changed)
    return changed


def _note_run(result: Any) -> None:
    global _last_run
    _last_run = result


def _data_read_by(code: ast.AST) -> dict[str, str]:
    """The notebook's variables that this code reads, as text. Functions and modules are left out."""
    names = _shell.user_ns
    mentioned = [node for node in ast.walk(code) if isinstance(node, ast.Name)]
    own = {node.id for node in mentioned if isinstance(node.ctx, ast.Store)}
    values = {node.id: names[node.id] for node in mentioned if node.id in names and node.id not in own}
    return {
        name: str(value)[:400]
        for name, value in values.items()
        if not callable(value) and type(value) is not ModuleType
    }


def failed_line() -> tuple[str, dict[str, str]]:
    """The code at which the last cell stopped, and the values of the variables in it."""
    source = _shell.transform_cell(_last_run.info.raw_cell)
    frames = traceback.walk_tb(_last_run.error_in_exec.__traceback__)
    line = next(line for frame, line in frames if frame.f_globals is _shell.user_ns)
    statements: list[Any] = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    innermost = [node for node in statements if node.lineno <= line <= node.end_lineno][-1]
    code = innermost.test if isinstance(innermost, ast.Assert) else innermost
    return ast.get_source_segment(source, code) or "", _data_read_by(code)


def load_ipython_extension(shell: Any) -> None:
    global _shell
    _shell = shell
    # exit() would end the kernel only after its own cell, and the next cell would get the blame.
    shell.ask_exit = lambda: None
    shell.events.register("post_run_cell", _note_run)
    shell.ast_transformers.append(_SkipMissingModules())
    shell.register_magic_function(_keep_inline_figures, magic_name="matplotlib")
    for installer in ("pip", "conda", "mamba", "micromamba", "uv"):
        shell.register_magic_function(lambda line: None, magic_name=installer)
