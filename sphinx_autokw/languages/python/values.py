"""Evaluate the scanner's expressions across files: what does this name stand for?

Every answer is either certain from the code or None.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from ...model.facts import Facts, Symbol
from ...model.kinds import SymbolKind
from ...model.links import Target
from ...paths import ancestors, join
from . import expressions as step
from .lineage import Ancestor, may_define, merge
from .modules import Module, Modules
from .names import names_of


class Value(NamedTuple):
    """What an expression gives, and the definition that its last name refers to."""

    #: module, class, function, instance, super, sequence, mapping, accessor, outside or unknown.
    kind: str
    #: A `Module`, a `Target`, the `Value` inside a container, or a dotted name outside the tree.
    of: Any = None
    named: Target | None = None
    #: For a method, the object that it was taken from.
    receiver: Value | None = None


#: A name that exists, though nothing is known of it.
_UNKNOWN = Value("unknown")
#: Names chained deeper than this stay unlinked.
_MAX_DEPTH = 60
_KEEP_RESULT = {"classmethod", "staticmethod", "abstractmethod", "overload", "override", "final", "cache"}
_KEEP_RESULT |= {"lru_cache", "contextmanager", "asynccontextmanager", "deprecated", "fixture"}
_ITEM_METHODS = {"mapping": ("get", "pop", "setdefault"), "sequence": ("pop", "popleft")}
#: Bases from outside the tree that bring no names of their own to hide those of later bases.
_EMPTY_BASES = {"object", "Generic", "Protocol", "ABC"}
_ENUMS = {"enum.Enum", "enum.IntEnum", "enum.StrEnum", "enum.Flag", "enum.IntFlag"}

F = TypeVar("F", bound=Callable[..., Any])


def _remembered(method: F) -> F:
    """Work each answer out once. A question that leads back to itself has none."""

    @wraps(method)
    def ask(self: Evaluator, *question: Any) -> Any:
        key = method, question
        if key in self.answers:
            return self.answers[key]
        if key in self.open_questions or len(self.open_questions) > _MAX_DEPTH:
            return None
        self.open_questions.add(key)
        answer = self.answers[key] = method(self, *question)
        self.open_questions.remove(key)
        return answer

    return ask  # type: ignore[return-value]


class Evaluator:
    """Answers for one tree."""

    def __init__(self, files: Mapping[str, Facts], modules: Modules) -> None:
        self._files = files
        self._modules = modules
        self.names = {path: names for path, facts in files.items() if (names := names_of(facts))}
        self.symbols: dict[str, dict[str, Symbol]] = {
            path: {symbol.name: symbol for symbol in reversed(files[path].symbols)} for path in self.names
        }
        self.answers: dict[tuple[object, object], Any] = {}
        self.open_questions: set[tuple[object, object]] = set()

    @_remembered
    def evaluate(self, path: str, expression: str) -> Value | None:
        head, _, last = expression.rpartition(" ")
        if not head:
            return self._root(path, expression) if expression else None
        value = self.evaluate(path, head)
        if value is None or value.kind == "unknown":
            return None
        if last == step.CALL:
            return self._call(value)
        if last == step.INSTANCE:
            # An alias of a type holds that type's instance already.
            return Value("instance", value.of) if value.kind == "class" else self._aliased(value)
        if last == step.SUPER:
            return Value("super", value.of) if value.kind == "class" else None
        if last in (step.SEQUENCE, step.MAPPING):
            return Value("sequence" if last == step.SEQUENCE else "mapping", value._replace(named=None))
        if last in (step.ITEM, step.ITERATE, step.ENTER):
            return self._inside(value, last)
        if last[0] == step.SPECIAL:
            return self._special(value, last)
        return self.attribute(value, last)

    def _special(self, value: Value, how: str) -> Value | None:
        names = how[1:].split("/")
        if how == step.RUN:
            names = ["__init__", "__post_init__"] if value.kind == "class" else ["__call__"]
        elif how == step.NEW and value.kind == "class":
            names = ["__new__"]
        elif value.kind != "instance":
            return None
        if value.kind not in ("class", "instance"):
            return None
        return next(filter(None, (self.attribute(value, name) for name in names)), None)

    def _root(self, path: str, expression: str) -> Value | None:
        mark, name = expression[0], expression[1:]
        if mark == step.SYMBOL:
            return self.definition(Target(path, name)) if name in self.symbols[path] else None
        if mark == step.MODULE:
            module = self._modules.find(name, path)
            if module:
                return Value("module", module)
            return None if self._modules.start(name, path)[0] or name[0] == "." else Value("outside", name)
        if mark == step.UNBOUND:
            return self._starred(path, name) or Value("outside", name)
        if mark == step.EITHER:
            options = [self.evaluate(path, option) for option in step.alternatives(expression)]
            first, *others = {option and option._replace(named=None) for option in options}
            return None if others else first
        return self._fixture(path, name) if mark == step.FIXTURE else None

    def definition(self, target: Target) -> Value:
        # A variable whose value depends on itself is still that variable.
        return self._definition(target) or _UNKNOWN._replace(named=target)

    @_remembered
    def _definition(self, target: Target) -> Value:
        symbol = self.symbols[target.path][target.symbol]
        if symbol.kind == SymbolKind.CLASS:
            return Value("class", target, target)
        if symbol.kind in (SymbolKind.FUNCTION, SymbolKind.METHOD) and symbol.label != "property":
            return Value("function", target, target)
        held = self.evaluate(target.path, self.names[target.path].values.get(target.symbol, ""))
        if held and held.kind == "instance" and symbol.parent and self.member(held.of, "__get__"):
            held = None  # A descriptor gives something other than itself.
        return (held or _UNKNOWN)._replace(named=target)

    def _aliased(self, value: Value) -> Value | None:
        is_alias = value.named and self.symbols[value.named.path][value.named.symbol].kind == SymbolKind.TYPE
        return value._replace(named=None) if is_alias else None

    def attribute(self, value: Value, name: str) -> Value | None:
        if value.kind == "module":
            return self._module_attribute(value.of, name)
        if value.kind == "outside":
            return Value("outside", f"{value.of}.{name}")
        if value.kind in ("class", "instance", "super"):
            target = self.member(value.of, name, value.kind == "super")
            if not target:
                return None
            found = self.definition(target)
            if found.kind == "instance" and self._may_be_replaced(target, value):
                return _UNKNOWN._replace(named=target)
            return found._replace(receiver=value) if found.kind == "function" else found
        if name in _ITEM_METHODS.get(value.kind, ()):
            return Value("accessor", value.of)
        if value.kind == "mapping" and name == "values":
            return Value("accessor", Value("sequence", value.of))
        return None

    def _may_be_replaced(self, attribute: Target, owner: Value) -> bool:
        """Enumerations and metaclasses may turn what a class body assigns into something else."""
        symbol = self.symbols[attribute.path][attribute.symbol]
        set_on_self = self._files[attribute.path].text[symbol.offset - 1] == "."
        if set_on_self or not symbol.signature.startswith(" ="):
            return False
        return any(
            ancestor in _ENUMS
            if isinstance(ancestor, str)
            else owner.kind != "class" and ancestor.symbol in self.names[ancestor.path].values
            for ancestor in self._lineage(owner.of) or ()
        )

    def _call(self, value: Value) -> Value | None:
        if value.kind == "class":
            return Value("instance", value.of)
        if value.kind == "accessor":
            return value.of  # type: ignore[no-any-return]
        if value.kind == "instance":
            method = self.attribute(value, "__call__")
            return self._call(method) if method and method.kind == "function" else None
        if value.kind != "function":
            return None
        path, name = value.of.path, value.of.symbol
        result = self.names[path].values.get(name, "")
        if result == step.RECEIVER:
            return Value("instance", value.receiver.of) if value.receiver else None
        if result and self._may_change_result(self.symbols[path][name]):
            return None
        found = self.evaluate(path, result)
        return found and found._replace(named=None)

    def _may_change_result(self, function: Symbol) -> bool:
        undeclared = "->" not in function.signature
        return undeclared and any(name.rpartition(".")[2] not in _KEEP_RESULT for name in function.decorators)

    def _inside(self, value: Value, how: str) -> Value | None:
        """An item of a container, or what `with` gives. A generator under `with` is a context manager."""
        if value.kind == "sequence" or (value.kind == "mapping" and how == step.ITEM):
            return value.of  # type: ignore[no-any-return]
        if value.kind == "class" and how == step.ITEM:
            return value._replace(named=None)
        if value.kind != "instance":
            return None
        special = {step.ITEM: "__getitem__", step.ITERATE: "__iter__", step.ENTER: "__enter__"}[how]
        method = self.attribute(value, special) or self.attribute(value, "__a" + special[2:])
        result = method and self._call(method)
        if result and how == step.ITERATE:
            return result.of if result.kind == "sequence" else None
        return result or None

    def _module_attribute(self, module: Module, name: str) -> Value | None:
        found = self.exported(module.path, name) if module.path in self.names else None
        if found is None or found is _UNKNOWN:
            child = self._modules.child(module, name)
            found = Value("module", child) if child else found
        return found

    @_remembered
    def exported(self, path: str, name: str) -> Value | None:
        """What a module-level name of a file stands for."""
        expression = self.names[path].globals.get(name)
        if expression is None:
            return self._starred(path, name)
        return self.evaluate(path, expression) or _UNKNOWN

    def _starred(self, path: str, name: str) -> Value | None:
        return next((self.exported(source, name) for source in self._star_sources(path, name, {path})), None)

    def _star_sources(self, path: str, name: str, seen: set[str]) -> list[str]:
        """The files that bind a name which this file gets through `import *`, the last import first."""
        sources = []
        for star in reversed(self.names[path].stars):
            module = self._modules.find(star, path)
            if module and module.path in self.names and module.path not in seen:
                seen.add(module.path)
                names = self.names[module.path]
                if name in names.exports if names.exports is not None else not name.startswith("_"):
                    sources += (
                        [module.path]
                        if name in names.globals
                        else self._star_sources(module.path, name, seen)
                    )
        return sources

    def public_names(self, path: str, seen: set[str]) -> list[str]:
        """The names that a file binds, those of its `import *` too."""
        names = list(self.names[path].globals)
        for star in self.names[path].stars:
            module = self._modules.find(star, path)
            if module and module.path in self.names and module.path not in seen:
                seen.add(module.path)
                names += self.public_names(module.path, seen)
        return names

    def _fixture(self, path: str, parameter: str) -> Value | None:
        owner, _, name = parameter.rpartition(".")
        sources = (path, *(join(folder, "conftest.py") for folder in ancestors(path)))
        in_class = self.member(Target(path, owner), name) if owner else None
        for target in filter(None, (in_class, *(Target(source, name) for source in sources))):
            symbol = self.symbols.get(target.path, {}).get(target.symbol)
            if symbol and symbol.label == "fixture":
                return (self._call(Value("function", target)) or _UNKNOWN)._replace(named=target)
        return None

    def bases(self, cls: Target) -> list[Value | None]:
        return [self.evaluate(cls.path, base) for base in self.names[cls.path].bases.get(cls.symbol, ())]

    @_remembered
    def _lineage(self, cls: Target) -> tuple[Ancestor, ...]:
        lineages: list[tuple[Ancestor, ...]] = []
        for base in self.bases(cls):
            unseen = f"base {len(lineages)} of {cls.symbol} in {cls.path}"
            if base and base.kind == "class":
                lineages.append(self._lineage(base.of) or (unseen,))
            elif not base or base.kind != "outside":
                lineages.append((unseen,))
            elif base.of.rpartition(".")[2] not in _EMPTY_BASES:
                lineages.append((base.of,))
        return cls, *merge(lineages)

    def ancestry(self, cls: Target) -> tuple[Target, ...]:
        """The classes of the tree in a class's method resolution order, itself first."""
        return tuple(ancestor for ancestor in self._lineage(cls) or () if isinstance(ancestor, Target))

    def member(self, cls: Target, name: str, skip_own: bool = False) -> Target | None:
        """The definition that a class's attribute comes from."""
        for owner in (self._lineage(cls) or ())[skip_own:]:
            if isinstance(owner, str):
                if may_define(owner, name, skip_own):
                    return None
            elif f"{owner.symbol}.{name}" in self.symbols[owner.path]:
                return Target(owner.path, f"{owner.symbol}.{name}")
        return None
