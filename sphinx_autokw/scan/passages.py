"""The parts of a file that may tell its subject: its prose without notices, and the start of its code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model.facts import Facts, Prose
from ..text.comments import is_licence
from ..text.tokens import Style, unpack

#: How much is read of each source of words. A file has shown its subject by then.
_MAX_PROSE = 6_000
_MAX_PASSAGE = 500
_MAX_CODE = 12_000

DOCUMENTS = ("markdown", "rst", "notebook", "text")
_LEGAL_HINTS = ("icen", "ICEN", "opyright", "OPYRIGHT", "arrant", "ARRANT", "edistribut", "ermission", "©")
_FENCE = re.compile(r"(?m)^ *(?:```|~~~).*")
#: Orders to linters and compilers that are written as code.
_LINT_ATTRIBUTE = re.compile(
    r"(?m)^[ \t]*(?:#!?\[(?:cfg_attr|allow|deny|warn|forbid|expect|rustfmt)|@Suppress|#[ \t]*pragma).*"
)


class Passage(NamedTuple):
    line: int
    text: str


class _Span(NamedTuple):
    start: int
    stop: int
    style: int


def lead_of(facts: Facts) -> Prose | None:
    """What describes the file: its own docstring, else that of its largest definition."""
    if facts.doc:
        return facts.doc
    described = [symbol for symbol in facts.symbols if symbol.doc and not symbol.private]
    if not described:
        return None
    return max(described, key=lambda symbol: symbol.end_line - symbol.line).doc


def passages_of(facts: Facts, lead_line: int) -> list[Passage]:
    """Docstrings and comments, or a document's text. The one at `lead_line` is read however late it is."""
    text = facts.text
    if facts.language in DOCUMENTS:
        return list(_without_licence(1, _without_fences(_opening(text, 3 * _MAX_PROSE))))
    passages: list[Passage] = []
    line, counted, room = 1, 0, _MAX_PROSE
    for start, stop, style in _prose_spans(facts):
        line += text.count("\n", counted, start)
        counted, passage = start, text[start:stop]
        if line <= lead_line <= line + passage.count("\n"):
            limit = _MAX_PROSE // 2
        elif room >= 0:
            limit = _MAX_PASSAGE
        else:
            continue
        if style == Style.DOCSTRING or not _is_legal(passage):
            passage = _opening(passage, limit)
            passages += _without_licence(line, passage)
            room -= len(passage)
    return passages


def code_of_file(facts: Facts) -> tuple[str, set[str]]:
    """The opening code's plain names, and the keywords of its language that the file uses."""
    if facts.language in DOCUMENTS:
        return "", set()
    text, keyword = facts.text, int(Style.KEYWORD)
    opening = _LINT_ATTRIBUTE.sub(lambda found: " " * len(found[0]), text[:_MAX_CODE])
    pieces, keywords, end = [], set(), 0
    for start, stop, style in unpack(facts.tokens):
        if end < _MAX_CODE:
            pieces.append(opening[end:start])
        if style == keyword:
            keywords.add(text[start:stop])
        end = stop
    return " ".join([*pieces, opening[end:]]), keywords


def _prose_spans(facts: Facts) -> list[_Span]:
    """Comments on adjacent lines are one span."""
    spans: list[_Span] = []
    prose = int(Style.COMMENT), int(Style.DOCSTRING)
    for start, stop, style in unpack(facts.tokens):
        if style not in prose:
            continue
        if spans and spans[-1].style == style and _is_one_break(facts.text[spans[-1].stop - 1 : start]):
            spans[-1] = _Span(spans[-1].start, stop, style)
        else:
            spans.append(_Span(start, stop, style))
    return spans


def _is_one_break(gap: str) -> bool:
    """`gap` starts with a comment's last character, which may be the break itself."""
    return gap.count("\n") <= 1 and not gap[1:].strip()


def _opening(text: str, limit: int) -> str:
    """It ends between words."""
    if len(text) <= limit:
        return text
    return text[: max(text.rfind("\n", 0, limit), text.rfind(" ", 0, limit), 0)]


def _is_legal(text: str) -> bool:
    return any(map(text.__contains__, _LEGAL_HINTS)) and is_licence(text)


def _without_licence(line: int, text: str) -> Iterator[Passage]:
    """Paragraphs that are no legal notice, nor stand among such."""
    if not _is_legal(text):
        yield Passage(line, text)
        return
    paragraphs = text.split("\n\n")
    legal = [number for number, paragraph in enumerate(paragraphs) if _is_legal(paragraph)]
    if legal and len(legal) * 4 > legal[-1] - legal[0]:
        legal = list(range(legal[0], legal[-1] + 1))
    for number, paragraph in enumerate(paragraphs):
        if number not in legal:
            yield Passage(line, paragraph)
        line += paragraph.count("\n") + 2


def _without_fences(text: str) -> str:
    """The lines keep their numbers."""
    parts = _FENCE.split(text)
    parts[1::2] = ["\n" * code.count("\n") for code in parts[1::2]]
    return "".join(parts)
