"""Answers as workflow commands, which GitHub shows beside the lines of a pull request."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..queries.check.findings import Finding
from ..queries.impact import Review
from .findings import sentence_of

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def findings_annotations(findings: Sequence[Finding], prefix: str) -> Iterator[str]:
    """`prefix` leads from the top of the repository to the root."""
    for each in findings:
        level = "error" if each.fails else "notice" if each.waiver else "warning"
        yield _command(level, prefix + each.path, each.line, each.rule, sentence_of(each))


def impact_annotations(review: Review, prefix: str) -> Iterator[str]:
    """GitHub shows only the first few, so the changed signatures and the docs go first."""

    def notice(path: str, line: int, title: str, message: str) -> str:
        return _command("notice", prefix + path, line, title, message)

    for row in review.changed:
        if row.change == "signature":
            yield notice(row.target.path, row.line, "Signature", f"{row.target.symbol}: {row.reason}")
    for doc in review.docs:
        yield notice(doc.path, doc.line, "Read again", f"This {doc.reason}, which changed.")
    for row in review.unreached():
        message = f"No test is known to reach {row.target.symbol}."
        yield notice(row.target.path, row.line, "Not reached", message)
    for user in review.impact.affected:
        if user.distance == 1:
            message = f"{user.target.symbol or 'This file'} {user.reason}."
            yield notice(user.target.path, user.line, "Affected", message)


def _command(level: str, path: str, line: int, title: str, message: str) -> str:
    properties = f"file={path.translate(_IN_PROPERTY)},line={line},title={title}"
    return f"::{level} {properties}::{message.translate(_IN_MESSAGE)}"
