"""Whether a module or a class is sure to lack a name that the linker did not find in it."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Callable, Iterator
from importlib import import_module

from ....model.links import Target
from ...checking import LinkedTree, Missing
from ..linking.evaluator import Evaluator
from ..linking.modules import Module
from ..linking.values import Value, ValueKind
from .source import ParsedFile, definition_of, last_name, words_in

_RUNS_CODE = re.compile(r"\bexec\(|sys\.modules\[__name__\]").search
_NAMESPACE = re.compile(r"\b(?:globals|locals|vars)\(\)").search
_WRITES_MEMBERS = re.compile(
    r"\bsetattr\((?:self|cls)\b|\b__dict__(?:\.update\(|(?:\[[^\n]*\])? *=[^=])"
).search
#: The modules of the standard library whose classes we look at. Importing some others has effects.
_INSPECTED = {
    *("abc", "argparse", "ast", "collections", "collections.abc", "contextlib", "enum", "http.client"),
    *("http.server", "io", "json", "logging", "pathlib", "threading", "typing", "unittest"),
}
_ADD_NO_MEMBERS = {
    *("dataclass", "dataclass_transform", "final", "runtime_checkable", "total_ordering", "unique"),
    *("define", "frozen", "s"),
}


class Absence:
    """Each answer is None where the name is, or may well be, there."""

    def __init__(self, evaluator: Evaluator, tree: LinkedTree, parsed: Callable[[str], ParsedFile]) -> None:
        self._evaluator, self._tree, self._parsed = evaluator, tree, parsed
        self._files = tree.files

    def in_value(self, holder: Value, name: str) -> Missing | None:
        """For an attribute that the linker did not find."""
        if holder.kind is ValueKind.MODULE:
            return self.in_module(holder.of, name)
        if holder.kind in (ValueKind.CLASS, ValueKind.INSTANCE, ValueKind.SUPER):
            return self._in_class(holder.of, name, skip_own=holder.kind is ValueKind.SUPER)
        return None

    def in_module(self, module: Module, name: str) -> Missing | None:
        doubts = list(self._module_doubts(module.path, name, set())) if module.path else []
        if None in doubts or (name.startswith("__") and name.endswith("__") and name != "__version__"):
            return None
        holder = Target(module.path) if module.path else None
        return Missing(name, holder=holder, doubt=next(filter(None, doubts), ""))

    def _module_doubts(self, path: str, name: str, seen: set[str]) -> Iterator[str | None]:
        names, facts = self._evaluator.names[path], self._files[path]
        if facts.problem or facts.gap or facts.language != "python":
            yield None
            return
        if _RUNS_CODE(facts.text) or (_NAMESPACE(facts.text) and self._parsed(path).writes_globals()):
            yield f"{path} makes names as it runs"
        if "__getattr__" in names.globals:
            yield from self._hook_doubts(Target(path, "__getattr__"), name)
        seen.add(path)
        for star in names.header.stars:
            source = self._evaluator.modules.find(star, path)
            if not source or not source.path or source.native:
                yield f"{path} takes all from {star}"
            elif source.path not in seen and self._evaluator.names[source.path].header.exports is None:
                yield from self._module_doubts(source.path, name, seen)
                if name in self._evaluator.names[source.path].globals:
                    yield f"{source.path} computes its `__all__`"

    def _hook_doubts(self, hook: Target, name: str) -> Iterator[str | None]:
        """A `__getattr__` that only compares its argument with strings gives just those names."""
        facts = self._files[hook.path]
        symbol = next((each for each in facts.symbols if each.name == hook.symbol), None)
        node = symbol and definition_of(facts, symbol)
        if isinstance(node, ast.FunctionDef) and _only_compares(node):
            if name in words_in(node):
                yield None
        elif re.search(rf"""["']{re.escape(name)}["']""", facts.text):
            yield None
        else:
            yield f"`{hook.symbol}` may give it"

    def _in_class(self, cls: Target, name: str, *, skip_own: bool) -> Missing | None:
        # The object may be of any subclass, and have what that class's other bases bring.
        family = [cls, *self._tree.heirs(cls)]
        ancestors = dict.fromkeys(each for one in family for each in self._evaluator.classes.lineage(one))
        own = self._evaluator.classes.lineage(cls)
        doubts: list[str | None] = []
        for each in ancestors:
            if isinstance(each, str):
                doubts += _outside_doubts(each, name)
            elif f"{each.symbol}.{name}" not in self._evaluator.names[each.path].declarations:
                doubts += self._class_doubts(each, name)
            elif not (skip_own and cls in self._evaluator.classes.lineage(each)):
                doubts.append(None if each in own else f"only `{each.symbol}` has it now")
        if None in doubts or hasattr(type, name):
            return None
        return Missing(name, holder=cls, doubt=next(filter(None, doubts), ""))

    def _class_doubts(self, cls: Target, name: str) -> Iterator[str | None]:
        facts, declarations = self._files[cls.path], self._evaluator.names[cls.path].declarations
        symbol = next((each for each in facts.symbols if each.name == cls.symbol), None)
        node = symbol and definition_of(facts, symbol)
        if not symbol or not node:
            yield f"`{cls.symbol}` could not be read"
            return
        if any(_declares(statement, name) for statement in node.body):
            yield None
        if self._parsed(cls.path).sets_attribute(name):
            yield None if _sets_own(node, name) else f"{cls.path} assigns an attribute of that name"
        for hook in ("__getattr__", "__getattribute__"):
            if f"{cls.symbol}.{hook}" in declarations:
                yield from self._hook_doubts(Target(cls.path, f"{cls.symbol}.{hook}"), name)
        if declarations[cls.symbol].value:
            yield f"`{cls.symbol}` has a metaclass"
        for decorator in symbol.decorators:
            if decorator.rpartition(".")[2] not in _ADD_NO_MEMBERS:
                yield f"`@{decorator}` may add it"
        if _WRITES_MEMBERS(ast.unparse(node)) or f"setattr({symbol.short_name}," in facts.text:
            yield f"`{cls.symbol}` sets attributes by computed names"


def _outside_doubts(base: str, name: str) -> list[str | None]:
    module, _, short_name = base.rpartition(".")
    home = import_module(module) if module in _INSPECTED else None if module else builtins
    known = getattr(home, short_name, None)
    if known is None:
        return [f"it may be inherited from {'an unknown base' if ' ' in base else f'`{base}`'}"]
    if hasattr(known, name):
        return [None]
    # What an instance is given when it is made, the class does not show.
    initialiser = getattr(getattr(known, "__init__", None), "__code__", None)
    return [None] if initialiser and name in initialiser.co_names else []


def _declares(statement: ast.stmt, name: str) -> bool:
    """Whether a statement of a class body gives a member that is no symbol: a slot or an import."""
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        return any(name == (each.asname or each.name) for each in statement.names)
    return not isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef)) and (
        {"__slots__", name} <= words_in(statement)
    )


def _sets_own(cls: ast.AST, name: str) -> bool:
    stores = (
        each for each in ast.walk(cls) if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store)
    )
    return any(each.attr == name and last_name(each.value) in ("self", "cls") for each in stores)


def _only_compares(hook: ast.FunctionDef) -> bool:
    parameter = hook.args.args[-1].arg if hook.args.args else ""
    harmless: set[ast.AST] = set()
    for node in ast.walk(hook):
        is_literal_test = isinstance(node, ast.Compare) and not any(
            isinstance(part, (ast.Name, ast.Attribute))
            for side in node.comparators
            for part in ast.walk(side)
        )
        if is_literal_test or isinstance(node, ast.Raise) or last_name(node) == "warn":
            harmless.update(ast.walk(node))
    uses = [node for node in ast.walk(hook) if isinstance(node, ast.Name) and node.id == parameter]
    return bool(uses) and harmless.issuperset(uses)
