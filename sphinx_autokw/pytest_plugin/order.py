"""Puts pytest's items in the order of their ranks, as far as their fixtures allow."""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Hashable, Sequence

import pytest

#: Such a test needs those before it in its module.
_ORDER_MARKS = ("order", "run", "dependency", "incremental")
#: pytest-django runs these last, as they empty the database.
_FLUSHING_FIXTURES = ("transactional_db", "live_server")


def in_order(items: Sequence[pytest.Item], rank_of: Callable[[pytest.Item], float]) -> list[pytest.Item]:
    """Items that share a costly fixture stay together, and go where the best of them would."""
    fixed = {item.path for item in items if any(map(item.get_closest_marker, _ORDER_MARKS))}
    whole_modules = fixed | {item.path for item in items if _scopes(item).keys() & {"module", "package"}}
    whole_classes = {item.parent for item in items if "class" in _scopes(item)}
    best: dict[tuple[Hashable, ...], tuple[float, int]] = {}
    groups = {}
    for position, item in enumerate(items):
        values = _scopes(item)
        levels = (
            (values.get("session", ()), values.get("package", ())),
            item.path if item.path in whole_modules else _class_or_item(item, whole_classes),
            values.get("module", ()),
            _class_or_item(item, whole_classes),
            values.get("class", ()),
            item,
        )
        groups[item] = [levels[:depth] for depth in range(1, len(levels) + 1)]
        rank = rank_of(item)
        for depth, group in enumerate(groups[item]):
            own = math.inf if depth > 1 and item.path in fixed else rank, position
            best[group] = min(best.get(group, own), own)
    return sorted(items, key=lambda item: (_flushes_database(item), [best[group] for group in groups[item]]))


def _class_or_item(item: pytest.Item, whole_classes: Container[object]) -> Hashable:
    return item.parent if isinstance(item.parent, pytest.Class) and item.parent in whole_classes else item


def _scopes(item: pytest.Item) -> dict[str, tuple[tuple[str, int], ...]]:
    """By the scope of each of its fixtures: which of their parameters it has. The API is private."""
    definitions = getattr(getattr(item, "_fixtureinfo", None), "name2fixturedefs", {})
    indices = getattr(getattr(item, "callspec", None), "indices", {})
    found: dict[str, tuple[tuple[str, int], ...]] = {}
    for name, overrides in definitions.items():
        own = ((name, indices[name]),) if name in indices else ()
        found[overrides[-1].scope] = found.get(overrides[-1].scope, ()) + own
    return found


def _flushes_database(item: pytest.Item) -> bool:
    mark = item.get_closest_marker("django_db")
    bases = {
        base.__name__
        for base in (getattr(item, "cls", None) or object).__mro__
        if "django" in base.__module__
    }
    return (
        bool(mark and (mark.kwargs.get("transaction") or any(mark.args[:1])))
        or any(name in getattr(item, "fixturenames", ()) for name in _FLUSHING_FIXTURES)
        or ("TransactionTestCase" in bases and "TestCase" not in bases)
    )
