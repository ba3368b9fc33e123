"""A file's sections in brief, for the Markdown edition: its readers pay for every word.

Nothing is repeated that the source on the same page shows, and what a web page folds away is only counted.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..index.views import Use
from ..model.facts import Facts, Symbol
from ..model.kinds import FileKind, Role
from ..model.links import Location
from ..model.markup import Node, Part, Tag
from ..reports.files import FileReport
from ..reports.wording import counted, signature_of
from .definitions import definitions_of, has_entry, is_hidden, is_slight, usage_of
from .pages import file_sections
from .parts import Section, code, joined, node, paragraph, to_definition, to_file, to_site
from .sections.analysis import todos

_USERS_NAMED = 3
_HEIRS_NAMED = 3
_TEST_FILES_NAMED = 3
#: The block of the overview that the analysis makes needless.
_REPEATED = "main"


def brief_sections(report: FileReport, facts: Facts, names: Sequence[str]) -> list[Section]:
    """The sections of a file's page that have something to say, under their usual titles."""
    sections = []
    for section in file_sections(report, facts, names):
        blocks = section.blocks
        if section.name == "analysis" and ("source" in names or any(map(has_entry, facts.symbols))):
            blocks = _analysis(report, facts, has_source="source" in names)
        elif section.name == "testing":
            blocks = _testing(report)
        elif section.name != "source":
            blocks = [block for block in blocks if not block.style.startswith(_REPEATED)]
            blocks = [part for part in _unfolded(blocks) if isinstance(part, Node)]
        if blocks:
            sections.append(section._replace(blocks=blocks))
    return sections


def _unfolded(parts: Sequence[Part]) -> Iterator[Part]:
    """Each fold gives way to its label, which counts what it held. A docstring's rest is in the source."""
    for part in parts:
        if isinstance(part, str):
            yield part
        elif part.style == "helpers":
            continue
        elif part.tag is Tag.MORE:
            yield f"and {part.value}"
        elif part.tag is not Tag.DETAILS:
            yield replace(part, children=tuple(_unfolded(part.children)))
        elif part.style != "details":
            yield paragraph("And ", part.children[0], ".")


def _analysis(report: FileReport, facts: Facts, has_source: bool) -> list[Node]:
    """A line for each definition. Beside the source, only for those that other files can care about."""
    rows = []
    for definition in definitions_of(facts).values():
        symbol = definition.symbol
        ties = _ties(report, symbol)
        is_minor = is_hidden(symbol) or is_slight(symbol) or (has_source and report.kind is FileKind.TEST)
        if not has_entry(symbol) or (is_minor and not usage_of(report, symbol.name).files):
            continue
        name = symbol.name
        if not has_source:
            name = name.removesuffix(symbol.short_name) + signature_of(symbol)
            if doc := definition.doc_of(symbol):
                ties = [" ", *doc.summary, *ties]
        rows.append(node(Tag.LI, code(name), f" {symbol.label or symbol.kind}, line {symbol.line}.", *ties))
    blocks = []
    if rows:
        blocks = [paragraph("Public or used elsewhere. Users are a lower bound."), node(Tag.UL, *rows)]
    return blocks + todos(report)


def _ties(report: FileReport, symbol: Symbol) -> list[Part]:
    """The other files that use a definition, and what builds on it."""
    uses = [use for use in report.uses.get(symbol.name, ()) if use.path != report.path]
    users = sorted((use for use in uses if not use.test), key=lambda use: -len(use.sites))
    named: list[Part] = [to_site(_first_site(use), report.path) for use in users[:_USERS_NAMED]]
    if len(users) > len(named):
        named.append(counted(len(users) - len(named), "more file"))
    if len(uses) > len(users):
        named.append(counted(len(uses) - len(users), "test file"))
    ties: list[Part] = [" Used by ", *joined(named), "."] if named else []
    if kin := report.inheritance.get(symbol.name):
        if kin.overrides:
            ties += " Overrides ", to_definition(kin.overrides), "."
        heirs = [heir for heir in kin.heirs if heir not in kin.test_heirs]
        named = [to_definition(heir) for heir in heirs[:_HEIRS_NAMED]]
        if len(heirs) > len(named):
            named.append(f"{len(heirs) - len(named):,} more")
        if named:
            ties += " Extended by ", *joined(named), "."
    return ties


def _first_site(use: Use) -> Location:
    return Location(use.path, min(use.sites, key=lambda site: site.role is Role.IMPORT).line)


def _testing(report: FileReport) -> list[Node]:
    files = report.testing.files
    rows = []
    for listed in files[:_TEST_FILES_NAMED]:
        first = [part for each in listed.likeliest[:1] for part in (", first ", code(each.test.symbol))]
        rows.append(node(Tag.LI, to_file(listed.path), *first))
    if rest := len(files) - len(rows) + report.testing.left_out:
        rows.append(node(Tag.LI, f"{rest:,} more, named by ", code(f"autokw impact {report.path}")))
    return [paragraph("The likeliest tests, judged from the code:"), node(Tag.UL, *rows)]
