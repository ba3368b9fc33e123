"""What each function amounts to, without lines: its size, its effects, and the functions that it runs."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Mapping

from ..index.files import TABLES_PASS
from ..index.hops import Hop
from ..index.index import Index
from ..languages.effects import Effect, EffectKind, effects_of
from ..model.facts import Symbol
from ..model.kinds import ACCESSORS, FUNCTION_KINDS, VALUE_KINDS, FileKind, SymbolKind
from ..model.links import Target
from ..model.record import Record
from ..store.results import stored, stored_by_key
from .steps import RUNS, overrides_of, steps_in

#: Sizes count in steps of this many lines, so that most edits leave them as they are.
_LINES_A_UNIT = 6
_LARGEST = 12
_MOST_FOLLOWED = 40
_MOST_IN_AN_ADAPTER = 4
#: A function that this many other files use serves them all, and is no step of any one's work.
COMMON_FROM = 10
#: Among more functions than this, none is a step of the work of whatever dispatches to them.
_MOST_DISPATCHED = 6
_ERROR = re.compile(r"(?:Error|Exception|Warning)$").search
_LOGS = re.compile(r"_?(?:get_?logger|log|debug|trace|warn|warning|error)f?", re.IGNORECASE).fullmatch
_ANY_HOP = frozenset(Hop)


class Work(Record):
    """One function, or a file's top level."""

    size: int
    #: What it calls, passes on or defines, in the order of its code.
    callees: tuple[tuple[Hop, Target], ...] = ()
    effects: tuple[EffectKind, ...] = ()
    is_accessor: bool = False
    #: It is no step of anyone's work: an accessor, a part of an error, a logger, or what all the tree uses.
    is_aside: bool = False
    #: For a method that only stands for its overrides: those.
    overrides: tuple[Target, ...] = ()
    #: It has a body for each overload or platform, and `callees` are those of all of them.
    has_variants: bool = False
    #: The classes that it constructs.
    made: tuple[Target, ...] = ()


@stored
def effects_in(index: Index, path: str) -> tuple[Effect, ...]:
    """The calls by which a file acts on the world."""
    return effects_of(index.facts[path])


@stored_by_key
def work_in(index: Index, path: str) -> dict[str, Work]:
    """By function, and for the top level under the empty name."""
    effects: dict[str, dict[EffectKind, None]] = defaultdict(dict)
    for effect in effects_in(index, path):
        effects[effect.owner][effect.kind] = None
    works = {"": Work(0, _callees(index, Target(path)), tuple(effects[""]), made=_made(index, Target(path)))}
    symbols = dict(index.calls.symbols(path))
    bodies = Counter(symbol.name for symbol in index.facts[path].symbols if not symbol.declaration)
    # A macro or a variable may have a function's name.
    for symbol in index.facts[path].symbols:
        if symbol.kind in FUNCTION_KINDS and symbols.get(symbol.name, symbol).kind not in FUNCTION_KINDS:
            symbols[symbol.name] = symbol
    for name, symbol in symbols.items():
        # A handler may be a value, as after `const login = wrapped(() => …)`.
        if symbol.kind not in FUNCTION_KINDS and not (
            symbol.kind in VALUE_KINDS and name in _handlers(index, path)
        ):
            continue
        target = Target(path, name)
        size, callees = min(code_lines(symbol) // _LINES_A_UNIT, _LARGEST), _callees(index, target)
        is_accessor = any(each.endswith(ACCESSORS) for each in (symbol.label, *symbol.decorators))
        # A getter's calls are not told apart from those of its setter.
        if is_accessor and bodies[name] > 1:
            callees, effects[name] = (), {}
        owner = index.calls.symbols(path).get(symbol.parent)
        is_aside = is_accessor or bool(_LOGS(symbol.short_name) or (owner and is_error(owner)))
        is_aside = is_aside or symbol.short_name in ("__exit__", "__aexit__")
        is_aside = is_aside or index.views.user_count(target) >= COMMON_FROM
        overrides = () if callees or size else tuple(overrides_of(index, target))
        has_variants = name in index.calls.with_variants(path)
        works[name] = Work(
            size,
            callees,
            tuple(effects[name]),
            is_accessor,
            is_aside,
            overrides,
            has_variants,
            _made(index, target),
        )
    return works


@TABLES_PASS.includes
@stored_by_key
def work_sizes(index: Index, path: str) -> dict[str, int]:
    """By function: its size, with that of what it runs in its own file."""
    works = work_in(index, path).whole()
    return {name: sum(works[each].size for each in run_in_file(works, path, name)) for name in works}


def size_behind(index: Index, function: Target) -> int:
    """A function's size with what it calls, in any file, as a short one may be the door to much."""
    work = work_in(index, function.path).get(function.symbol)
    if not work:
        return 0
    below = {function, *work.overrides[:1], *(each for _, each in work.callees if each.path != function.path)}
    return sum(work_sizes(index, each.path).get(each.symbol, 0) for each in sorted(below))


def run_in_file(
    works: Mapping[str, Work], path: str, function: str, hops: Container[Hop] = _ANY_HOP
) -> list[str]:
    """A function, and the nearest of those in its file that it leads to."""
    names = [function] if function in works else []
    for name in names:
        for hop, target in works[name].callees:
            is_new = target.path == path and target.symbol in works and target.symbol not in names
            if is_new and hop in hops and len(names) < _MOST_FOLLOWED:
                names.append(target.symbol)
    return names


def is_error(symbol: Symbol) -> bool:
    """Whether a definition is a class of exceptions or warnings, by its own name or a base's."""
    return symbol.kind is SymbolKind.CLASS and any(map(_ERROR, (symbol.short_name, *symbol.bases)))


def leads_to_error(index: Index, target: Target) -> bool:
    symbol = index.calls.definition(target)
    return bool(symbol and is_error(symbol))


def code_lines(symbol: Symbol) -> int:
    """A definition's length, roughly without a docstring inside it."""
    lines = symbol.end_line - symbol.line + 1
    if symbol.declaration and symbol.kind in FUNCTION_KINDS:
        return 1
    if symbol.doc and symbol.doc.line > symbol.line:
        return max(1, lines - 1 - 3 * len(symbol.doc.rest))
    return lines


def _callees(index: Index, caller: Target) -> tuple[tuple[Hop, Target], ...]:
    callees: list[tuple[Hop, Target]] = []
    steps = steps_in(index, caller.path).get(caller.symbol, ())
    is_crowded = sum(step.hop is Hop.MAY_DISPATCH_TO for step in steps) > _MOST_DISPATCHED
    for step in steps:
        symbol = index.calls.definition(step.target)
        if not symbol or step.hop is Hop.WRAPPED_BY or _is_stand_in(index, caller, step.target):
            continue
        if is_crowded and step.hop is Hop.MAY_DISPATCH_TO:
            continue
        # To register a command's handler is not to run it.
        if step.hop is Hop.REFERS_TO and step.target.symbol in _handlers(index, step.target.path):
            continue
        if symbol.kind in FUNCTION_KINDS:
            callees.append((step.hop, step.target))
        elif symbol.kind is SymbolKind.CLASS and step.hop in RUNS:
            callees += [
                (Hop.HAS_METHOD, hook) for hook in _hooks(index, step.target.path).get(symbol.name, ())
            ]
    if behind := index.links[caller.path].counterparts.get(caller.symbol):
        callees.append((Hop.IMPLEMENTED_BY, behind))
    return tuple(callees)


def _made(index: Index, caller: Target) -> tuple[Target, ...]:
    steps = steps_in(index, caller.path).get(caller.symbol, ())
    return tuple(step.target for step in steps if step.hop is Hop.CONSTRUCTS)


def _is_stand_in(index: Index, caller: Target, callee: Target) -> bool:
    """What a test or an example hands to the library is no part of the library's work."""
    if index.kinds[caller.path] is not FileKind.LIBRARY:
        return False
    return index.kinds[callee.path] in (FileKind.TEST, FileKind.EXAMPLE) or index.views.is_test_code(callee)


@stored
def _handlers(index: Index, path: str) -> list[str]:
    return list(index.endpoints.served_by(path))


@stored_by_key
def _hooks(index: Index, path: str) -> dict[str, list[Target]]:
    """By class: its methods with an effect that only the library of its base can be calling."""
    hooks = defaultdict(list)
    for name in dict.fromkeys(effect.owner for effect in effects_in(index, path)):
        method = index.calls.symbols(path).get(name)
        if not method or method.private or all(index.links[path].bases.get(method.parent, ())):
            continue
        # A struct only lends the methods of what it embeds, which calls none of the struct's.
        if index.calls.symbols(path)[method.parent].label == "struct":
            continue
        # A class with many methods is a model that is used by unseen calls, and no adapter for a library.
        if index.calls.member_count(Target(path, method.parent)) > _MOST_IN_AN_ADAPTER:
            continue
        is_used = any(not use.test for use in index.views.uses(path).get(name, ()))
        if not is_used and name not in index.links[path].overrides:
            hooks[method.parent].append(Target(path, name))
    return hooks
