"""What a document is about: its title with its introduction, or else its sections."""

import re
from collections.abc import Sequence

from ..index.index import Index
from ..model.facts import Facts
from ..model.kinds import SymbolKind
from ..model.markup import Node, Part, Place, PlaceKind, Tag, plain
from ..paths import name_of
from ..text.stems import letters_of
from .wording import (
    at_line,
    first_few,
    listed_with_others,
    listed_with_rest,
    quoted,
    to_place,
)

_FEW_HEADINGS = 3
_IS_A_VERSION = re.compile(r"(?:[Vv]ersion |[Rr]eleases? )?\[?v?\d+\.\d").match
_IS_A_LOG = re.compile(r"(?i)change|history|news|release").match
#: Such a sentence is a step of a list, or speaks of one release.
_GOES_ON = re.compile(r"(?:Then|Finally|Next,|Now,|Also|After that|This release)\W").match
_IN_ANY_DOCUMENT = re.compile(r"(?i)indices and tables|(?:table of )?contents|.*\bsponsors?\b.*").fullmatch
#: By `Import.form`.
_VERBS = {
    "include": " includes ",
    "module": " describes ",
    "object": " describes parts of ",
    "doc": " leads to ",
}


def of_document(index: Index, path: str, own: Sequence[Part]) -> list[Part]:
    """`own` is its first sentence, if it has one."""
    facts = index.facts[path]
    title = Node(Tag.EM, (facts.title.rstrip(".:"),))
    if about := _of_changelog(path, facts):
        return about
    if own and (opens_without_title(facts) or plain(own).startswith(f"{facts.title} ")):
        return list(own)
    # A guide for contributors opens with a greeting or a history, and its sections say more.
    # The first heading of a changelog is that of its newest version.
    is_log = _IS_A_VERSION(facts.title) and sum(not each.parent for each in facts.symbols) > 1
    if is_log or _GOES_ON(plain(own)) or _opens_with_a_section(path, facts):
        own = ()
    if own and not (name_of(path).lower().startswith("contributing") and len(facts.symbols) > _FEW_HEADINGS):
        return [title, ": ", *own]
    analysis = Place(PlaceKind.FILE, path, "analysis")
    headings = [symbol for symbol in facts.symbols if symbol.kind is SymbolKind.HEADING]
    peers = [
        f"“{symbol.short_name}”"
        for symbol in headings
        if not symbol.parent and not _IN_ANY_DOCUMENT(symbol.name)
    ]
    if len(peers) > 1:  # The first heading is no title, as in a changelog.
        return ["Has the sections ", *listed_with_others(first_few(peers), len(peers), analysis), "."]
    sections = [symbol.short_name for symbol in headings if symbol.parent == facts.title]
    sections = [each for each in sections if not each.startswith(":::") and not _IN_ANY_DOCUMENT(each)]
    shown_modules = [each for each in facts.imports if each.form in ("module", "object")]
    if not sections and len(shown_modules) == 1:
        return ["The reference of ", at_line(path, shown_modules[0].line, shown_modules[0].name), "."]
    if facts.title.startswith("::: "):
        return [
            "The reference of ",
            at_line(path, facts.symbols[0].line, facts.title.removeprefix("::: ")),
            ".",
        ]
    if not sections:
        return of_contents(index, path, "It" if _IN_ANY_DOCUMENT(facts.title) else title) or [
            "A page titled ",
            title,
            ".",
        ]
    shown = [f"“{section}”" for section in first_few(sections)]
    noun = " has the section " if len(sections) == 1 else " has the sections "
    return [title, noun, *listed_with_others(shown, len(sections), analysis), "."]


def _opens_with_a_section(path: str, facts: Facts) -> bool:
    """The first of several headings of one level is a title only in a README, or if it is the file's name."""
    stem = name_of(path).partition(".")[0]
    is_title = (stem.lower() == "readme" and "/" not in path) or letters_of(stem) in letters_of(facts.title)
    return not is_title and sum(not each.parent for each in facts.symbols) >= _FEW_HEADINGS


def _of_changelog(path: str, facts: Facts) -> list[Part]:
    """Its headings may be of any level, and its opening is the same in every project."""
    versions = [each for each in facts.symbols if _IS_A_VERSION(each.short_name)]
    if len(versions) < _FEW_HEADINGS or not _IS_A_LOG(name_of(path)):
        return []
    top = quoted(versions[0].short_name, Place(PlaceKind.FILE, path, f"L{versions[0].line}"))
    return [
        f"Notes on at least {len({each.short_name for each in versions}):,} versions, such as ",
        top,
        ".",
    ]


def opens_without_title(facts: Facts) -> bool:
    """The first heading is that of a section if the introduction is not under it."""
    first = next(iter(facts.symbols), None)
    if not facts.doc or not first or first.name != facts.title:
        return False
    return not first.line <= facts.doc.line <= first.end_line


def of_contents(index: Index, path: str, title: Part) -> list[Part]:
    """For a page that has no text of its own: what it includes, describes or lists."""
    for form, verb in _VERBS.items():
        found = (each for each in index.links[path].dependencies if each.written.form == form)
        paths = list(dict.fromkeys(each.path for each in found if each.path and each.path in index.facts))
        if paths:
            links = [to_place(each) for each in first_few(paths)]
            rest = Place(PlaceKind.FILE, path, "dependencies")
            return [title, verb, *listed_with_rest(links, len(paths), rest), "."]
    return []
