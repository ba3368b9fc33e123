"""The strip under a file's title."""

from __future__ import annotations

from ...languages.conventions import is_program, is_vendored
from ...model.facts import Facts
from ...model.kinds import FileKind
from ...model.markup import Look, Node, Part, Place, PlaceKind, Tag
from ...paths import name_of
from ...reports.files import FileReport
from ...reports.summaries_of_tests import are_all_tests_known, named_tests
from ...reports.wording import counted
from ..parts import code, joined, link, node, paragraph, size_of


def metadata(report: FileReport, facts: Facts) -> list[Node]:
    kind = facts.machine_made or report.kind
    items: list[Part] = [facts.language_name] if report.size or facts.language != "text" else []
    # A file that is no code counts as the library's only for want of a better kind.
    if kind is FileKind.LIBRARY and is_vendored(report.path):
        items.append("vendored")
    elif kind is FileKind.LIBRARY and (report.scripts or report.path.endswith("__main__.py")):
        items.append("program")
    elif kind is FileKind.EXAMPLE and "bench" in report.path:
        items.append("benchmark")
    elif (kind is FileKind.LIBRARY and facts.text.startswith("#!/") and not report.importers) or (
        kind is FileKind.BUILD
        and (facts.language == "shell" or report.path.startswith(("scripts/", "tools/", "bin/")))
    ):
        items.append("script")
    elif kind is FileKind.CONFIG and facts.language == "json" and not facts.title:
        items.append("data or config")
    elif kind is not FileKind.LIBRARY or is_program(facts):
        items.append("main code" if kind is FileKind.LIBRARY else kind.replace("_", " "))
    # No import can name `gunicorn.conf.py`.
    if report.links.module and name_of(report.path).count(".") < 2:
        items.append(node(Tag.SPAN, "module ", code(report.links.module)))
    # A notebook's lines are those of its cells as they are shown, and not the file's.
    if facts.text and facts.language != "notebook":
        items.append(link(Place(PlaceKind.FILE, report.path, "source"), counted(facts.line_count, "line")))
    items.append(size_of(report.size))
    if tests := len(named_tests(report.links.tests)):
        items.append("at least " * (not are_all_tests_known(facts, report.links)) + counted(tests, "test"))
    if report.coupling.fan_in:
        users = f"a direct dependency of at least {counted(report.coupling.fan_in, 'file')}"
        items.append(link(Place(PlaceKind.FILE, report.path, "dependencies"), users))
    original = link(Place(PlaceKind.ORIGINAL, report.path), " · original", style=Look.EXTRA)
    docs = link(Place(PlaceKind.DOCS, report.path), " · docs", style=Look.EXTRA)
    return [paragraph(*joined(items, " · "), docs, original, style="strip")]
