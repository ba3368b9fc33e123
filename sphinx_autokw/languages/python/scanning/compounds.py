"""The roots of chains that are made of other chains. Like names, they are resolved after the walk."""

from __future__ import annotations

import re

from msgspec import Struct

from .. import expressions as step
from ..expressions import EMPTY, NONE
from ..libraries import CALLS, key_of
from ..names import is_standard
from .literals import text_of
from .parsing import cst
from .scopes import Chain, Name, Root, any_of, as_declared, expression_of, is_informative, is_vague

#: A longer table of functions is not followed.
_MAX_ITEMS = 200
#: Arguments are left out of a call that would be longer with them.
_MAX_CALL = 240
_FIELDS = re.compile(r"%(?:\(\w+\))?[srd]|\{[^{}]*\}")
_NAME_PATTERN = re.compile(r"[\w.*]{1,100}").fullmatch


class Choice(Struct, eq=False):
    """One of several values, as in `a or b`."""

    options: list[Chain | None]

    def meaning(self) -> tuple[str, bool]:
        return any_of(self.options), False


class Display(Struct, eq=False):
    """A list, set or dict that is written out, or a comprehension."""

    #: `SEQUENCE` or `MAPPING`.
    container: str
    items: list[Chain | None]

    def meaning(self) -> tuple[str, bool]:
        if not self.items:
            return EMPTY, False
        item = any_of(self.items, _MAX_ITEMS)
        if item == EMPTY:
            return item, False
        return (f"{item} {self.container}" if item and item != NONE else ""), False


class Group(Struct, eq=False):
    """A tuple, a generic type or a type variable."""

    mark: str
    parts: list[Chain | None]

    def meaning(self) -> tuple[str, bool]:
        parts = [expression_of(part) for part in self.parts]
        if self.mark != step.TUPLE:
            return (step.group(self.mark, parts) if parts[0] else ""), False
        if not any(map(is_informative, parts)):
            return Display(step.SEQUENCE, self.parts).meaning()
        return step.group(self.mark, (part if is_informative(part) else "" for part in parts)), False


class Cast(Struct, eq=False):
    """A value whose type is declared."""

    declared: Chain | None
    given: Chain | None

    def meaning(self) -> tuple[str, bool]:
        declared = expression_of(self.declared)
        if declared and is_vague(declared):
            return as_declared(declared, expression_of(self.given)), False
        return declared or any_of([self.given, None]), False


class Applied(Struct, eq=False):
    """The result of a call, with the first arguments, on which that of a generic function depends."""

    callee: Chain
    arguments: list[Chain | None]
    _meaning: tuple[str, bool] | None = None

    def meaning(self) -> tuple[str, bool]:
        if self._meaning is None:
            callee = expression_of(self.callee)
            self._meaning = callee and f"{callee} {self._call(callee)}", False
        return self._meaning

    def _call(self, callee: str) -> str:
        name = step.dotted(callee)
        if name and (not is_informative(callee) or is_standard(name)) and key_of(name) not in CALLS:
            return step.CALL
        arguments = [each if is_informative(each) else "" for each in map(expression_of, self.arguments)]
        while arguments and not arguments[-1]:
            arguments.pop()
        call = step.group("", arguments)
        return call if len(callee) + len(call) <= _MAX_CALL else step.CALL


class Text(Struct, eq=False):
    """A string that is put together from fixed and computed parts."""

    node: cst.CSTNode

    def meaning(self) -> tuple[str, bool]:
        pattern = re.sub(r"\*+", "*", _pattern(self.node))
        return (step.PATTERN + pattern if _NAME_PATTERN(pattern) else ""), False


def _pattern(node: cst.CSTNode) -> str:
    if isinstance(node, cst.FormattedString):
        return "".join(getattr(part, "value", "*") for part in node.parts)
    if isinstance(node, cst.BinaryOperation) and isinstance(node.operator, cst.Add):
        return _pattern(node.left) + _pattern(node.right)
    if isinstance(node, cst.BinaryOperation) and isinstance(node.operator, cst.Modulo):
        return _FIELDS.sub("*", text_of(node.left)) or "*"
    if (
        isinstance(node, cst.Call)
        and isinstance(node.func, cst.Attribute)
        and node.func.attr.value == "format"
    ):
        return _FIELDS.sub("*", text_of(node.func.value)) or "*"
    return text_of(node) or "*"


def names_in(name: Chain | None) -> list[str]:
    """The strings that a name may be, with `*` for each part that is computed."""
    expression = expression_of(name).removesuffix(f" {step.SEQUENCE} {step.ITERATE}")
    options = step.alternatives(expression)
    if all(option.startswith((step.STRING, step.PATTERN)) and " " not in option for option in options):
        return [option[1:] for option in options]
    return ["*"]


def namespace_of(root: Root | str, steps: str) -> Chain | None:
    """The object whose attributes a chain holds as a dict, as `globals()` and `cart.__dict__` do."""
    if steps.endswith(" __dict__"):
        return root, steps.removesuffix(" __dict__")
    if type(root) is Name and root.name == "globals" and steps == f" {step.CALL}":
        return step.OWN_MODULE, ""
    return None


class Lookup(Struct, eq=False):
    """What `getattr` finds."""

    owner: Chain | None
    name: Chain | None

    def meaning(self) -> tuple[str, bool]:
        owner = expression_of(self.owner)
        if not is_informative(owner):
            owner = step.ANYTHING
        steps = (name if step.is_attribute(name) else step.PATTERN + name for name in names_in(self.name))
        return any_of([(f"{owner} {how}", "") for how in steps]), False


class Imported(Struct, eq=False):
    """The module that `import_module` gives for a name that is not written in the call."""

    name: Chain | None

    def meaning(self) -> tuple[str, bool]:
        return any_of([(step.MODULE + name, "") for name in names_in(self.name)]), False
