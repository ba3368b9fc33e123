"""What a file is for, and its main definitions."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress
from textwrap import shorten

from ...index.views import is_document
from ...index.wiring.endpoints import EndpointKind
from ...model.facts import Facts, Problem, Prose, Symbol
from ...model.kinds import VALUE_KINDS, FileKind, ImportMark, Role, SymbolKind
from ...model.markup import Look, Node, Part, Place, PlaceKind, Tag, plain
from ...reports.addresses import anchor
from ...reports.code_summaries import SERVES
from ...reports.document_summaries import opens_without_title
from ...reports.files import FileReport
from ...reports.summaries import own_summary
from ...reports.wording import as_sentence, counted, listed, listed_with_others
from ..definitions import (
    Definition,
    definitions_of,
    follows_uses,
    is_slight,
    usage_of,
)
from ..parts import (
    code,
    folded,
    line_number,
    link,
    muted,
    node,
    paragraph,
    table,
    to_file,
    to_line,
)
from ..prose import mentions_of, with_links

_USERS_NAMED = 3
_USE_NOTHING = frozenset((ImportMark.TYPING_ONLY, ImportMark.DECLARATION))
_ANY_SIGNATURE = re.compile(r"\((?:self|cls)?(?:,? ?\*+\w+)*\)(?: -> None)?|").fullmatch
_LONGEST_SIGNATURE = 90
#: A longer docstring, in characters or blocks, would push the main definitions off the first screen.
_SHORT_TEXT, _FEW_BLOCKS = 320, 2


def overview(report: FileReport, facts: Facts) -> list[Node]:
    if facts.problem:
        problem = _problem(report.path, facts, facts.problem, "Not analysed")
        if report.summary == (facts.problem.message,):
            return [problem]
        return [paragraph(*report.summary), folded("Why not", problem, style="details")]
    main = _main_definitions(report, facts)
    blocks: list[Node] = []
    doc = own_summary(report.path, facts)
    # The summary passes over a comment that is a fragment, or that says nothing of this file.
    own = as_sentence(doc.summary) if doc else ()
    is_passed_over = doc and report.summary not in ((), own)
    if facts.title and _is_prose(facts):
        is_passed_over = bool(report.summary) and (not own or plain(own) not in plain(report.summary))
    if doc and is_passed_over:
        label = "Its opening" if _is_prose(facts) else "Its opening comment"
        blocks += (
            paragraph(*report.summary),
            folded(label, *_introduction(report, facts, doc), style="details"),
        )
    elif doc:
        blocks += _introduction(report, facts, doc)
    elif SERVES in report.summary:
        blocks.append(paragraph(*report.summary))
    elif sentences := [*report.summary, *_users(report)]:
        blocks.append(paragraph(*sentences))
    effects = report.explanation.effects
    said = "" if doc and not is_passed_over else plain(report.summary)
    if any(isinstance(part, Node) and plain([part]) not in said for part in effects):
        blocks.append(paragraph(*effects))
    if facts.gap:
        blocks.append(_problem(report.path, facts, facts.gap, "Analysed in part"))
    # A table of one row would repeat the sentence above it and the entry below.
    if main and not (len(main) == 1 and main[0].symbol.short_name in said):
        blocks += _table(report, facts, main)
    return blocks


def _is_prose(facts: Facts) -> bool:
    return is_document(facts) or facts.language == "notebook"


def _introduction(report: FileReport, facts: Facts, doc: Prose) -> list[Node]:
    mentions = mentions_of(report, facts).get("")
    title: list[Part] = []
    if facts.title and _is_prose(facts) and not opens_without_title(facts):
        title = [node(Tag.STRONG, facts.title), " " if facts.title[-1] in ".:?!" else ": "]
    first = paragraph(*title, *with_links(doc.summary, mentions), " ", line_number(report.path, doc.line))
    rest = with_links(doc.rest, mentions)
    has_code = any(block.tag is not Tag.P for block in doc.rest)
    is_long = has_code or len(rest) > _FEW_BLOCKS or len(plain(rest)) > _SHORT_TEXT
    # A document's own text follows on the page.
    if rest and (is_long or is_document(facts)):
        rest = (folded("Details", *rest, style="details"),)
    return [node(Tag.DIV, first, *rest, style=Look.PROSE)]


def _main_definitions(report: FileReport, facts: Facts) -> list[Definition]:
    """Those that do the file's work, without the values that nobody else uses."""
    definitions = definitions_of(facts)
    main = [definitions[name] for name in report.explanation.main]
    return [
        each
        for each in main
        if not (is_slight(each.symbol) or (each.symbol.kind in VALUE_KINDS and not each.symbol.doc))
        or usage_of(report, each.symbol.name).files
    ]


def _table(report: FileReport, facts: Facts, main: Sequence[Definition]) -> list[Node]:
    """A column that would be empty is left out, and so is a row with a name alone."""
    namespaces = [symbol.name for symbol in facts.symbols if symbol.kind is SymbolKind.NAMESPACE]
    columns = {
        "Main definitions": [_name(report.path, each, namespaces) for each in main],
        "Summary": [_summary(report, each) for each in main],
    }
    if follows_uses(facts):
        columns["Used by at least"] = [_usage(report, each) for each in main]
    telling = [any(cells) for _, *cells in zip(*columns.values(), strict=True)]
    columns = {title: list(compress(cells, telling)) for title, cells in columns.items()}
    filled = {title: cells for title, cells in columns.items() if any(cells)}
    if not filled:
        return []
    style = "main"
    if "Used by at least" in filled:
        style = "main counted"
    return [table(list(filled), zip(*filled.values(), strict=True), style)]


def _name(path: str, definition: Definition, namespaces: Sequence[str]) -> Sequence[Part]:
    symbol = definition.symbol
    # Namespaces are much the same all down the file.
    name = min([symbol.name, *(symbol.name.removeprefix(f"{each}::") for each in namespaces)], key=len)
    place = Place(PlaceKind.FILE, path, anchor("def", symbol.name))
    return link(place, code(name)), " ", muted(symbol.label or str(symbol.kind))


def _summary(report: FileReport, definition: Definition) -> Sequence[Part]:
    # One word above a definition is the heading of a section.
    if (doc := definition.doc_of(definition.symbol)) and " " in plain(doc.summary).strip():
        return doc.summary
    if served := report.endpoints.get(definition.symbol.name):
        return [
            muted("Answers " if served[0].kind is EndpointKind.ROUTE else "Runs ", code(served[0].label), ".")
        ]
    purpose = report.explanation.purposes.get(definition.symbol.name, ())
    # A method's may be what its class's says already.
    said = plain([*report.summary, *report.explanation.purposes.get(definition.symbol.parent, ())])
    if plain(purpose).removeprefix("It ") in said:
        return _signature(definition.symbol)
    return [muted(*purpose)]


def _signature(symbol: Symbol) -> Sequence[Part]:
    """What a function takes, a class builds on or a value is, where nothing else is known."""
    if symbol.bases and symbol.bases != ("object",):
        return [muted("Builds on ", *listed([*map(code, symbol.bases)]), ".")]
    written = symbol.signature
    is_telling = not _ANY_SIGNATURE(written) and len(written.strip(" =(){[>…")) > 1
    return [muted(code(shorten(written, _LONGEST_SIGNATURE, placeholder=" …")))] if is_telling else ()


def _usage(report: FileReport, definition: Definition) -> Sequence[Part]:
    name = definition.symbol.name
    usage = usage_of(report, name)
    place = Place(PlaceKind.FILE, report.path, anchor("use", name))
    if usage.files:
        in_tests = [muted(f" + {usage.test_files:,} of tests")] if usage.test_files else []
        return (link(place, counted(usage.files, "file")), *in_tests)
    # Tests alone would read as if nothing else used it, and they are only those whose types are known.
    uses = report.uses.get(name, ())
    is_method = definition.symbol.kind is SymbolKind.METHOD
    if usage.test_files and not is_method and any(use.path == report.path and not use.test for use in uses):
        return (link(place, f"this file and {counted(usage.test_files, 'test file')}"),)
    return ()


def _users(report: FileReport) -> list[Part]:
    """Its importers say less than the users of its definitions: one may only re-export them all."""
    sites: Counter[str] = Counter()
    for use in chain.from_iterable(report.uses.values()):
        if not use.test and use.path != report.path and use.sites[0].role is not Role.MENTION:
            sites[use.path] += len(use.sites)
    running = (each for each in report.importers if _USE_NOTHING.isdisjoint(each.marks))
    importers = [each.path for each in running if each.kind != FileKind.TEST and not each.document]
    users = [path for path, _ in sites.most_common()] or importers
    strongest = users[:_USERS_NAMED]
    if not strongest:
        return []
    if len(users) == len(strongest) + 1:
        strongest = users
    named: list[Part] = [to_file(path, report.path) for path in strongest]
    section = "dependencies" if set(users) == set(importers) else "analysis"
    everyone = Place(PlaceKind.FILE, report.path, section)
    # Most users of a hub take from it what others define.
    total = len({*users, *importers}) if report.links.reexports else len(users)
    return [" Used by ", *listed_with_others(named, total, everyone), "."]


def _problem(path: str, facts: Facts, problem: Problem, title: str) -> Node:
    where: list[Part] = []
    if problem.line:
        label: Part = f"Line {problem.line}"
        if problem.line <= facts.line_count:
            label = to_line(path, problem.line, label)
        where = [label, ": "]
    return Node(Tag.ADMONITION, (paragraph(*where, problem.message),), title, "warning")
