"""The syntax around a use or a call, for the few files that a change concerns.

These are read with `ast`, which needs no worker and no import time. A file that only a newer Python can
parse gives no tree, and nothing in it is then certain.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Collection, Iterator

from ....model.facts import Facts, Symbol
from ....text.lines import Lines

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = (*_FUNCTIONS, ast.ClassDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_EXPECTS = ("raises", "Raises", "suppress", "xfail")
_VERSION_TESTS = {"version_info", "__version__", "VERSION"}
Named = ast.Name | ast.Attribute | ast.alias
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def parse(text: str) -> ast.Module | None:
    """None where this Python cannot parse it."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def definition_of(facts: Facts, symbol: Symbol) -> Definition | None:
    """One class or function, parsed alone and without its decorators."""
    text = "\n".join(facts.text.split("\n", symbol.end_line)[symbol.line - 1 : symbol.end_line])
    is_indented = text[:1].isspace()
    module = parse(f"if 1:\n{text}" if is_indented else text)
    if not module and symbol.signature:
        module, is_indented = parse(f"def f{symbol.signature}: ..."), False
    first = module.body[0] if module and module.body else None
    if is_indented and isinstance(first, ast.If):
        first = first.body[0]
    return first if isinstance(first, Definition) else None


def last_name(node: ast.AST | None) -> str:
    """`c` for `a.b.c`, `a.b.c(x)` and `a.b.c[x]`."""
    while isinstance(node, (ast.Call, ast.Subscript)):
        node = node.func if isinstance(node, ast.Call) else node.value
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def words_in(node: ast.AST) -> set[str]:
    """The names, attributes and strings of a piece of code."""
    words = (each.value if isinstance(each, ast.Constant) else last_name(each) for each in ast.walk(node))
    return {word for word in words if isinstance(word, str)}


class ParsedFile:
    """A file's tree, with the way up from each node. It has no nodes if the file does not parse."""

    def __init__(self, text: str) -> None:
        self._text, self._lines = text, Lines(text)
        self.module = parse(text)
        #: Only of the nodes that were passed on the way to a line. To walk a whole file is slow.
        self._parents: dict[ast.AST, ast.AST] = {}

    def _on_line(self, line: int) -> Iterator[ast.AST]:
        waiting: list[ast.AST] = [self.module] if self.module else []
        while waiting:
            node = waiting.pop()
            yield node
            for child in ast.iter_child_nodes(node):
                first = next(iter(getattr(child, "decorator_list", ())), child)
                if getattr(first, "lineno", line) <= line <= getattr(child, "end_lineno", line):
                    self._parents[child] = node
                    waiting.append(child)

    def named(self, name: str) -> list[Named]:
        """The variables, attributes and imports of a name."""
        words = re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", self._text) if name in self._text else ()
        return list(filter(None, (self.node_at(word.start(), name) for word in words)))

    def node_at(self, offset: int, name: str) -> Named | None:
        """The variable, attribute or import whose name starts at an offset."""
        line = self._lines.at(offset)
        column = len(self._text[self._lines.start(line) : offset].encode(errors="replace"))
        for node in self._on_line(line):
            if isinstance(node, ast.Attribute):
                if (node.attr, node.end_lineno, node.end_col_offset) == (
                    name,
                    line,
                    column + len(name.encode()),
                ):
                    return node
            elif isinstance(node, (ast.Name, ast.alias)) and (node.lineno, node.col_offset) == (line, column):
                return node
        return None

    def string_at(self, line: int, name: str) -> ast.Constant | None:
        """A string on this line that holds a name."""
        constants = (node for node in self._on_line(line) if isinstance(node, ast.Constant))
        return next((each for each in constants if name in str(each.value)), None)

    def parent(self, node: ast.AST) -> ast.AST | None:
        return self._parents.get(node)

    def _around(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Each enclosing node, after its child on the way."""
        while node in self._parents:
            yield node, self._parents[node]
            node = self._parents[node]

    def is_guarded(self, node: ast.AST, name: str, errors: Collection[str]) -> bool:
        """Whether the code expects one of these errors here, or asks first if the name is there."""
        # A function inside another runs later, perhaps where that one expects the error.
        scopes = [each for _, each in self._around(node) if isinstance(each, _FUNCTIONS)]
        if len(scopes) > 1 and any(_expects(each, errors) for each in ast.walk(scopes[-1])):
            return True
        for inner, outer in self._around(node):
            if isinstance(outer, (ast.Try, ast.TryStar)):
                handles = any(each.type and words_in(each.type) & {*errors} for each in outer.handlers)
                # The handler is the fallback of the body, and may never run.
                if handles and inner not in (*outer.orelse, *outer.finalbody):
                    return True
            elif isinstance(outer, (ast.With, ast.AsyncWith)):
                if any(_expects(item.context_expr, errors) for item in outer.items):
                    return True
            elif isinstance(outer, (ast.If, ast.IfExp, ast.BoolOp)):
                test = outer.values[0] if isinstance(outer, ast.BoolOp) else outer.test
                words = words_in(test)
                if inner is not test and (words & _VERSION_TESTS or {"hasattr", name} <= words):
                    return True
            elif isinstance(outer, Definition):
                if any(
                    last_name(each) in ("xfail", "expectedFailure", "skip") for each in outer.decorator_list
                ):
                    return True
            elif isinstance(outer, ast.Call) and inner is not outer.func and _expects(outer, errors):
                return True
        return False

    def is_local(self, node: ast.AST, name: str) -> bool:
        """Whether a function, class body or comprehension around a node may bind a name."""
        in_function = False
        for _, scope in self._around(node):
            if isinstance(scope, ast.ClassDef) and in_function:
                continue
            if isinstance(scope, (*_SCOPES, *_COMPREHENSIONS)):
                in_function = in_function or not isinstance(scope, (ast.ClassDef, *_COMPREHENSIONS))
                if any(each is not scope and _bound_by(each) == name for each in ast.walk(scope)):
                    return True
        return False

    def writes_globals(self) -> bool:
        """Whether the dictionary of the module's names may be written to, here or by what it is handed to."""
        names = [each for word in ("globals", "locals", "vars") for each in self.named(word)]
        calls = [call for each in names if isinstance(call := self.parent(each), ast.Call) and not call.args]
        waiting: list[ast.AST] = [
            call
            for call in calls
            if last_name(call) == "globals"
            or not any(isinstance(each, _SCOPES) for _, each in self._around(call))
        ]
        for node in waiting:
            user = self.parent(node)
            if isinstance(user, ast.Assign) and isinstance(user.targets[0], ast.Name):
                waiting += [
                    each for each in self.named(user.targets[0].id) if each not in (*waiting, *user.targets)
                ]
            elif not _only_reads(user):
                return True
        return not self.module

    def sets_attribute(self, name: str) -> bool:
        """Whether any code in the file assigns an attribute of this name, by `=` or by `setattr`."""
        if any(
            isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store) for each in self.named(name)
        ):
            return True
        calls = (self.parent(each) for word in ("setattr", "__setattr__") for each in self.named(word))
        return any(call and name in words_in(call) for call in calls)


def _only_reads(user: ast.AST | None) -> bool:
    """Whether the code around a dictionary leaves it as it is."""
    if isinstance(user, ast.Subscript):
        return not isinstance(user.ctx, ast.Store)
    if isinstance(user, (ast.Attribute, ast.Call)):
        return last_name(user) in ("copy", "get", "items", "keys", "values", "dict", "list", "set", "sorted")
    return isinstance(user, (ast.Compare, ast.comprehension, ast.For, ast.Delete))


def _expects(call: ast.AST, errors: Collection[str]) -> bool:
    """Such as `pytest.raises(TypeError)`. Where a variable holds the error, it may be any."""
    if not isinstance(call, ast.Call) or not any(word in last_name(call) for word in _EXPECTS):
        return False
    named = {word for word in words_in(call) if word[:1].isupper() and word.isidentifier()}
    return not named or not named.isdisjoint({*errors, "Exception", "BaseException"})


def _bound_by(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.arg):
        return node.arg
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    # Definitions, handlers, patterns and type parameters.
    name: str | None = getattr(node, "name", None) or getattr(node, "rest", None)
    return name
