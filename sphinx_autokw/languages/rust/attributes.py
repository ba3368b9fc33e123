"""What the attributes of an item say: conditions, tests and settings."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator

from tree_sitter import Node

from ..syntax.tree import Tree, children

_MAX_ATTRIBUTES = 200
_MAX_CONDITION = 600
_CONDITION_TOKEN = re.compile(r'\w+\s*\(|\w+(?:\s*=\s*"[^"]*")?|\)')
_TEST = re.compile(r"(?:\w+::)*(?:test|rstest|test_case|test_matrix|quickcheck|proptest)(?:\(|$)")
_FEATURE = re.compile(r'feature="(.*)"')
_USUAL_PLATFORM = {
    "unix",
    "debug_assertions",
    'target_family="unix"',
    'target_os="linux"',
    'target_arch="x86_64"',
    'target_env="gnu"',
    'target_endian="little"',
    'target_pointer_width="64"',
}


def attribute_nodes(item: Node) -> list[Node]:
    """The attributes above an item, in text order."""
    found: list[Node] = []
    above = item.prev_sibling
    while above and (above.is_extra or above.type == "attribute_item") and len(found) < _MAX_ATTRIBUTES:
        found += children(above, "attribute")
        above = above.prev_sibling
    return found[::-1]


def attributes_of(tree: Tree, item: Node) -> list[str]:
    """The attributes on an item, each without its brackets."""
    return [tree.text_of(each) for each in attribute_nodes(item)]


def inner_attributes(tree: Tree, holder: Node | None) -> list[str]:
    """The attributes that are written `#![...]` in a file or body."""
    items = children(holder, "inner_attribute_item")
    return [tree.text_of(each) for item in items for each in children(item, "attribute")]


def conditions_in(attributes: Iterable[str]) -> tuple[str, ...]:
    """The `cfg(...)` conditions among attributes."""
    return tuple(each for each in attributes if each.startswith("cfg("))


def is_test_attribute(attribute: str) -> bool:
    """Whether an attribute marks a test."""
    return bool(_TEST.match(attribute))


def is_usual(conditions: Iterable[str]) -> bool:
    """Whether they hold on 64-bit Linux with every feature on. Links prefer such to their twins."""
    return all(_holds(each, _is_usual_option) for each in conditions)


def is_rare(conditions: Iterable[str]) -> bool:
    """Whether they hold neither in the usual build nor in its tests."""
    return not all(
        is_usual([each]) or _holds(each, lambda option: option == "test" or _is_usual_option(option))
        for each in conditions
    )


def _is_usual_option(option: str) -> bool:
    return option in _USUAL_PLATFORM or option.startswith("feature=")


def needs_test(conditions: Iterable[str]) -> bool:
    """Whether they hold only when tests are built."""
    return any(_is_required("test", each) for each in conditions if "test" in each)


def _is_required(option: str, condition: str) -> bool:
    """Whether a condition fails without an option, be the others all on, all off or as usual."""
    trials: tuple[Callable[[str], bool], ...] = (
        lambda other: other != option,
        lambda other: False,
        lambda other: other != option and _is_usual_option(other),
    )
    return option in _tokens(condition) and not any(_holds(condition, trial) for trial in trials)


def features_for(conditions: Iterable[str]) -> Iterator[str]:
    """The Cargo features that make these conditions hold in a test."""
    for condition in conditions:
        named = [each for each in _tokens(condition) if _FEATURE.match(each)]
        for option in named:
            others = {*named, *_USUAL_PLATFORM, "test"} - {option}
            if _holds(condition, others.__contains__) and not _is_first_choice(option, named, condition):
                continue
            yield option.split('"')[1]


def _is_first_choice(option: str, named: list[str], condition: str) -> bool:
    plain = {*_USUAL_PLATFORM, "test"}
    is_enough = _holds(condition, {*plain, option}.__contains__)
    return option == named[0] and is_enough and not _holds(condition, plain.__contains__)


def _tokens(condition: str) -> list[str]:
    return ["".join(each.split()) for each in _CONDITION_TOKEN.findall(condition[:_MAX_CONDITION])]


def _holds(condition: str, is_set: Callable[[str], bool]) -> bool:
    open_groups: list[tuple[str, list[bool]]] = [("all(", [])]
    for token in _tokens(condition):
        if token.endswith("("):
            open_groups.append((token, []))
        elif token != ")":
            open_groups[-1][1].append(is_set(token))
        elif len(open_groups) > 1:
            operator, values = open_groups.pop()
            results = {"any(": any(values), "not(": not all(values)}
            open_groups[-1][1].append(results.get(operator, all(values)))
    return all(open_groups[0][1])
