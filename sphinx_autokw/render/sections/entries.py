"""One definition's entry: its signature and comment, its kin, and who uses it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from ...index.graph import ANY_OVERLOAD
from ...index.views import Inheritance
from ...languages.table import language_by_id
from ...model.facts import Facts, Prose, Symbol
from ...model.kinds import CODE_KINDS, FUNCTION_KINDS, FileKind, SymbolKind
from ...model.links import Links, Target
from ...model.markup import Look, Node, Part, Place, PlaceKind, Tag, plain
from ...paths import name_of
from ...reports.addresses import anchor, form_anchor
from ...reports.files import FileReport
from ...reports.wording import told_apart
from ..definitions import Definition, own_name
from ..endpoints import endpoint_rows
from ..parts import (
    Row,
    code,
    folded,
    joined,
    labelled,
    line_number,
    link,
    list_of,
    muted,
    node,
    paragraph,
    run_of,
    to_definition,
    to_line,
)
from ..prose import mentions_of, with_links
from .calls import call_rows
from .users import Users, by_overload

_FORMS_SHOWN = 4
_NAMES_SHOWN = 6
_FOR_THE_COMPILER = re.compile(
    r"(?:allow|warn|deny|expect)\(|derive\(Debug\)|inline\b|SuppressWarnings\b"
).match
_AROUND_EVERY_TEST = re.compile(
    r"(?:async)?(?:set_?up|tear_?down)_?(?:class|module|method|function)?", re.I
).fullmatch
_LINES_OF_DECORATORS = 200
_FIRST_ARGUMENT = re.compile(
    r"""\(\s*((?:\w+=)?(?:"[^"\n]{1,60}"|'[^'\n]{1,60}'|[\w.]{1,40}|[(\[][\w"', ./-]{1,80}[)\]]))\s*([,)])"""
).match
#: How a language writes a decorator, where that is not with an `@`.
_DECORATORS = {"rust": "#[{}]"}


class Entries:
    """Makes the entries of one file."""

    def __init__(self, report: FileReport, facts: Facts, plain_names: Mapping[str, str]) -> None:
        self._report, self._path, self._text = report, report.path, facts.text
        self._mentions = mentions_of(report, facts)
        self._users = Users(report, facts)
        self._plain_names = plain_names
        language = language_by_id(facts.language)
        self._is_stub = language.is_stub(report.path)
        self._overriding = "Overrides" if language.has_inheritance else "Implements"
        self._decorator = _DECORATORS.get(facts.language, "@{}")

    def entry(self, definition: Definition, nested: bool) -> Node:
        """`nested` says that it will stand under its owner's entry."""
        symbol = definition.symbol
        body = self._comment(symbol, definition.doc_of(symbol))
        if not body and (purpose := self._report.explanation.purposes.get(symbol.name)):
            body = [paragraph(*purpose)] if symbol.kind not in FUNCTION_KINDS else []
        if len(definition.forms) == 1:
            users = self._users.rows(symbol, self._report.uses.get(symbol.name, ()))
            if _AROUND_EVERY_TEST(symbol.short_name) and self._report.kind is FileKind.TEST:
                users = []
            if symbol.autouse:
                users = [
                    (
                        "Used in tests",
                        [paragraph("all that it is visible to, as it is set to ", code("autouse"))],
                    )
                ]
            body += labelled(*self._kin(symbol), *users, *call_rows(self._report, symbol))
        else:
            body += self._overloaded(definition)
        head = self._head(symbol, nested)
        if symbol.name in self._plain_names:
            head.append(node(Tag.SPAN, id=anchor("use", self._plain_names[symbol.name])))
        # The side panel's outline has such an entry even where it is folded away.
        is_code = symbol.kind in CODE_KINDS and not symbol.local and not symbol.test_only
        return _entry(head, body, "entry code" if is_code else "entry", anchor("use", symbol.name))

    def _overloaded(self, definition: Definition) -> list[Node]:
        """A form with a comment or users of its own gets an entry, and any other a line."""
        symbol = definition.symbol
        uses = by_overload(self._report.uses.get(symbol.name, ()), len(definition.forms))
        uncertain = uses.pop(ANY_OVERLOAD, [])
        own_users: list[Row] = []
        lines, entries = [], []
        for position, form in enumerate(definition.forms):
            users = self._users.rows(form, uses.get(position, ()))
            if form is symbol:
                own_users = users
                continue
            identity = form_anchor("use", form.name, position)
            comment = []
            if form.doc is not definition.doc_of(symbol):
                comment = self._comment(form, form.doc)
            if comment or users:
                head = self._head(form, nested=True)
                entries.append(_entry(head, comment + labelled(*users), "entry form", identity))
            else:
                written = code(form.short_name + form.signature)
                lines.append(node(Tag.LI, written, " ", line_number(self._path, form.line), id=identity))
        rows = [("Also as", list_of(lines, _FORMS_SHOWN, "forms")), *self._kin(symbol), *own_users]
        shared = self._users.rows(symbol, uncertain)
        shared += call_rows(self._report, symbol)
        if not uses and not entries:
            return labelled(*rows, *shared)
        if of_any := labelled(*shared):
            entries += [paragraph("For any of its forms:", style="muted"), *of_any]
        return labelled(*rows) + entries

    def _head(self, symbol: Symbol, nested: bool) -> list[Part]:
        written: list[Part] = [
            *self._qualifier(symbol, nested),
            to_line(self._path, symbol.line, node(Tag.STRONG, own_name(symbol))),
        ]
        # A value that is cut at its opening bracket shows nothing.
        if symbol.kind in CODE_KINDS or symbol.signature.strip(" =([{…"):
            written.append(muted(symbol.signature))
        about = f"{symbol.label or symbol.kind} · line {symbol.line}"
        if symbol.complexity and not symbol.declaration and not self._is_stub:
            about += f" · complexity {symbol.complexity}"
        docs = link(Place(PlaceKind.DOCS, self._path, symbol.name), " · docs", style=Look.EXTRA)
        return [
            node(Tag.SPAN, *written, style="signature"),
            " ",
            node(Tag.SPAN, about, docs, style=Look.ABOUT),
        ]

    def _qualifier(self, symbol: Symbol, nested: bool) -> list[Part]:
        """What stands before its own name. An owner in another file is a link."""
        name = own_name(symbol)
        if symbol.name == name or not symbol.name.endswith(name):
            return []
        qualifier = symbol.name.removesuffix(name)
        if nested:
            return [node(Tag.SPAN, qualifier, style="owner")]
        if symbol.kind is SymbolKind.METHOD:
            owners = self._named_elsewhere.get(symbol.parent, ())
            if len(owners) == 1:
                return [to_definition(next(iter(owners)), qualifier)]
        return [muted(qualifier)]

    @cached_property
    def _named_elsewhere(self) -> dict[str, set[Target]]:
        """By name: the definitions of other files that this one refers to."""
        found: dict[str, set[Target]] = {}
        for target in self._report.links.references:
            if target and target.path != self._path:
                found.setdefault(target.symbol, set()).add(target)
        return found

    def _comment(self, symbol: Symbol, doc: Prose | None) -> list[Node]:
        if not doc:
            return []
        mentions = self._mentions.get(symbol.name)
        summary = with_links(doc.summary, mentions)
        blocks = []
        if any(map(str.isalnum, plain(summary))):
            blocks.append(paragraph(*summary))
        if doc.rest:
            # The sentence stands outside the fold, since a link may not be part of a button.
            blocks.append(folded("Details", *with_links(doc.rest, mentions), style="details"))
        return blocks

    def _kin(self, symbol: Symbol) -> list[Row]:
        is_test = self._report.kind is FileKind.TEST
        served = () if is_test and symbol.local else self._report.endpoints.get(symbol.name, ())
        # A handler without a name is called after its route.
        rows = endpoint_rows([each for each in served if each.label != symbol.name.removesuffix(" handler")])
        if proviso := self._report.explanation.provisos.get(symbol.name):
            test = (" ", code(proviso.test)) if proviso.test else ()
            label = "Defined" if symbol.kind in CODE_KINDS else "Has this value"
            rows.append(
                (
                    label,
                    [
                        paragraph(
                            proviso.when.before(proviso.test),
                            *test,
                            " ",
                            line_number(self._path, proviso.line),
                        )
                    ],
                )
            )
        if others := self._report.links.alternatives.get(symbol.name):
            files = [to_definition(Target(each, symbol.name), name_of(each)) for each in others]
            rows.append(("In other builds", run_of(files, _NAMES_SHOWN)))
        if names := [name for name in symbol.decorators if not _says_no_more(name, symbol)]:
            rows.append(("Decorated", run_of(self._as_written(names, symbol), _NAMES_SHOWN)))
        if not all(_goes_without_saying(base, symbol) for base in symbol.bases):
            rows.append(("Bases", run_of(_bases(self._report.links, symbol), _NAMES_SHOWN)))
        if inheritance := self._report.inheritance.get(symbol.name):
            if inheritance.overrides:
                rows.append((self._overriding, [paragraph(to_definition(inheritance.overrides))]))
            rows.append(_heirs(inheritance, symbol))
        return rows

    def _above(self, symbol: Symbol) -> str:
        """The text that holds its decorators."""
        return "\n".join(self._lines[max(0, symbol.line - 1 - _LINES_OF_DECORATORS) : symbol.line - 1])

    def _as_written(self, decorators: Sequence[str], symbol: Symbol) -> list[Part]:
        """Each with its first argument, which says what it patches, varies or answers."""
        text = above = self._above(symbol)
        written = []
        for name in reversed(decorators):
            start = text.rfind(f"@{name}")
            argument = _FIRST_ARGUMENT(text, start + len(name) + 1) if start >= 0 else None
            text = text[:start] if start >= 0 else text
            arguments = f"({argument[1]}{', …' * (argument[2] == ',')})" if argument else ""
            is_called = start >= 0 and above.startswith("(", start + len(name) + 1)
            arguments = arguments or "(…)" * (is_called and not above.startswith("()", start + len(name) + 1))
            written.append(self._decorator.format(name) + arguments)
        return [code(each) for each in reversed(written)]

    @cached_property
    def _lines(self) -> list[str]:
        return self._text.split("\n")


def _entry(head: Sequence[Part], body: Sequence[Node], style: str, identity: str) -> Node:
    return Node(Tag.DL, (Node(Tag.DT, tuple(head)), Node(Tag.DD, tuple(body))), style=style, id=identity)


def _says_no_more(decorator: str, symbol: Symbol) -> bool:
    return bool(_FOR_THE_COMPILER(decorator)) or re.split(r"\.|::", decorator)[-1] in (
        symbol.label.replace(" ", ""),
        *("overload", "asyncio", "anyio", "django_db", "Override", "Test", "rstest"),
        "test" * symbol.test_only,
    )


def _goes_without_saying(base: str, symbol: Symbol) -> bool:
    """Every migration of Django's is a `Migration(migrations.Migration)`."""
    return base in ("object", "unittest.TestCase", "TestCase") or (base, symbol.name) == (
        "migrations.Migration",
        "Migration",
    )


def _bases(links: Links, symbol: Symbol) -> list[Part]:
    targets = links.bases.get(symbol.name, ())
    if len(targets) != len(symbol.bases):
        return [code(base) for base in symbol.bases]
    names = links.base_names.get(symbol.name) or [""] * len(targets)
    return [
        to_definition(target, code(base)) if target else _outside_base(base, name)
        for base, target, name in zip(symbol.bases, targets, names, strict=True)
    ]


def _outside_base(written: str, name: str) -> Part:
    """Under an alias, it would be taken for another class of that name."""
    is_alias = name and written.isidentifier() and written != name.rpartition(".")[2]
    return link(Place(PlaceKind.OUTSIDE, name), code(name if is_alias else written))


def _heirs(inheritance: Inheritance, symbol: Symbol) -> Row:
    """Those that exist only in tests are folded."""
    in_tests = set(inheritance.test_heirs)
    real, testing = [], []
    for heir, name in zip(inheritance.heirs, told_apart(inheritance.heirs), strict=True):
        if symbol.kind is SymbolKind.METHOD:
            name = name.removesuffix(symbol.short_name).rstrip(".:") or name
        if heir in in_tests:
            testing.append(to_definition(heir, code(name)))
        else:
            real.append(to_definition(heir, code(name)))
    blocks = run_of(real, _NAMES_SHOWN)
    if testing:
        blocks.append(folded(f"{len(testing):,} in tests", paragraph(*joined(testing))))
    return _heirs_label(symbol), blocks


def _heirs_label(symbol: Symbol) -> str:
    is_protocol = any(base.partition("[")[0].rpartition(".")[2] == "Protocol" for base in symbol.bases)
    if is_protocol or symbol.label in ("interface", "trait"):
        return "Implemented or extended by"
    if symbol.kind is not SymbolKind.METHOD:
        return "Subclasses"
    if symbol.declaration:
        return "Implemented by"
    return "Overridden by"
