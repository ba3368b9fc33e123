"""The report of each file."""

from msgspec.structs import replace

from ..index.files import LinkedFiles
from ..index.imports import Coupling
from ..index.index import Index
from ..index.views import Importer, Inheritance, Use, Views
from ..index.wiring.endpoints import Endpoint
from ..model.facts import Note, Term
from ..model.kinds import FileKind
from ..model.links import Links, Script
from ..model.markup import Part
from ..model.record import Record, digest
from ..paths import neighbours
from ..store.passes import Pass
from ..store.results import hash_of, stored, stored_by_key
from ..tree.history import FileHistory
from .calls import CallReport, call_reports
from .examples import Example, examples_of
from .explanations import Explanation, explanation_of
from .notes import notes_of
from .related import Relative, related_files
from .summaries import summary_of
from .testing import TestingReport, TestUse, surest_tests, testing_of, tests_of
from .topics import topics_of

#: What may need any other file's results.
PAGES_PASS = Pass()


class FileReport(Record):
    """All that a file's page shows beside its facts."""

    path: str
    #: Stands for the file's facts in the hash.
    key: str
    size: int
    kind: FileKind
    summary: tuple[Part, ...]
    explanation: Explanation
    #: The files before and after it in its folder.
    siblings: tuple[str | None, str | None]
    concepts: tuple[Term, ...]
    #: Those of them that its page shows.
    topics: tuple[Term, ...]
    notes: tuple[Note, ...]
    links: Links
    importers: tuple[Importer, ...]
    uses: dict[str, tuple[Use, ...]]
    inheritance: dict[str, Inheritance]
    coupling: Coupling
    scripts: tuple[Script, ...]
    #: By definition: the routes and commands that it serves.
    endpoints: dict[str, list[Endpoint]]
    tests: tuple[TestUse, ...]
    testing: TestingReport
    calls: dict[str, CallReport]
    history: FileHistory | None
    examples: tuple[Example, ...]
    related: tuple[Relative, ...]


def file_report(index: Index, path: str) -> FileReport:
    """The report of a file that has a page."""
    uses, calls = dict(index.views.uses(path).whole()), call_reports(index, path)
    return replace(lean_report(index, path), links=index.links[path], uses=uses, calls=calls)


@PAGES_PASS.includes
@stored
def lean_report(index: Index, path: str) -> FileReport:
    """Its hash stands for the page. The three largest fields are stored apart, and only `key` has them."""
    facts, tests, history = index.facts[path], tests_of(index, path), index.history
    apart = (
        hash_of(LinkedFiles.links_of, index.files, path),
        hash_of(Views.uses, index.views, path),
        hash_of(call_reports, index, path),
    )
    return FileReport(
        path=path,
        key=digest(index.entries[path].key, facts.problem, apart),
        size=index.entries[path].size,
        kind=index.kinds[path],
        summary=summary_of(index, path),
        explanation=explanation_of(index, path),
        siblings=_siblings(index)[path],
        concepts=index.concepts(path),
        topics=topics_of(index, path),
        notes=notes_of(index, path),
        links=Links(),
        importers=index.views.importers(path),
        uses={},
        inheritance=index.views.inheritance(path),
        coupling=index.imports.coupling(path),
        scripts=_scripts(index).get(path, ()),
        endpoints=index.endpoints.served_by(path),
        tests=tests,
        # No test runs a stub.
        testing=TestingReport()
        if index.is_stub(path)
        else testing_of(index, path, surest_tests(index, path), tests),
        calls={},
        # A link's own history is not that of the text on its page.
        history=history.files.get(path) if history and not index.entries[path].link_to else None,
        examples=examples_of(index, path),
        related=related_files(index, path),
    )


@stored_by_key
def _siblings(index: Index) -> dict[str, tuple[str | None, str | None]]:
    return neighbours(list(index.facts))


@stored_by_key
def _scripts(index: Index) -> dict[str, tuple[Script, ...]]:
    paths = dict.fromkeys(script.target.path for script in index.entry_points)
    return {path: tuple(each for each in index.entry_points if each.target.path == path) for path in paths}
