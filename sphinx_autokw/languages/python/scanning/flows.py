"""Where a file passes values on: as arguments, and into attributes and containers."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from ....model.kinds import CODE_KINDS, VALUE_KINDS, SymbolKind
from .. import expressions as step
from ..expressions import EMPTY, NONE
from ..libraries import EVERYDAY_NAMES, REVERSE_RELATIONS
from ..names import CallSite, Flows, Store, is_standard
from .literals import keyword_of, last_name, text_of
from .parsing import cst
from .records import Call, PendingSymbol, WalkResult
from .scopes import Chain, Name, expression_of, is_informative

#: The last step of an expression that takes a value out of a dict.
_LOOK_UP = re.compile(r" (?:\[\d*\]|(?:get|setdefault) \([^ ]*\))$").search
_CONTAINERS = re.compile(r"(?: \[\.\.\]| \{\.\.\})+$")
_CALL = re.compile(r" \([^ ]*\)$")


def fill_local_containers(found: WalkResult) -> None:
    """Tell each function's scope what is put into its lists and dicts, before any name is resolved."""
    for (root, steps), value in found.additions:
        if isinstance(root, Name) and not steps.replace(f" {step.ITEM}", ""):
            scope = root.scope.function_with(root.name)
            if scope:
                nesting = steps.replace(step.ITEM, step.MAPPING)
                scope.contents.setdefault(root.name, []).append(value and (value[0], value[1] + nesting))


def collect_flows(found: WalkResult) -> Flows:
    """What is stored in the file's own variables is added to their values instead."""
    variables = {each.name: each for each in reversed(found.definitions) if each.kind in VALUE_KINDS}
    stores: dict[str, dict[Store, None]] = defaultdict(dict)
    #: What is stored, returned or passed on.
    handed: dict[str, None] = {}
    for target, value in _stores(found):
        handed[value] = None
        if (own := _own_name(target)) in variables:
            variables[own].added.append((value, "") if value else None)
        elif is_informative(value) and target[0] != step.PARAMETER and (name := step.last_name(target)):
            stores[name][Store(target, value)] = None
    calls: dict[str, dict[CallSite, None]] = defaultdict(dict)
    for call in found.passed:
        callee = _callee(call.callee)
        if key := _key(callee):
            site = _site(callee, call)
            calls[key][site] = None
            handed |= dict.fromkeys((*site.positional, *(value for _, value in site.keywords)))
    handed |= dict.fromkeys(expression_of(value) for each in found.definitions for value in each.values)
    code = {each.name for each in found.definitions if each.kind in CODE_KINDS}
    for callee in (each for expression in handed for each in _callables(expression, code)):
        if key := _key(callee):
            # Whoever gets it may call it with anything, so its other callers prove nothing.
            calls[key][CallSite(callee, (), (), True)] = None
    return Flows(
        {key: tuple(sites) for key, sites in calls.items()}, {key: tuple(own) for key, own in stores.items()}
    )


def _own_name(expression: str) -> str:
    """The qualified name that an expression would have as a definition of this file."""
    if not expression.startswith(step.SYMBOL):
        return ""
    return expression[1:].replace(f" {step.INSTANCE} ", ".").replace(" ", ".")


def _callables(expression: str, code: set[str]) -> Iterator[str]:
    """The functions and classes that a value may be or hold. `code` has the names of the file's own."""
    for source in step.sources(_CONTAINERS.sub("", expression)):
        if source.endswith((step.SEQUENCE, step.MAPPING)):
            yield from _callables(source, code)
        elif source.startswith(step.TUPLE) and " " not in source:
            yield from (each for part in step.parts_of(source) for each in _callables(part, code))
        elif source.startswith(step.MODULE) and "(" not in source and step.INSTANCE not in source:
            if not step.last_name(source).isupper():
                yield source
        elif _own_name(source) in code:
            yield source


def _stores(found: WalkResult) -> Iterator[tuple[str, str]]:
    for chain, given in (*found.assignments, *found.additions):
        target = expression_of(chain)
        if not is_informative(target):
            continue
        value = expression_of(given)
        while inner := _LOOK_UP(target):
            target = target[: inner.start()]
            value = f"{value} {step.MAPPING}" if is_informative(value) else value
        yield target, value
    for definition in found.definitions:
        if definition.scope.name and isinstance(definition.node, cst.Call):
            yield from _reverse_relation(definition, definition.node)
        for written, decorator in definition.decorators:
            if written.endswith(".register") and (target := expression_of(decorator)):
                yield target, step.SYMBOL + definition.name


def _reverse_relation(field: PendingSymbol, call: cst.Call) -> Iterator[tuple[str, str]]:
    """The attribute that a model's field gives to the model that it points to."""
    if last_name(call.func) not in REVERSE_RELATIONS or field.kind is not SymbolKind.VARIABLE:
        return
    holder, ending = REVERSE_RELATIONS[last_name(call.func)]
    made = expression_of(field.values[0])
    other = step.parts_of(made.rpartition(" ")[2])[0] if made.endswith(")") else ""
    name = text_of(keyword_of(call, "related_name")) or field.scope.name.lower() + ending
    row = f"{step.SYMBOL}{field.scope.name} {step.INSTANCE}"
    if other and made[0] == step.MODULE and name.isidentifier():
        held = step.group(step.GENERIC, (step.MODULE + holder.key, row)) if holder else row
        yield f"{other} {step.INSTANCE} {name}", held


def _callee(chain: Chain) -> str:
    callee = expression_of(chain)
    if callee or not chain[1]:
        return callee
    name = chain[1].rpartition(" ")[2]
    return f"{step.ANYTHING} {name}" if step.is_attribute(name) and name not in EVERYDAY_NAMES else ""


def _key(callee: str) -> str:
    """The name by which a function finds this call: its own, its class's, or its maker's."""
    if not is_informative(callee) or (callee[0] == step.MODULE and is_standard(callee[1:].partition(" ")[0])):
        return ""
    named = _CALL.sub("", callee).removesuffix(f" {step.ITEM}")
    if named[0] == step.GENERIC and named.endswith(f") {step.CLASS}") and named.count(" ") == 1:
        named = step.parts_of(named.partition(" ")[0])[0]
    if named.endswith((" __init__", " __new__")):
        named = named.rpartition(" ")[0].removesuffix(f" {step.SUPER}")
    name = step.last_name(named)
    if name in EVERYDAY_NAMES and callee[0] == step.PARAMETER:
        return ""
    # Tests make thousands of these calls, and nothing is learnt from them.
    return "" if name.startswith("assert") else name


def _site(callee: str, call: Call) -> CallSite:
    keywords = tuple((name, _argument(value)) for name, value in call.keywords.items())
    return CallSite(callee, tuple(map(_argument, call.positional)), keywords, call.unpacks)


def _argument(chain: Chain | None) -> str:
    expression = expression_of(chain)
    if expression in (NONE, EMPTY):
        return NONE
    return expression if is_informative(expression) else ""
