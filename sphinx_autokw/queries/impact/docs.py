"""The places in the docs that refer to what changed, and should be read again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...index.citations import citing, document_of, linking
from ...model.kinds import GROUPING_KINDS, CitationKind
from ...model.links import Target
from ...model.record import Record
from ...reports.impact_changes import Change, ChangeKind
from ...text.identifiers import parts_of
from ..compare.citations import is_history, meanings, section_at
from ..compare.side import Side

_VERBS = {CitationKind.DIRECTIVE: "documents", CitationKind.INCLUDED: "includes", CitationKind.BLOCK: "shows"}
_VERBS[CitationKind.IMPORTED] = "shows"
_ORDER = ("documents", "includes", "names", "links", "shows")
#: These change nothing that a document could say of a file.
_SLIGHT = (ChangeKind.PREAMBLE, ChangeKind.LAYOUT)


class DocRow(Record):
    """A line of a document that refers to something changed."""

    path: str
    line: int
    #: The heading above it.
    section: str
    reason: str
    about: Target
    #: What it refers to is gone, or takes something else.
    is_urgent: bool = False


def docs_of(changes: Sequence[Change], reshaped: set[Target], before: Side, after: Side) -> list[DocRow]:
    """Those about what is gone or `reshaped` first, and code blocks last. Changelogs are left out."""
    rows: dict[tuple[str, int, Target], DocRow] = {}
    for side, is_gone in ((before, True), (after, False)):
        own = [each for each in changes if (each.kind is ChangeKind.DELETED) == is_gone]
        targets = {target for each in own for target in _subjects(side, each)}
        files = {
            each.target.path
            for each in own
            if each.kind not in _SLIGHT and not (is_gone and each.target.symbol)
        }
        files.update(each.old_path for each in changes if is_gone and each.old_path)
        for path, line, verb, about in (*_naming(side, after, targets), *_including(side, after, files, own)):
            reason = f"{verb} {about.symbol or about.path}"
            row = DocRow(
                path, line, section_at(after, path, line), reason, about, is_gone or about in reshaped
            )
            rows.setdefault((path, line, about), row)
    return sorted(
        rows.values(),
        key=lambda row: (
            not row.is_urgent,
            _ORDER.index(row.reason.partition(" ")[0]),
            row.path,
            row.line,
            row.about,
        ),
    )


def _subjects(side: Side, change: Change) -> Iterator[Target]:
    """The docs speak of a constructor by its class, and of a file that is asked about by its definitions."""
    target, symbol = change.target, side.symbol(change.target)
    if symbol and symbol.kind not in GROUPING_KINDS and not symbol.local:
        yield target
        if symbol.parent and side.language(target.path).is_constructor(symbol):
            yield Target(target.path, symbol.parent)
    if change.kind is ChangeKind.ASKED and target.path in side.index.facts:
        for each in side.index.facts[target.path].symbols:
            if not each.local and each.kind not in GROUPING_KINDS and target.symbol in ("", each.parent):
                yield Target(target.path, each.name)


def _naming(side: Side, after: Side, targets: set[Target]) -> Iterator[tuple[str, int, str, Target]]:
    words = {word for each in targets for word in parts_of(each.symbol)[-1:]}
    for path in sorted({path for word in words for path in citing(after.index, word)}):
        for citation in () if is_history(path) else document_of(after.index, path).citations:
            if citation.kind is not CitationKind.MARKER and words.intersection(parts_of(citation.name)[-1:]):
                found = meanings(side, path, citation)
                if len(found) == 1 and found[0].target in targets and not citation.is_historical:
                    yield path, citation.line, _VERBS.get(citation.kind, "names"), found[0].target


def _including(
    side: Side, after: Side, files: set[str], changes: Sequence[Change]
) -> Iterator[tuple[str, int, str, Target]]:
    """A mere link to a file says nothing of its content, unless the file is gone or was asked about."""
    whole = {each.target.path for each in changes if each.kind is ChangeKind.ASKED and not each.target.symbol}
    for path in sorted({path for file in files for path in linking(after.index, file)}):
        document = document_of(after.index, path)
        parts = {each.scope for each in document.citations if each.kind is CitationKind.INCLUDED}
        for written in () if is_history(path) else document.imports:
            file = side.documents.destination(written, path)
            if file and file in files and file != path:
                if written.form == "include" and (written.name not in parts or not after.has_path(file)):
                    yield path, written.line, "includes", Target(file)
                elif file in whole or not after.has_path(file):
                    yield path, written.line, "links to", Target(file)
