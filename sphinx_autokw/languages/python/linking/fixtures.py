"""What runs before and after a test: pytest's fixtures, and the set-up methods of pytest and unittest."""

from __future__ import annotations

from collections.abc import Iterator

from ....model.kinds import SymbolKind
from ....model.links import Target
from ....paths import ancestors, is_under, join, parent
from .. import expressions as step
from ..names import Trait
from .collection import Collection
from .evaluator import Evaluator
from .pytest_settings import PytestConfiguration
from .values import UNKNOWN, Value, ValueKind

_CLASS_SET_UP = ("setUp", "asyncSetUp", "setup_method", "setUpTestData", "setUpClass", "setup_class")
_CLASS_TEAR_DOWN = ("tearDown", "asyncTearDown", "teardown_method", "tearDownClass", "teardown_class")
_MODULE_SET_UP = ("setUpModule", "setup_module")
_MODULE_TEAR_DOWN = ("tearDownModule", "teardown_module")

#: Fixtures by the name that asks for them.
_Provided = dict[str, Target]


class Fixtures:
    """Follows pytest's order: the class, the module, each `conftest.py` above it, and then the plugins."""

    def __init__(
        self, evaluator: Evaluator, collection: Collection, configuration: PytestConfiguration
    ) -> None:
        self._evaluator, self._collection, self._configuration = evaluator, collection, configuration
        self._names, self._ask = evaluator.names, evaluator.memo.ask

    def requested(self, path: str, request: str) -> Value | None:
        """The value of an `expressions.FIXTURE` root."""
        qualified, _, asker = request.partition("/")
        scope, _, name = qualified.rpartition(".")
        asking = Target(path, f"{scope}.{asker}".removeprefix("."))
        is_fixture = asker and Trait.FIXTURE in self._names.declaration(asking).traits
        if asker and not is_fixture and not self._configuration.of_file(path).names_function(asker):
            return None
        for provided in self._visible(path, scope):
            # A fixture that asks for its own name gets the one that it overrides.
            fixture = provided.get(name)
            if fixture and fixture != asking:
                return (self._evaluator.call(Value(ValueKind.FUNCTION, fixture)) or UNKNOWN).under(fixture)
        return None

    def unasked(self, path: str, slot: str) -> Value | None:
        """The value of an `expressions.SET_UP` root."""
        qualified, _, asker = slot.partition("/")
        scope, _, position = qualified.rpartition(".")
        if asker and not self._configuration.of_file(path).names_function(asker):
            return None
        around = self._ask(self._around, path, scope) or []
        return UNKNOWN.under(around[int(position)]) if int(position) < len(around) else None

    def _around(self, path: str, scope: str) -> list[Target]:
        """What runs for each test of a class or a module, the most telling first."""
        if not scope and not self._collection.of_file(path):
            return []
        if scope and not any(name.startswith(scope + ".") for name in self._collection.defined_in(path)):
            return []
        hooks_before = self._hooks(path, scope, _CLASS_SET_UP, "setup_function", _MODULE_SET_UP)
        hooks_after = self._hooks(path, scope, _CLASS_TEAR_DOWN, "teardown_function", _MODULE_TEAR_DOWN)
        visible: _Provided = {}
        automatic = list(self._configuration.of_file(path).usefixtures)
        for provided in self._visible(path, scope):
            visible = provided | visible
            automatic += (
                name
                for name, each in provided.items()
                if Trait.AUTOUSE in self._names.declaration(each).traits
            )
        fixtures = [visible[name] for name in automatic if name in visible]
        return list(dict.fromkeys((*hooks_before, *fixtures, *hooks_after)))

    def _hooks(
        self, path: str, scope: str, of_class: tuple[str, ...], of_function: str, of_module: tuple[str, ...]
    ) -> Iterator[Target]:
        if scope:
            yield from filter(
                None, (self._evaluator.classes.member(Target(path, scope), name) for name in of_class)
            )
        for name in of_module if scope else (of_function, *of_module):
            value = self._evaluator.exported(path, name)
            if value and value.kind is ValueKind.FUNCTION:
                yield value.of

    def _visible(self, path: str, scope: str) -> Iterator[_Provided]:
        """The nearest first."""
        while scope:
            declaration = self._names[path].declarations.get(scope)
            if declaration and declaration.kind is SymbolKind.CLASS:
                yield self._ask(self._of_class, Target(path, scope)) or {}
            scope = scope.rpartition(".")[0]
        for source in self._ask(self._sources, path) or ():
            yield self._ask(self._of_module, source) or {}

    def _sources(self, path: str) -> list[str]:
        modules = self._evaluator.modules
        above = (join(folder, "conftest.py") for folder in ancestors(path))
        sources = list(dict.fromkeys((path, *(each for each in above if each in modules.names))))
        plugins = [(name, path) for name in self._configuration.of_file(path).option("-p")]
        plugins += (
            (entry.value.partition(":")[0], entry.path)
            for entry in modules.packaging.entry_points
            if entry.group == "pytest11" and is_under(path, parent(entry.path))
        )
        plugins += ((name, source) for source in sources for name in self._names[source].header.plugins)
        # A plugin may name further ones, which join the list.
        for name, asker in plugins:
            module = modules.find(name, asker) if name[:1].isidentifier() else None
            if module and module.path and not module.native and module.path not in sources:
                sources.append(module.path)
                plugins += [(further, module.path) for further in self._names[module.path].header.plugins]
        return sources

    def _of_class(self, cls: Target) -> _Provided:
        return self._fixtures_among(self._evaluator.classes.members(cls))

    def _of_module(self, path: str) -> _Provided:
        names = self._names[path]
        starred = self._evaluator.stars.gathered(path)
        functions = {}
        for name in (*starred, *names.globals):
            expression = names.globals.get(name, "")
            if expression.startswith(step.SYMBOL):
                functions[name] = Target(path, expression[1:])
                continue
            value = self._evaluator.exported(path, name)
            if value and value.kind is ValueKind.FUNCTION:
                functions[name] = value.of
        return self._fixtures_among(functions)

    def _fixtures_among(self, definitions: dict[str, Target]) -> _Provided:
        declarations = ((name, each, self._names.declaration(each)) for name, each in definitions.items())
        return {
            declaration.alias or name: each
            for name, each, declaration in declarations
            if Trait.FIXTURE in declaration.traits
        }
