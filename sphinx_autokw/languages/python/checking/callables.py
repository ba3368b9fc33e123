"""The signatures with which a function, a method or a class is called."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from typing import NamedTuple

from ....model.facts import Facts, Symbol
from ....model.kinds import FUNCTION_KINDS
from ....model.links import Target
from ..linking.evaluator import Evaluator
from ..names import Trait
from .signatures import Field, Signature, fields_of, signature_of, signature_of_fields
from .source import definition_of

_KEEP_SIGNATURE = {
    *("staticmethod", "classmethod", "abstractmethod", "overload", "override", "final", "no_type_check"),
    *("cache", "lru_cache", "contextmanager", "asynccontextmanager", "deprecated", "total_ordering"),
    *("dataclass", "runtime_checkable"),
}
_CLASS_METHODS = ("__init_subclass__", "__class_getitem__")
_NAMED_TUPLES = ("typing.NamedTuple", "typing_extensions.NamedTuple")


class Callee(NamedTuple):
    """What a call runs. A call fits if it fits any of its signatures."""

    target: Target
    signatures: list[Signature]
    doubt: str = ""


class Callables:
    """Each answer is None where the signature is not known."""

    def __init__(self, evaluator: Evaluator, files: Mapping[str, Facts]) -> None:
        self._evaluator, self._files = evaluator, files

    def symbols(self, target: Target) -> list[Symbol]:
        return [each for each in self._files[target.path].symbols if each.name == target.symbol]

    def function(self, target: Target, *, on_instance: bool) -> Callee | None:
        """`on_instance` says that a method is taken from an object, and not from its class."""
        symbols, facts = self.symbols(target), self._files[target.path]
        symbols = [each for each in symbols if not each.declaration] or symbols
        signatures = []
        for symbol in symbols:
            is_function = symbol.kind in FUNCTION_KINDS and symbol.label not in ("property", "fixture")
            node = definition_of(facts, symbol) if is_function and facts.language == "python" else None
            if node is None or isinstance(node, ast.ClassDef):
                return None
            is_bound = symbol.label == "class method" or symbol.short_name in _CLASS_METHODS
            if on_instance and symbol.label != "static method" and symbol.short_name != "__new__":
                is_bound = True
            signatures.append(signature_of(node.args).bound() if is_bound else signature_of(node.args))
        doubt = (
            "a stub may be stricter than the code"
            if target.path.endswith(".pyi")
            else _decorator_doubt(symbols)
        )
        return Callee(target, signatures, doubt) if signatures else None

    def constructor(self, cls: Target) -> Callee | None:
        lineage, names = self._evaluator.classes.lineage(cls), self._evaluator.names
        inside = [each for each in lineage if isinstance(each, Target)]
        doubt = _decorator_doubt([symbol for each in inside for symbol in self.symbols(each)])
        if any(names.declaration(each).value for each in inside):
            doubt = "its metaclass may change what it takes"
        if any(f"{each.symbol}.__new__" in names[each.path].declarations for each in inside):
            doubt = "its `__new__` may change what it takes"
        for owner in lineage:
            if isinstance(owner, str):
                return None
            if f"{owner.symbol}.__init__" in names[owner.path].declarations:
                found = self.function(Target(owner.path, f"{owner.symbol}.__init__"), on_instance=True)
                return found and found._replace(doubt=found.doubt or doubt)
            if Trait.GENERATED_INIT in names.declaration(owner).traits or self._is_named_tuple(owner):
                signature = self._generated(owner)
                return None if signature is None else Callee(owner, [signature], doubt)
        return Callee(cls, [Signature()], doubt)

    def _is_named_tuple(self, cls: Target) -> bool:
        return any(base and base.of in _NAMED_TUPLES for base in self._evaluator.classes.bases(cls))

    def _generated(self, cls: Target) -> Signature | None:
        """Only of the standard library's data classes and named tuples. Others have rules of their own."""
        fields: dict[str, Field] = {}
        for owner in reversed(self._evaluator.classes.lineage(cls)):
            if isinstance(owner, str):
                if owner in _NAMED_TUPLES or owner in ("Exception", "dict"):
                    continue
                return None
            facts, symbol = self._files[owner.path], self.symbols(owner)[0]
            if not symbol.decorators and not self._is_named_tuple(owner):
                continue
            node = definition_of(facts, symbol)
            is_standard = {*symbol.decorators} <= {
                "dataclass",
                "dataclasses.dataclass",
                "final",
                "typing.final",
            }
            if not isinstance(node, ast.ClassDef) or not is_standard or "pydantic" in facts.text:
                return None
            head = (
                facts.text[facts.text.rfind("@", 0, symbol.offset) : symbol.offset]
                if symbol.decorators
                else ""
            )
            own = fields_of(node, is_keyword_only=bool(re.search(r"kw_only\s*=\s*True", head)))
            for name, field in own:
                # A field that is declared again keeps the default that its class inherits.
                has_default = field.has_default or self._inherits_default(owner, name)
                fields[name] = field._replace(has_default=has_default)
        return signature_of_fields(fields)

    def _inherits_default(self, cls: Target, name: str) -> bool:
        above = (
            Target(each.path, f"{each.symbol}.{name}") for each in self._evaluator.classes.ancestry(cls)[1:]
        )
        return any("=" in symbol.signature for each in above for symbol in self.symbols(each))


def _decorator_doubt(symbols: list[Symbol]) -> str:
    written = (decorator for symbol in symbols for decorator in symbol.decorators)
    unknown = next((each for each in written if each.rpartition(".")[2] not in _KEEP_SIGNATURE), "")
    return unknown and f"`@{unknown}` may change what it takes"
