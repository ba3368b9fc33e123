"""The few files closest to each file, each with its reason."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from ..index.index import Index
from ..model.facts import Term
from ..model.kinds import Companion, FileKind
from ..model.markup import Node, Part, Tag
from ..model.record import Record
from .testing import subject
from .wording import listed

_SHOWN = 5
_MOST_OF_ONE_REASON = 3
_TERMS_NAMED = 3
_COMPANIONS = {
    Companion.HEADER: "its header",
    Companion.STUB: "its type stub",
    Companion.IMPLEMENTATION: "its implementation",
}
#: A keyword of more files than this is not rare.
_RARE = 4
#: Two files may meet in fewer commits than this by chance.
_OFTEN = 3


class Relative(Record):
    path: str
    reason: tuple[Part, ...]


def related_files(index: Index, concepts: Mapping[str, tuple[Term, ...]]) -> dict[str, tuple[Relative, ...]]:
    """By path. Of several reasons for one file, the most telling is given."""
    reasons: dict[str, dict[str, tuple[Part, ...]]] = {path: {} for path in index.facts}
    for path, relative in chain(
        _companions(index),
        _namesake_tests(index),
        _changed_together(index),
        _mutual_imports(index),
        _sharers(index, concepts),
    ):
        reasons[path].setdefault(relative.path, relative.reason)
    return {
        path: tuple(Relative(*item) for item in found.items())[:_SHOWN] for path, found in reasons.items()
    }


def _companions(index: Index) -> Iterator[tuple[str, Relative]]:
    for path, links in index.links.items():
        for other, companion in links.companions.items():
            yield path, Relative(other, (_COMPANIONS[companion],))


def _namesake_tests(index: Index) -> Iterator[tuple[str, Relative]]:
    for path, kind in index.kinds.items():
        if kind is not FileKind.TEST:
            continue
        for other in dict.fromkeys([*index.imports.imports[path], *index.graph.strengths(path)]):
            if index.kinds[other] is not FileKind.TEST and subject(other) == subject(path):
                yield other, Relative(path, ("its test",))
                yield path, Relative(other, ("what it tests",))


def _changed_together(index: Index) -> Iterator[tuple[str, Relative]]:
    if not index.history:
        return
    for path, past in index.history.files.items():
        often = [partner for partner in past.partners if partner.shared_commits >= _OFTEN]
        for partner in often[:_MOST_OF_ONE_REASON]:
            reason = f"changed with it in at least {partner.shared_commits} commits"
            yield path, Relative(partner.path, (reason,))


def _mutual_imports(index: Index) -> Iterator[tuple[str, Relative]]:
    imports = index.imports.imports
    for path in imports:
        strengths = index.graph.strengths(path)
        mutual = sorted(
            (-strengths[other].bit_length(), other)
            for other in imports[path]
            if _is_mutual(index, path, other)
        )
        for _, other in mutual[:_MOST_OF_ONE_REASON]:
            yield path, Relative(other, ("each depends on the other",))


def _is_mutual(index: Index, path: str, other: str) -> bool:
    """Two imports that only a type checker follows, or that exclude each other, tie nothing together."""
    graph = index.imports
    return path in graph.imports[other] and (other in graph.loads[path] or path in graph.loads[other])


def _sharers(index: Index, concepts: Mapping[str, tuple[Term, ...]]) -> Iterator[tuple[str, Relative]]:
    for path, sharers in _shared_keywords(index, concepts).items():
        for other in sorted(sharers, key=lambda other: (-len(sharers[other]), other)):
            terms = sharers[other]
            if _is_telling(terms):
                opening = "shares " if len(terms) <= _TERMS_NAMED else "shares terms such as "
                yield path, Relative(other, (opening, *listed(terms[:_TERMS_NAMED])))


def _is_telling(terms: Sequence[Part]) -> bool:
    """Two single words of English meet by chance. A keyword or a phrase seldom does."""
    single_words = [term for term in terms if isinstance(term, str) and " " not in term]
    return len(terms) > 2 or (len(terms) == 2 and len(single_words) < 2)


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
