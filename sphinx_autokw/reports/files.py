"""The report of each file."""

from collections.abc import Mapping

from ..index.concepts import concepts
from ..index.imports import Standing
from ..index.index import Index
from ..index.views import Importer, Inheritance, Use
from ..model.facts import Note, Term
from ..model.kinds import FileKind
from ..model.links import Links, Script
from ..model.markup import Part
from ..model.record import Record, digest
from ..paths import neighbours
from ..tree.history import FileHistory
from .calls import CallReport
from .examples import Example, examples_of
from .notes import notes_of
from .related import Relative, related_files
from .stored_calls import FileCalls, unpacked_calls
from .summaries import summary_of
from .testing import TestingReport, TestUse, testing_of, tests_of


class FileReport(Record):
    """All that a file's page shows beside its facts."""

    path: str
    #: Stands for the file's facts in the hash.
    key: str
    size: int
    kind: FileKind
    summary: tuple[Part, ...]
    #: The files before and after it in its folder.
    siblings: tuple[str | None, str | None]
    concepts: tuple[Term, ...]
    notes: tuple[Note, ...]
    links: Links
    importers: tuple[Importer, ...]
    uses: dict[str, tuple[Use, ...]]
    inheritance: dict[str, Inheritance]
    standing: Standing
    scripts: tuple[Script, ...]
    tests: tuple[TestUse, ...]
    testing: TestingReport
    packed_calls: bytes
    history: FileHistory | None
    examples: tuple[Example, ...]
    related: tuple[Relative, ...]

    @property
    def calls(self) -> dict[str, CallReport]:
        """By name, for the definitions that have something to show."""
        return unpacked_calls(self.packed_calls)


def file_reports(index: Index, calls: Mapping[str, FileCalls]) -> dict[str, FileReport]:
    """By path, for every file that has a page."""
    topics = concepts(index.facts)
    tests = {path: tests_of(index, path) for path in index.facts}
    related = related_files(index, topics)
    histories = index.history.files if index.history else {}
    siblings = neighbours(list(index.facts))
    return {
        path: FileReport(
            path=path,
            key=digest(index.entries[path].key, facts.problem),
            size=index.entries[path].size,
            kind=index.kinds[path],
            summary=summary_of(index, path),
            siblings=siblings[path],
            concepts=topics.get(path, ()),
            notes=notes_of(index, path),
            links=index.links[path],
            importers=index.views.importers(path),
            uses=index.views.uses(path),
            inheritance=index.views.inheritance(path),
            standing=index.imports.standing(path),
            scripts=tuple(script for script in index.entry_points if script.target.path == path),
            tests=tests[path],
            testing=testing_of(index, calls[path].likeliest, tests[path]),
            packed_calls=calls[path].packed,
            history=histories.get(path),
            examples=examples_of(index, path),
            related=related[path],
        )
        for path, facts in index.facts.items()
    }
