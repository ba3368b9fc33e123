"""The text that a hit shows."""

from ...model.facts import Facts, Prose
from ...model.markup import plain

_MAX_TEXT = 160


def line_text(line: str) -> str:
    """A line of source, as a hit shows it."""
    return line.strip()[:_MAX_TEXT]


def summary_text(facts: Facts, doc: Prose | None) -> str:
    """The first sentence of a file or a definition. A machine's has nothing to say."""
    return clipped(plain(doc.summary)) if doc and not facts.machine_made else ""


def clipped(summary: str) -> str:
    """A summary that fits a hit."""
    return summary if len(summary) <= _MAX_TEXT else summary[: _MAX_TEXT - 1].rstrip() + "…"
