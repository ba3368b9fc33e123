"""The few files closest to each file, each with its reason."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..markup import Node, Part
from ..model import Term
from .graph import Graph
from .reports import Relative, TestUse
from .summaries import listed
from .testing import subject
from .web import Web

_SHOWN = 5
#: A keyword of more files than this is not rare.
_RARE = 4


def related_files(
    web: Web, graph: Graph, tests: Mapping[str, tuple[TestUse, ...]], concepts: Mapping[str, tuple[Term, ...]]
) -> dict[str, tuple[Relative, ...]]:
    reasons: dict[str, dict[str, tuple[Part, ...]]] = {
        path: {other: (reason,) for other, reason in links.companions.items()}
        for path, links in web.links.items()
    }
    for path, found in tests.items():
        for test in found[:2]:
            if web.kinds[path] != "test" and subject(test.path) == subject(path):
                reasons[path].setdefault(test.path, ("its test",))
                reasons[test.path].setdefault(path, ("what it tests",))
    for path, imports in graph.imports.items():
        mutual = [other for other in imports if path in graph.imports[other]]
        for other in sorted(mutual, key=lambda other: -web.strengths[path][other].bit_length())[:3]:
            reasons[path].setdefault(other, ("each imports the other",))
    for path, sharers in _shared_keywords(web, concepts).items():
        for other in sorted(sharers, key=lambda other: (-len(sharers[other]), other)):
            if _is_telling(terms := sharers[other]):
                reasons[path].setdefault(other, ("shares ", *listed(terms[:3], len(terms))))
    return {
        path: tuple(Relative(*item) for item in found.items())[:_SHOWN] for path, found in reasons.items()
    }


def _is_telling(terms: Sequence[Part]) -> bool:
    """Two single words of English meet by chance. A keyword or a phrase seldom does."""
    return sum(1 if isinstance(term, str) and " " not in term else 2 for term in terms) > 2


def _shared_keywords(web: Web, concepts: Mapping[str, tuple[Term, ...]]) -> dict[str, dict[str, list[Part]]]:
    holders: dict[Part, dict[str, None]] = defaultdict(dict)
    for path, facts in web.files.items():
        if not facts.machine_made:
            for keyword in facts.keywords:
                holders[Node("code", (keyword.term,))][path] = None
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
