"""What pytest and unittest call on a test's behalf."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ....model.kinds import FUNCTION_KINDS, Role
from .. import expressions as step
from .literals import keyword_of, last_name, positional, texts_of
from .parsing import cst
from .records import Mention, PendingSymbol, WalkResult
from .scopes import string_of

#: How many set-up methods and automatic fixtures a test is linked to. Only the linker knows how many it has.
SET_UP_SLOTS = 8
#: A project may have its own names for tests. Only the linker knows them, so such files get more references.
_MAY_HOLD_TESTS = re.compile("test|spec|check|bench|should|verify|^it_", re.IGNORECASE).search


def parametrized(marks: Iterable[cst.CSTNode]) -> tuple[str, ...]:
    """The parameters that `parametrize` marks give values to, in place of fixtures."""
    names = []
    for mark in marks:
        if not isinstance(mark, cst.Call) or last_name(mark.func) != "parametrize":
            continue
        indirect = keyword_of(mark, "indirect")
        if indirect is None or last_name(indirect) != "True":
            written = texts_of(next(iter(positional(mark)), keyword_of(mark, "argnames")))
            names += [
                name for name in re.findall(r"\w+", " ".join(written)) if name not in texts_of(indirect)
            ]
    return tuple(names)


def request(function: PendingSymbol, fixture: str) -> str:
    """The expression of a fixture that a function asks for."""
    return f"{step.FIXTURE}{function.scope.name}.{fixture}{_asker(function)}"


def _asker(function: PendingSymbol) -> str:
    if function.short_name.startswith("test") and not function.decorated("fixture"):
        return ""
    return "/" + function.short_name


def hidden_calls(found: WalkResult, file_name: str) -> Iterator[Mention]:
    """The fixtures and set-up methods of every function that may be a test or a fixture."""
    has_own_names = bool(_MAY_HOLD_TESTS(file_name)) or any(each.name == "pytest" for each in found.imports)
    asked = _asked_by_name(found)
    for function in found.definitions:
        if function.kind not in FUNCTION_KINDS or function.local:
            continue
        is_fixture, name = function.decorated("fixture"), function.short_name
        if not (is_fixture or name.startswith("test") or (has_own_names and not name.startswith("_"))):
            continue
        requests = function.requests + asked[function.name]
        if not is_fixture:
            requests += [(fixture, function.offset) for fixture in _marked_above(function, asked)]
            for slot in range(SET_UP_SLOTS):
                root = f"{step.SET_UP}{function.scope.name}.{slot}{_asker(function)}"
                yield Mention((root, ""), function.offset, 0, Role.CALL, function.name)
        for fixture, offset in requests:
            yield Mention((request(function, fixture), ""), offset, 0, Role.CALL, function.name)


def _asked_by_name(found: WalkResult) -> dict[str, list[tuple[str, int]]]:
    """By definition: the fixtures that it names in strings, with their offsets."""
    asked: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for access in found.accesses:
        if access.action in ("usefixtures", "getfixturevalue"):
            names = ((string_of(value), offset) for _, value, offset in access.arguments)
            asked[access.within] += [(name, offset) for name, offset in names if name.isidentifier()]
    return asked


def _marked_above(test: PendingSymbol, asked: dict[str, list[tuple[str, int]]]) -> Iterator[str]:
    scope = test.scope.name
    while scope:
        yield from (name for name, _ in (*asked[scope], *asked[f"{scope}.pytestmark"]))
        scope = scope.rpartition(".")[0]
    yield from (name for name, _ in asked["pytestmark"])


def hides_tests(found: WalkResult) -> bool:
    """Whether loading a module may skip it or delete a name. pytest then finds no test by its id."""
    if found.deletes:
        return True
    functions = {each.name for each in found.definitions if each.kind in FUNCTION_KINDS}
    skips = ("importorskip", "skip", "SkipTest", "Skipped")
    for access in found.accesses:
        if access.action in skips and access.owner != "mark" and access.within not in functions:
            return True
    return False
