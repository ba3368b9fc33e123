"""The report of each folder, gathered from the files under it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from heapq import nlargest
from itertools import chain
from math import sqrt
from operator import itemgetter

from msgspec.structs import replace

from ..index.concepts import folder_concepts
from ..index.files import TABLES_PASS
from ..index.imports import Coupling
from ..index.index import Index
from ..languages.conventions import is_program, is_test_data, is_vendored
from ..model.facts import Prose, Term
from ..model.kinds import FileKind, SymbolKind
from ..model.links import Location, Script, Target
from ..model.markup import Part
from ..model.record import Record
from ..paths import ancestors, is_under, neighbours
from ..store.results import for_each, stored, stored_by_key
from .content_summaries import names_children
from .contents import files_under, folder_contents, paths_under
from .data_summaries import of_binary
from .files import PAGES_PASS
from .folder_summaries import derived_summary
from .introductions import introduction_of
from .keywords import Heading, Posting, headings, postings_of
from .maps import Diagram, diagram_of, folder_imports
from .reading import Reading, reading_order, tour, with_summary
from .summaries import summary_of
from .topics import is_for_folders, shown_postings, topics_of
from .wording import as_sentence

#: A folder with more places than this lists only its leading definitions.
_FULL_INDEX = 400
_LEADING = 100
_LEADING_KINDS = (SymbolKind.CLASS, SymbolKind.FUNCTION, SymbolKind.ENUM)
#: A folder with fewer library files than `_WORTH_RANKING` shows them all on one screen anyway.
_KEY_FILES, _WORTH_RANKING = 5, 8
#: Scripts that are served as they are, are mostly copies of libraries.
_IS_SERVED = re.compile(r"(?:^|/)static(?:files)?/.*\.js$").search
_FolderCounts = tuple[tuple[str, int], ...]


class ItemKind(StrEnum):
    """What a row of a listing is, if it is no file with a page."""

    FOLDER = auto()
    BINARY = auto()


_KINDS: dict[str, ItemKind | FileKind] = {kind: kind for kind in (*ItemKind, *FileKind)}


class Measure(StrEnum):
    FILE = auto()
    LINE = auto()
    BYTE = auto()


class Item(Record):
    """A row of a folder's listing."""

    path: str
    #: The value of an `ItemKind` or a `FileKind`.
    kind_name: str
    #: Files for a folder, bytes for a binary file or one that was not read, else lines.
    amount: int
    unit: Measure
    summary: tuple[Part, ...] = ()
    #: It is a folder with a keyword index.
    indexed: bool = False

    @property
    def kind(self) -> ItemKind | FileKind:
        return _KINDS[self.kind_name]


class FolderReport(Record):
    path: str
    summary: tuple[Part, ...]
    #: What its README or package docstring says, and which file that is.
    introduction: tuple[str, Prose] | None
    siblings: tuple[str | None, str | None]
    #: Each language's name, files and lines.
    languages: tuple[tuple[str, int, int], ...]
    #: The same for the lines of its hand-written code alone.
    code_languages: tuple[tuple[str, int], ...]
    #: How many of those files are unreadable, too large or withheld, so that their lines are not counted.
    unread: int
    generated_lines: int
    concepts: tuple[str, ...]
    items: tuple[Item, ...]
    #: For the root, the tour from the entry points to the core.
    key_files: tuple[Reading, ...]
    diagram: Diagram
    #: Other folders, each with the number of files that depend on the other side.
    uses: tuple[tuple[str, int], ...]
    used_by: tuple[tuple[str, int], ...]
    #: How many outside files import from it, how many it imports, and how many import it through others.
    coupling: Coupling
    cycles: tuple[tuple[Location, ...], ...]
    scripts: tuple[Script, ...]
    keywords: tuple[Heading, ...]
    #: `keywords` holds only the leading definitions.
    abridged: bool


class _FileRow(Record):
    """What the folders above a file count of it."""

    language_name: str
    lines: int
    is_unread: bool
    #: Its say in what a folder is about, and its concepts without their lines.
    weight: float
    concepts: tuple[Term, ...]
    postings: int
    #: It has a place in diagrams.
    is_drawn: bool
    is_code: bool
    is_generated: bool


@stored
def folder_report(index: Index, folder: str) -> FolderReport:
    """The report of a folder, or of the root."""
    contents, members = folder_contents(index)[folder], files_under(index, folder)
    rows = for_each(_row, index, members)
    abridged = _is_abridged(index, folder)
    uses, used_by = _folder_imports(index).get(folder, ((), ()))
    items = [_folder_item(index, child) for child in contents.folders]
    return FolderReport(
        path=folder,
        summary=folder_summary(index, folder),
        introduction=introduction_of(index, folder, contents.files),
        siblings=_siblings(index).get(folder, (None, None)),
        languages=_languages(rows.values()),
        code_languages=tuple(
            (name, lines) for name, _, lines in _languages(row for row in rows.values() if row.is_code)
        ),
        unread=sum(row.is_unread for row in rows.values()),
        generated_lines=sum(row.lines for row in rows.values() if row.is_generated),
        concepts=folder_concepts((row.concepts, row.weight) for row in rows.values()),
        items=(*items, *for_each(_file_item, index, sorted(contents.files, key=str.casefold)).values()),
        key_files=_key_files(index, folder),
        diagram=_diagram(index, folder, {path: row.lines for path, row in rows.items() if row.is_drawn}),
        uses=uses,
        used_by=used_by,
        coupling=_coupling(index, folder),
        cycles=_cycles(index, members),
        scripts=tuple(each for each in index.entry_points if is_under(each.target.path, folder)),
        keywords=_keywords(index, folder),
        abridged=abridged,
    )


@stored
def folder_summary(index: Index, folder: str) -> tuple[Part, ...]:
    """One sentence on a folder."""
    contents = folder_contents(index)[folder]
    introduction = introduction_of(index, folder, contents.files)
    own = as_sentence(introduction[1].summary) if introduction else ()
    if not own and not contents.files and len(contents.folders) == 1:
        inner = folder_summary(index, contents.folders[0])
        if not names_children(inner):
            return inner
    return own or derived_summary(index, folder, _readings(index).get(folder, ()))


@TABLES_PASS.includes
@stored
def _row(index: Index, path: str) -> _FileRow:
    facts, links = index.facts[path], index.links[path]
    # A link's lines count where its target is.
    lines = 0 if index.entries[path].link_to else facts.line_count
    # A crowd of tiny, alike files must not decide what a folder is about.
    weight = sqrt(lines) if index.kinds[path] is FileKind.LIBRARY else sqrt(lines) * 0.2
    # A hub imports its whole folder and is imported by it, which would make a cycle of everything.
    has_class = any(symbol.kind is SymbolKind.CLASS for symbol in facts.symbols)
    is_hub = links.is_package and bool(links.reexports) and not has_class
    return _FileRow(
        facts.language_name,
        lines,
        bool(index.entries[path].size) and not facts.line_count,
        weight,
        tuple(Term(term.key, term.form, 0, ()) for term in topics_of(index, path)),
        len(postings_of(index, path)),
        bool(facts.symbols)
        and is_program(facts)
        and not is_hub
        and not (index.is_stub(path) and links.companions),
        is_program(facts)
        and index.kinds[path] not in (FileKind.GENERATED, FileKind.DOCS, FileKind.CONFIG, FileKind.BUILD)
        and not (is_vendored(path) or is_test_data(path) or _IS_SERVED(path)),
        index.kinds[path] is FileKind.GENERATED,
    )


@stored_by_key
def _siblings(index: Index) -> dict[str, tuple[str | None, str | None]]:
    return neighbours([folder for folder in folder_contents(index) if folder])


@stored_by_key
def _folder_imports(index: Index) -> dict[str, tuple[_FolderCounts, _FolderCounts]]:
    uses, used_by = folder_imports(index)
    return {
        folder: (tuple(uses[folder].most_common()), tuple(used_by[folder].most_common()))
        for folder in dict.fromkeys([*uses, *used_by])
    }


@stored_by_key
def _readings(index: Index) -> dict[str, list[Reading]]:
    """By folder: the few files under it that matter most."""
    readings: dict[str, list[Reading]] = defaultdict(list)
    for reading in reading_order(index):
        for folder in ancestors(reading.path):
            if len(readings[folder]) < _WORTH_RANKING:
                readings[folder].append(replace(reading, score=0))
    return readings


def _key_files(index: Index, folder: str) -> tuple[Reading, ...]:
    if not folder:
        return tuple(tour(index, reading_order(index)))
    readings = _readings(index).get(folder, ())
    if len(readings) < _WORTH_RANKING:
        return ()
    return tuple(with_summary(index, reading) for reading in readings[:_KEY_FILES])


def _diagram(index: Index, folder: str, code: Mapping[str, int]) -> Diagram:
    """Of the library's code where that has a structure, as tests and examples import everything."""
    library = [path for path in code if index.kinds[path] is FileKind.LIBRARY and not is_vendored(path)]
    for paths in (library, code):
        diagram = diagram_of(index, folder, {path: code[path] for path in paths})
        if diagram.boxes:
            return diagram
    return Diagram()


@stored
def _coupling(index: Index, folder: str) -> Coupling:
    graph, members = index.imports, files_under(index, folder)
    importers = {other for path in members for other in graph.importers[path]}.difference(members)
    imported = {other for path in members for other in graph.imports[path]}.difference(members)
    # The files of one package reach each other by any shared name.
    is_implicit = any(index.language(path).imports_implicitly for path in importers)
    return Coupling(len(importers), len(imported), reach=0 if is_implicit else graph.reach(folder))


def _cycles(index: Index, paths: list[str]) -> tuple[tuple[Location, ...], ...]:
    """Where there is a library, a cycle among its examples or tests says nothing of its structure."""
    graph = index.imports
    library = [path for path in paths if index.kinds[path] is FileKind.LIBRARY and not is_vendored(path)]
    members = set(library or paths)
    return tuple(
        graph.shortest_cycle([path for path in tangle if path in members])
        for tangle in graph.tangles
        if not members.isdisjoint(tangle)
    )


def _languages(rows: Iterable[_FileRow]) -> tuple[tuple[str, int, int], ...]:
    files: Counter[str] = Counter()
    lines: Counter[str] = Counter()
    for row in rows:
        files[row.language_name] += 1
        lines[row.language_name] += row.lines
    return tuple((language, files[language], count) for language, count in lines.most_common())


@stored
def _folder_item(index: Index, folder: str) -> Item:
    files, summary = len(paths_under(index, folder)), folder_summary(index, folder)
    return Item(folder, ItemKind.FOLDER, files, Measure.FILE, summary, bool(_keywords(index, folder)))


@PAGES_PASS.includes
@stored
def _file_item(index: Index, path: str) -> Item:
    size = index.entries[path].size
    if path not in index.facts:
        return Item(path, ItemKind.BINARY, size, Measure.BYTE, tuple(of_binary(index, path)))
    kind, lines, summary = index.kinds[path], index.facts[path].line_count, summary_of(index, path)
    if size and not lines:
        return Item(path, kind, size, Measure.BYTE, summary)
    return Item(path, kind, lines, Measure.LINE, summary)


@stored
def _is_abridged(index: Index, folder: str) -> bool:
    return (
        sum(row.postings for row in for_each(_row, index, files_under(index, folder)).values()) > _FULL_INDEX
    )


@stored
def _keywords(index: Index, folder: str) -> tuple[Heading, ...]:
    if not folder:
        return ()
    members = files_under(index, folder)
    if not _is_abridged(index, folder):
        return tuple(headings(chain.from_iterable(shown_postings(index, path) for path in members)))
    defined = list(chain.from_iterable(for_each(_leading_postings, index, members).values()))
    # A term has its namesakes too, or it would seem to be the only one.
    terms = {term for _, term, _ in nlargest(_LEADING, defined, key=itemgetter(0))}
    return tuple(headings(found[1:] for found in defined if found[1] in terms))


@PAGES_PASS.includes
@stored
def _leading_postings(index: Index, path: str) -> list[tuple[int, str, Posting]]:
    """A file's classes and functions, each after how prominent it is."""
    found = []
    for term, posting in postings_of(index, path):
        if posting.kind in _LEADING_KINDS and is_for_folders(index, term, posting):
            users = index.views.use_count(Target(path, posting.symbol)).bit_length()
            found.append((users + (posting.kind == SymbolKind.CLASS), term, posting))
    return nlargest(_LEADING, found, key=itemgetter(0))
