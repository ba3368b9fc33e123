"""Which of a file's concepts are worth showing. The look-up knows them all."""

import re

from ..index.index import Index
from ..index.views import is_document
from ..languages.conventions import is_program, is_test_data
from ..model.facts import Term
from ..model.kinds import VALUE_KINDS, FileKind, KeywordKind, SymbolKind
from ..model.links import Target
from ..model.markup import plain
from ..paths import parent
from .keywords import Posting, postings_of

_GENERAL_WORDS = """
    add arg args base com constructor content create data default description dir error extra file files get
    id info item items key keys kwargs last list main meta name names new obj object option options org param
    params path props result set src string test tests type types util utils value values www
"""
_FITS_ANY_CODE = frozenset(_GENERAL_WORDS.split())
#: Every file of a kind has the same keys and imports. Private names are left out too.
_ONLY_IN_THE_TREES_INDEX = (KeywordKind.CONCEPT, KeywordKind.KEY, KeywordKind.IMPORT, KeywordKind.CODE)


def topics_of(index: Index, path: str) -> tuple[Term, ...]:
    """The concepts that tell this file from others. Data, styles and the like have none."""
    facts = index.facts[path]
    if not (is_program(facts) or is_document(facts)) or not (facts.symbols or facts.doc):
        return ()
    # The breadcrumbs show the folders already.
    dull = _FITS_ANY_CODE.union(re.split(r"[/.]", parent(path).lower()))
    terms = [term for term in index.concepts(path) if term.lines and term.form not in dull]
    if index.kinds[path] is FileKind.TEST:
        terms = [term for term in terms if not term.form.startswith("test ")]
    # A single word that is only said in passing, such as "likely", is not what the file is about.
    opening = plain(facts.doc.summary) if facts.doc and not is_document(facts) else ""
    named = " ".join([path, opening, *(symbol.name for symbol in facts.symbols)]).lower()
    return tuple(term for term in terms if term.form in named or (" " in term.form and len(term.lines) > 1))


def shown_postings(index: Index, path: str) -> list[tuple[str, Posting]]:
    """For a folder's index: what its files define, read, raise or take."""
    return [each for each in postings_of(index, path) if is_for_folders(index, *each)]


def is_for_folders(index: Index, term: str, posting: Posting) -> bool:
    """A variable or a test's helper may be for its own file alone. The listing has the documents."""
    if (
        posting.kind in _ONLY_IN_THE_TREES_INDEX
        or term[0] == "_"
        or len(term) == 1
        or term in ("main", "init", "constructor", "TYPE_CHECKING")
    ):
        return False
    if is_test_data(posting.path) or index.facts.language(posting.path) == "notebook":
        return False
    if posting.kind == SymbolKind.HEADING or index.kinds[posting.path] is FileKind.DOCS:
        return False
    is_aside = index.kinds[posting.path] is not FileKind.LIBRARY or posting.kind in VALUE_KINDS
    if index.kinds[posting.path] in (FileKind.TEST, FileKind.EXAMPLE) and not posting.symbol:
        return False
    if is_aside and posting.symbol and is_program(index.facts[posting.path]):
        target = Target(posting.path, posting.symbol)
        return target in index.reach.suite or any(
            use.path != target.path for use in index.views.uses(target.path).get(target.symbol, ())
        )
    return True
