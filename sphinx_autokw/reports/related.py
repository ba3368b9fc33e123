"""The few files closest to each file, each with its reason."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..index.index import Index
from ..model.facts import Term
from ..model.kinds import Companion, FileKind
from ..model.markup import Node, Part, Tag
from ..model.record import Record
from .summaries import listed
from .testing import TestUse, subject

_SHOWN = 5
_COMPANIONS = {
    Companion.HEADER: "its header",
    Companion.STUB: "its type stub",
    Companion.IMPLEMENTATION: "its implementation",
}
#: A keyword of more files than this is not rare.
_RARE = 4


class Relative(Record):
    path: str
    reason: tuple[Part, ...]


def related_files(
    index: Index, tests: Mapping[str, tuple[TestUse, ...]], concepts: Mapping[str, tuple[Term, ...]]
) -> dict[str, tuple[Relative, ...]]:
    reasons: dict[str, dict[str, tuple[Part, ...]]] = {
        path: {other: (_COMPANIONS[companion],) for other, companion in links.companions.items()}
        for path, links in index.links.items()
    }
    for path, found in tests.items():
        for test in found[:2]:
            if index.kinds[path] != FileKind.TEST and subject(test.path) == subject(path):
                reasons[path].setdefault(test.path, ("its test",))
                reasons[test.path].setdefault(path, ("what it tests",))
    for path, imports in index.imports.imports.items():
        mutual = [other for other in imports if path in index.imports.imports[other]]
        for other in sorted(mutual, key=lambda other: -index.graph.strengths(path)[other].bit_length())[:3]:
            reasons[path].setdefault(other, ("each imports the other",))
    for path, sharers in _shared_keywords(index, concepts).items():
        for other in sorted(sharers, key=lambda other: (-len(sharers[other]), other)):
            if _is_telling(terms := sharers[other]):
                reasons[path].setdefault(other, ("shares ", *listed(terms[:3], len(terms))))
    return {
        path: tuple(Relative(*item) for item in found.items())[:_SHOWN] for path, found in reasons.items()
    }


def _is_telling(terms: Sequence[Part]) -> bool:
    """Two single words of English meet by chance. A keyword or a phrase seldom does."""
    return sum(1 if isinstance(term, str) and " " not in term else 2 for term in terms) > 2


def _shared_keywords(
    index: Index, concepts: Mapping[str, tuple[Term, ...]]
) -> dict[str, dict[str, list[Part]]]:
    holders: dict[Part, dict[str, None]] = defaultdict(dict)
    for path, facts in index.facts.items():
        if not facts.machine_made:
            for keyword in facts.keywords:
                holders[Node(Tag.CODE, (keyword.term,))][path] = None
            for concept in concepts.get(path, ()):
                holders[f"“{concept.form}”"][path] = None
    shared: dict[str, dict[str, list[Part]]] = defaultdict(lambda: defaultdict(list))
    for term, paths in holders.items():
        if 1 < len(paths) <= _RARE:
            for path in paths:
                for other in paths:
                    if other != path:
                        shared[path][other].append(term)
    return shared
