"""Which parts of a folder use which, and what its diagram shows of that."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from functools import lru_cache
from itertools import combinations, takewhile

from msgspec.structs import replace

from ..digraphs import closures, components
from ..index.hops import NOT_RUN
from ..index.index import Index
from ..languages.protocol import ImportStyle
from ..model.facts import NO_OWNER
from ..model.kinds import VALUE_KINDS, FileKind
from ..model.links import Target
from ..model.record import Record
from ..paths import ancestors, join, parent, relative, shared_folder
from ..store.results import for_each, stored
from .work import is_error, size_behind

MAX_BOXES = 14
#: A part with this much of the code is opened up, as one box would say nothing of it.
_DOMINANT_SHARE = 0.6
_OVERWHELMING_SHARE = 0.8
#: An arrow is weak if it has less than this share of the imports at both of its ends.
_WEAK_SHARE = 0.2
_BACK_ARROWS = 3
_OF_ERRORS = re.compile(r"(?:^|/)_?(?:exceptions?|errors?)\.\w+$").search
_FOR_TESTS = re.compile(r"(?:^|/)(?:test|testing|test_?utils?)/").search

_Pair = tuple[str, str]


class Box(Record):
    path: str
    is_folder: bool


class Arrow(Record):
    """Between two positions in `Diagram.boxes`, of which `upper` is the lesser."""

    upper: int
    lower: int
    #: How much the upper uses the lower, and the lower the upper.
    down: int
    up: int = 0


class Diagram(Record):
    """Parts of the tree, each before what it imports, as far as cycles allow."""

    boxes: tuple[Box, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    #: How many pairs of boxes have imports and no arrow: weak ones, and those that other arrows imply.
    omitted_arrows: int = 0
    #: Imports that lead back up and are not drawn.
    omitted_cycles: tuple[Arrow, ...] = ()
    omitted_boxes: int = 0


def part_of(path: str, folder: str) -> str:
    """The file or subfolder of a folder that a path is in."""
    return join(folder, relative(path, folder).partition("/")[0])


def folder_imports(index: Index) -> tuple[dict[str, Counter[str]], dict[str, Counter[str]]]:
    """By folder: the folders that it uses, and those that use it.

    Each has the number of files that do the using.
    """
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    used_by: dict[str, Counter[str]] = defaultdict(Counter)
    with_code = {parent(path) for path, kind in index.kinds.items() if kind is FileKind.LIBRARY}
    for path, imports in index.imports.imports.items():
        # What a test beside the code imports is no dependency of that code.
        is_beside = parent(path) in with_code and index.kinds[path] is FileKind.TEST
        source, targets = parent(path), dict.fromkeys(map(parent, imports))
        outward = dict.fromkeys(pair for target in targets for pair in _facing(source, target))
        inward = dict.fromkeys(pair for target in targets for pair in _facing(target, source))
        for pairs, counts in ({} if is_beside else outward, uses), (inward, used_by):
            for folder, label in pairs:
                counts[folder][label] += 1
    return uses, used_by


@lru_cache(maxsize=4096)
def _facing(own: str, other: str) -> tuple[_Pair, ...]:
    """Each folder that holds `own` and not `other`, paired with `other`."""
    shared = shared_folder(join(own, "_"), join(other, "_"))
    return tuple((folder, other) for folder in takewhile(shared.__ne__, ancestors(join(own, "_"))))


def diagram_of(index: Index, folder: str, sizes: Mapping[str, int]) -> Diagram:
    """`sizes` has the lines of each file to draw, all under the folder."""
    # Helpers for tests use all the rest, and would stand above it.
    sizes = {path: size for path, size in sizes.items() if not _FOR_TESTS(relative(path, folder))} or sizes
    owners = _parts(folder, sizes)
    weights: Counter[_Pair] = Counter()
    for path, driven in for_each(driven_files, index, owners).items():
        for other, weight in driven.items():
            if owners.get(other, owners[path]) != owners[path]:
                weights[owners[path], owners[other]] += weight
    chosen = _leading_parts(owners, sizes, weights)
    weights = Counter({pair: weight for pair, weight in weights.items() if set(pair) <= set(chosen)})
    if not weights:
        return Diagram()
    entries = {owners.get(script.target.path) for script in index.entry_points}
    order = _users_first(chosen, weights, entries)
    pairs = [
        Arrow(upper, lower, weights[order[upper], order[lower]], weights[order[lower], order[upper]])
        for upper, lower in combinations(range(len(order)), 2)
    ]
    pairs = [pair for pair in pairs if pair.down or pair.up]
    drawn = _worth_drawing(pairs, len(order))
    return Diagram(
        boxes=tuple(Box(path, path not in sizes) for path in order),
        arrows=tuple(drawn),
        omitted_arrows=len(pairs) - len(drawn),
        omitted_cycles=tuple(pair for pair in pairs if pair.up and pair not in drawn),
        omitted_boxes=len(set(owners.values())) - len(order),
    )


@stored
def driven_files(index: Index, path: str) -> dict[str, int]:
    """By file whose code one runs or builds on: how much, in coarse steps from 1."""
    if not index.language(path).follows_uses:
        return dict.fromkeys(index.imports.imports[path], 1)
    sizes: Counter[str] = Counter()
    for target in _driven(index, path):
        # A generated client is not drawn, but the server that it calls is.
        is_generated = index.kinds[target.path] is FileKind.GENERATED
        for each in _driven(index, target.path) if is_generated else [target]:
            sizes[each.path] += size_behind(index, each)
    # A file that is loaded, though nothing in it is named, is there for what it does on loading.
    named = index.graph.strengths(path)
    is_included = index.language(path).import_style is ImportStyle.INCLUDE
    whole = {
        each.path for each in index.links[path].dependencies if not (each.written.members or is_included)
    }
    loaded = [other for other in index.imports.loads[path] if other in whole and other not in named]
    return {other: 1 + sizes[other].bit_length() for other in sorted({*sizes, *loaded})}


def _driven(index: Index, path: str) -> list[Target]:
    """The definitions of other files that one uses. To name a type or an exception is not to drive it."""
    driven, facts = {}, index.facts[path]
    for reference, target in zip(facts.references, index.links[path].references, strict=False):
        if target and target.path != path and reference.role not in NOT_RUN and not _OF_ERRORS(target.path):
            symbol = index.calls.definition(target)
            owner = symbol and index.calls.definition(Target(target.path, symbol.parent))
            is_for_tests = all(at != NO_OWNER and facts.symbols[at].test_only for at in reference.owners)
            if symbol and not is_error(owner or symbol) and not is_for_tests:
                # To call a header's prototype is to run the body behind it.
                driven[index.links[target.path].counterparts.get(target.symbol, target)] = True
    return [target for target in driven if target.path != path and not _is_a_headers_field(index, target)]


def _is_a_headers_field(index: Index, target: Target) -> bool:
    if index.language(target.path).import_style is not ImportStyle.INCLUDE:
        return False
    symbol = index.calls.definition(target)
    return bool(symbol and symbol.kind in VALUE_KINDS)


def _parts(folder: str, sizes: Mapping[str, int]) -> dict[str, str]:
    """By file: the file or folder whose box it belongs to."""
    owners = {path: part_of(path, folder) for path in sizes}
    total = sum(sizes.values())
    while owners:
        largest, lines = _totals(owners, sizes).most_common(1)[0]
        if largest in sizes or lines < _DOMINANT_SHARE * total or len(set(owners.values())) > MAX_BOXES // 2:
            break
        opened = {path: part_of(path, largest) for path, part in owners.items() if part == largest}
        # A crowd of plugins would leave one box for the core that they extend.
        if len(set(opened.values())) > 3 * MAX_BOXES and lines < _OVERWHELMING_SHARE * total:
            others = _totals(owners, sizes).most_common(2)[1][0]
            if others not in sizes:
                owners.update(
                    {path: part_of(path, others) for path, part in owners.items() if part == others}
                )
            break
        owners.update(opened)
    return owners


def _totals(owners: Mapping[str, str], sizes: Mapping[str, int]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for path, part in owners.items():
        totals[part] += sizes[path]
    return totals


def _leading_parts(owners: Mapping[str, str], sizes: Mapping[str, int], weights: Counter[_Pair]) -> list[str]:
    """By size and by imports, in coarse steps. A part without imports needs a tenth of the code."""
    totals = _totals(owners, sizes)
    imports: Counter[str] = Counter()
    for pair, weight in weights.items():
        imports.update(dict.fromkeys(pair, weight))
    large = totals.total() / 10
    parts = [part for part in totals if imports[part] or totals[part] >= large]
    parts.sort(key=lambda part: -2 * totals[part].bit_length() - imports[part].bit_length())
    parts = parts[:MAX_BOXES]
    linked = {part for pair in weights if set(pair) <= set(parts) for part in pair}
    return sorted(part for part in parts if part in linked or totals[part] >= large)


def _users_first(parts: list[str], weights: Counter[_Pair], entries: Container[str | None]) -> list[str]:
    """An order in which few imports lead back, and none that is not part of a cycle.

    Within a cycle, the part in which a program starts drives the others.
    """
    successors = {part: [other for other in parts if weights[part, other]] for part in parts}
    tangles = (_untangled(sorted(tangle), weights) for tangle in reversed(components(successors)))
    return [part for tangle in tangles for part in sorted(tangle, key=lambda each: each not in entries)]


def _untangled(order: list[str], weights: Counter[_Pair]) -> list[str]:
    """Move each part to where the fewest of its imports lead back, until none gains by a move."""

    def cost(part: str, others: list[str], position: int) -> int:
        to_above = sum(weights[part, other] for other in others[:position])
        return to_above + sum(weights[other, part] for other in others[position:])

    settled = False
    while not settled:
        settled = True
        for part in list(order):
            others = [other for other in order if other != part]
            costs = [cost(part, others, position) for position in range(len(order))]
            if min(costs) < costs[order.index(part)]:
                others.insert(costs.index(min(costs)), part)
                order, settled = others, False
    return order


def _worth_drawing(pairs: list[Arrow], count: int) -> list[Arrow]:
    """The strongest cycles, and of the rest what is neither weak nor implied by other arrows."""
    cycles = sorted((pair for pair in pairs if pair.up > _WEAK_SHARE * pair.down), key=lambda pair: -pair.up)[
        :_BACK_ARROWS
    ]
    strong = [pair for pair in pairs if pair.down and not _is_weak(pair, pairs)]
    below = {box: [pair.lower for pair in strong if pair.upper == box] for box in range(count)}
    reached = closures(below)

    def is_implied(pair: Arrow) -> bool:
        return any(reached[other] >> pair.lower & 1 for other in below[pair.upper] if other != pair.lower)

    drawn = [pair for pair in pairs if pair in cycles or (pair in strong and not is_implied(pair))]
    return [pair if pair in cycles else replace(pair, up=0) for pair in drawn]


def _is_weak(pair: Arrow, pairs: list[Arrow]) -> bool:
    leaving = [other.down for other in pairs if other.upper == pair.upper]
    arriving = [other.down for other in pairs if other.lower == pair.lower]
    if pair.down in (max(leaving), max(arriving)):
        return False
    return pair.down < _WEAK_SHARE * min(sum(leaving), sum(arriving))
