"""The walk over lists, tuples, sets and dicts that are written out, and over comprehensions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .....model.kinds import KeywordKind
from ... import expressions as step
from ..compounds import Display, Group
from ..keywords import UPPER_KEY
from ..parsing import cst
from ..scopes import Chain, Scope, ScopeKind, extend, string_of
from .expressions import walk_target
from .walker import Walker, visits

#: A longer tuple is taken for a list, whose positions mean nothing.
_MAX_TUPLE = 6


def _items(walker: Walker, elements: Sequence[cst.BaseElement]) -> list[Chain | None]:
    items = []
    for element in elements:
        item = walker.walk(element.value)
        items.append(extend(item, step.ITERATE) if type(element) is cst.StarredElement else item)
    return items


@visits("List", "Set")
def visit_list(walker: Walker, node: cst.List | cst.Set) -> Chain:
    items = _items(walker, node.elements)
    if type(node) is cst.Set:
        # Inside an f-string, the next brace must be the one that ends the field.
        walker.cursor.literal("}")
    return Display(step.SEQUENCE, items), ""


@visits("Tuple")
def visit_tuple(walker: Walker, node: cst.Tuple) -> Chain:
    items = _items(walker, node.elements)
    if 0 < len(items) <= _MAX_TUPLE and cst.StarredElement not in map(type, node.elements):
        return Group(step.TUPLE, items), ""
    return Display(step.SEQUENCE, items), ""


@visits("Dict")
def visit_dict(walker: Walker, node: cst.Dict) -> Chain:
    values = []
    for element in node.elements:
        key = string_of(walker.walk(getattr(element, "key", None)))
        if UPPER_KEY(key):
            walker.found.keywords.append((key, KeywordKind.KEY, walker.cursor.at - 1))
        value = walker.walk(element.value)
        values.append(value if type(element) is cst.DictElement else extend(value, step.ITEM))
    walker.cursor.literal("}")
    return Display(step.MAPPING, values), ""


@visits("ListComp", "GeneratorExp", "SetComp", "DictComp", "StarredDictComp")
def visit_comprehension(walker: Walker, node: Any) -> Chain:
    outer = walker.scope
    scope = Scope(ScopeKind.COMPREHENSION, outer, outer.name)
    with walker.inside(scope):
        item, _, value = [walker.walk(getattr(node, name, None)) for name in ("elt", "key", "value")]
        clause = node.for_in
        while clause:
            walker.branches += 1 + len(clause.ifs)
            walk_target(walker, clause.target)
            with walker.inside(outer if clause is node.for_in else scope):
                items = walker.walk(clause.iter)
            walker.bind_target(clause.target, walker.iterate(items, clause.asynchronous is not None))
            for condition in clause.ifs:
                walker.walk(condition.test)
            clause = clause.inner_for_in
    if hasattr(node, "rbrace"):
        walker.cursor.literal("}")
    if type(node) is cst.DictComp:
        return Display(step.MAPPING, [value]), ""
    return Display(step.SEQUENCE, [item]), ""
