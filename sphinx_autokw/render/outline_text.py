"""The answer of `autokw outline` as text and as JSON, within a budget."""

from ..queries.outline import Landmark, Outline
from ..reports.wording import counted, signature_of
from ..text.lines import one_line
from .budget import most_that_fit

_LONGEST_SIGNATURE, _LONGEST_SUMMARY = 140, 100
#: Rows seldom take fewer on average, so more landmarks than this allows would not fit.
_TOKENS_PER_ROW = 4


def most_rows(tokens: int) -> int:
    """How many landmarks to ask for."""
    return 1 + tokens // _TOKENS_PER_ROW


def outline_text(outline: Outline, tokens: int) -> str:
    """A line for each landmark that fits, and a last one on what does not."""
    return _text(outline, _fitting(outline, tokens)) or "No definitions."


def outline_json(outline: Outline, tokens: int) -> list[dict[str, object]]:
    """The rows of the text."""
    return [
        {
            "path": each.path,
            "line": each.symbol.line,
            "name": each.symbol.name,
            "signature": one_line(signature_of(each.symbol), _LONGEST_SIGNATURE),
            "kind": each.symbol.kind,
        }
        for each in _by_file(outline.landmarks[: _fitting(outline, tokens)])
    ]


def _fitting(outline: Outline, tokens: int) -> int:
    return most_that_fit(lambda count: _text(outline, count), len(outline.landmarks), tokens)


def _text(outline: Outline, count: int) -> str:
    lines = list(map(_line, _by_file(outline.landmarks[:count])))
    left = [counted(outline.definitions - count, "more definition")] * (count < outline.definitions)
    left += [counted(outline.other_files, "lesser file")] * bool(outline.other_files)
    if left:
        lines.append(f"… and {' and '.join(left)}. Name a path, or raise --tokens.")
    return "\n".join(lines)


def _by_file(landmarks: list[Landmark]) -> list[Landmark]:
    """The weightiest file first, and each in the order of its code, but with members under their type."""
    ranks = {path: rank for rank, path in enumerate(dict.fromkeys(each.path for each in landmarks))}
    return sorted(
        landmarks,
        key=lambda each: (
            ranks[each.path],
            (each.enclosing or each.symbol).line,
            bool(each.enclosing),
            each.symbol.line,
        ),
    )


def _line(landmark: Landmark) -> str:
    symbol = landmark.symbol
    signature = one_line(signature_of(symbol), _LONGEST_SIGNATURE)
    if landmark.enclosing:
        return f"  :{symbol.line} {signature}"
    qualifier = symbol.name.removesuffix(symbol.short_name)
    line = f"{landmark.path}:{symbol.line} {symbol.label or symbol.kind} {qualifier}{signature}"
    return f"{line}  # {one_line(landmark.summary, _LONGEST_SUMMARY)}" if landmark.summary else line
