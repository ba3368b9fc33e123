"""The few files closest to each file, each with its reason."""

from __future__ import annotations

import builtins
import re
from collections import defaultdict
from collections.abc import Iterator

from ..index.files import TABLES_PASS
from ..index.index import Index
from ..languages.conventions import is_program
from ..model.facts import Keyword
from ..model.kinds import Companion, FileKind, ImportMark, KeywordKind
from ..model.markup import Node, Part, Tag
from ..model.record import Record
from ..paths import name_of
from ..store.results import for_each, stored, stored_by_key
from .notes import is_sample
from .summaries_of_tests import tested_files
from .testing import tested_namesakes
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
_IS_CHANGELOG = re.compile(r"change|history|news|release", re.IGNORECASE).search
_KEYWORD, _CONCEPT = "`", "“"


class Relative(Record):
    path: str
    reason: tuple[Part, ...]


def related_files(index: Index, path: str) -> tuple[Relative, ...]:
    """Of several reasons for one file, the most telling is given."""
    if is_sample(index, path):
        return ()
    reasons: dict[str, tuple[Part, ...]] = {}
    for find in (_companions, _namesake_tests, _changed_together, _mutual_imports, _sharers):
        for relative in find(index, path):
            reasons.setdefault(relative.path, relative.reason)
    return tuple(Relative(*item) for item in reasons.items())[:_SHOWN]


def _companions(index: Index, path: str) -> Iterator[Relative]:
    for other, companion in index.links[path].companions.items():
        yield Relative(other, (_COMPANIONS[companion],))


def _namesake_tests(index: Index, path: str) -> Iterator[Relative]:
    if path in index.files.tests() and index.kinds[path] is FileKind.TEST:
        return (Relative(other, ("what it tests",)) for other in tested_files(index, path))
    return (Relative(other, ("its test",)) for other in tested_namesakes(index).get(path, ()))


def _changed_together(index: Index, path: str) -> Iterator[Relative]:
    partners = index.history.partners(path) if index.history else ()
    often = [partner for partner in partners if partner.is_close]
    for partner in often[:_MOST_OF_ONE_REASON]:
        yield Relative(partner.path, (f"changed with it in at least {partner.shared_commits} commits",))


def _mutual_imports(index: Index, path: str) -> Iterator[Relative]:
    strengths = index.graph.strengths(path)
    mutual = [other for other in index.imports.imports[path] if _is_mutual(index, path, other)]
    mutual.sort(key=lambda other: -strengths[other].bit_length())
    return (Relative(other, ("each depends on the other",)) for other in mutual[:_MOST_OF_ONE_REASON])


def _is_mutual(index: Index, path: str, other: str) -> bool:
    """An import that only a type checker follows, or two that exclude each other, tie nothing together."""
    graph = index.imports
    if path not in graph.imports[other] or not (other in graph.loads[path] or path in graph.loads[other]):
        return False
    return _runs_import(index, path, other) and _runs_import(index, other, path)


def _runs_import(index: Index, path: str, other: str) -> bool:
    found = (each for each in index.links[path].dependencies if each.path == other)
    return any(ImportMark.TYPING_ONLY not in each.written.marks for each in found)


def _sharers(index: Index, path: str) -> Iterator[Relative]:
    sharers: dict[str, list[Part]] = defaultdict(list)
    for term, holders in _rare_terms(index).get(path, ()):
        for other in holders:
            # Documents on one product are bound to share its terms.
            if other != path and not index.kinds[path] is index.kinds[other] is FileKind.DOCS:
                sharers[other].append(Node(Tag.CODE, (term[1:],)) if term[0] == _KEYWORD else f"“{term[1:]}”")
    for other in sorted(sharers, key=lambda other: (-len(sharers[other]), other)):
        terms = sharers[other]
        if len(terms) > 1 and not _are_one_phrase(terms):
            opening = "shares " if len(terms) <= _TERMS_NAMED else "shares terms such as "
            yield Relative(other, (opening, *listed(terms[:_TERMS_NAMED])))


def _are_one_phrase(terms: list[Part]) -> bool:
    """As “high water” and “water mark” are."""
    words = [word for term in terms if isinstance(term, str) for word in term.strip("“”").split()]
    return bool(words) and len(words) == 2 * len(terms) and len(set(words)) <= len(terms) + 1


@TABLES_PASS.includes
@stored
def _terms(index: Index, path: str) -> list[str]:
    """A file's keywords and phrases, each after its mark. Single words of English meet by chance."""
    facts = index.facts[path]
    is_data = not is_program(facts) and (index.kinds[path] is FileKind.TEST or facts.language == "json")
    if facts.machine_made or is_data or (index.kinds[path] is FileKind.DOCS and _IS_CHANGELOG(name_of(path))):
        return []
    terms = [_KEYWORD + keyword.term for keyword in facts.keywords if _is_telling(keyword)]
    concepts = () if index.kinds[path] is FileKind.TEST else index.concepts(path)
    phrases = [_CONCEPT + concept.form for concept in concepts if " " in concept.form]
    return list(dict.fromkeys([*terms, *phrases]))


def _is_telling(keyword: Keyword) -> bool:
    """Any program may have an option or a key of that name, or raise a built-in exception."""
    is_a_word = keyword.term.isalpha() and keyword.term.islower()
    return keyword.kind is not KeywordKind.OPTION and not (is_a_word or hasattr(builtins, keyword.term))


@stored_by_key
def _rare_terms(index: Index) -> dict[str, list[tuple[str, list[str]]]]:
    """By file: its terms that only a few others have, each with all that have it."""
    holders = defaultdict(list)
    for path, terms in for_each(_terms, index, index.facts).items():
        for term in terms:
            holders[term].append(path)
    shared = defaultdict(list)
    for term, paths in holders.items():
        if 1 < len(paths) <= _RARE:
            for path in paths:
                shared[path].append((term, paths))
    return shared
