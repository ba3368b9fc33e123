"""The words and phrases of a file that may become its concepts."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from math import log1p

from ..model.facts import Facts, Prose, Term
from ..model.markup import plain
from ..text.comments import is_licence
from ..text.tokens import Style, unpack
from ..text.words import Vocabulary, Word, is_phrase, language_of_prose, phrase, vocabulary

MAX_TERMS = 40
_MAX_LINES = 3
#: How much is read of each source of words. A file has shown its subject by then.
_MAX_PROSE = 6_000
_MAX_PASSAGE = 500
_MAX_CODE = 12_000
_MAX_SYMBOLS = 200
_MAX_IDENTIFIERS = 20

#: What one occurrence counts, by its place.
_SUMMARY = 8.0
_INTRODUCTION = 3.0
_FIRST_LINE = 1.2
_PROSE = 0.6
_CODE = 0.4
_DEFINITIONS = {"class": 3.0, "enum": 3.0, "heading": 3.0, "function": 2.0, "namespace": 0.3}
_OTHER_DEFINITION = 1.0

_DOCUMENTS = ("markdown", "rst", "notebook", "text")
_IDENTIFIER = re.compile(r"\w{3,}")
_NOT_A_SENTENCE = re.compile(
    r"[\s#/*\"']*+(?:>>>|\.\.\.|\.\. |:(?:type|rtype|copyright|license|author)|(?:Author|Owner)s?\b|!|-\*-"
    r"|(?:end )?namespace\b|NOLINT|clang-format|IWYU|eslint|noqa"
    r"|(?:mypy|type|ruff|flake8|pylint|pyre\w*|pyright):)"
)
_LEGAL_HINTS = ("icen", "ICEN", "opyright", "OPYRIGHT", "arrant", "ARRANT", "edistribut", "ermission", "©")
_OWNER = re.compile(r"(?:TODO|FIXME|NOTE) ?\([^)]*\)")
_ACRONYM = re.compile(r"\(([A-Z]{2,6})s?\)")

#: A stretch of prose: its first line's number, and its text.
_Passage = tuple[int, str]


def terms_of(facts: Facts) -> tuple[Term, ...]:
    """The weightiest words and phrases, by where and how often they occur in this file alone."""
    if facts.machine_made:
        return ()
    passages, code, keywords = _prose_and_code(facts)
    tally = _Tally(vocabulary(language_of_prose(" ".join(text for _, text in passages)[:2000])))
    _count_prose(tally, passages, facts)
    for symbol in facts.symbols[:_MAX_SYMBOLS]:
        if not symbol.local:
            weight = _DEFINITIONS.get(symbol.kind, _OTHER_DEFINITION)
            tally.read(symbol.short_name, weight / 2 if symbol.private else weight, symbol.line)
    for name, count in Counter(_IDENTIFIER.findall(code)).most_common(_MAX_IDENTIFIERS):
        if tally.vocabulary[name] and (line := _first_line_of(name, facts.text)):
            tally.read(name, _CODE * count**0.5, line)
    _spell_out_acronyms(tally, passages)
    return tally.terms(keywords)


class _Tally:
    """The weight and the sightings of each stem."""

    def __init__(self, words: Vocabulary) -> None:
        self.vocabulary = words
        self.weights: dict[str, float] = {}
        self._sightings: dict[str, list[tuple[str, int]]] = {}

    def read(self, text: str, weight: float, line: int) -> None:
        weights, sightings = self.weights, self._sightings
        before: Word | None = None
        for chunk in map(self.vocabulary.__getitem__, text.split()):
            if chunk is None:
                before = None
                continue
            words, head, tail = chunk
            if before and head and is_phrase(before, head):
                words = (*words, phrase(before, head))
            before = tail
            for key, form in words:
                if key in weights:
                    weights[key] += weight
                    sightings[key].append((form, line))
                else:
                    weights[key] = weight
                    sightings[key] = [(form, line)]

    def terms(self, keywords: set[str]) -> tuple[Term, ...]:
        weights = self.weights
        terms = []
        for key in sorted(weights, key=weights.__getitem__, reverse=True):
            weight, sightings = weights[key], self._sightings[key]
            form, line = sightings[0]
            lines: tuple[int, ...] = (line,)
            if len(sightings) > 1:
                forms, all_lines = zip(*sightings[:8], strict=True)
                if forms.count(form) * 2 < len(forms):
                    form = max(forms, key=forms.count)
                lines = tuple(sorted(set(all_lines))[:_MAX_LINES])
            elif " " in key:
                if weight < _DEFINITIONS["function"]:
                    continue  # Two words that meet once in passing are no phrase.
                weight **= 0.5
            if form not in keywords:
                terms.append(Term(key, form, round(log1p(weight), 2), lines))
            if len(terms) == MAX_TERMS:
                break
        return tuple(terms)


def _count_prose(tally: _Tally, passages: list[_Passage], facts: Facts) -> None:
    lead = _lead(facts)
    summary = set(plain(lead.summary).split()) if lead else set()
    summary_line = lead.line if lead else 0
    for first, text in passages:
        lines = (_OWNER.sub("", text) if "(" in text else text).split("\n")
        introduces = first <= summary_line < first + len(lines)
        weight = _FIRST_LINE
        for number, line in enumerate(lines, first):
            if not (words := line.strip(" \t#/*\"'")) or _NOT_A_SENTENCE.match(line):
                continue
            if introduces and summary_line <= number < summary_line + 30:
                chunks = words.split()
                opens = number < summary_line + 5 and len(summary.intersection(chunks)) * 2 > len(chunks)
                weight = (_SUMMARY if opens else _INTRODUCTION) / (1 if lead is facts.doc else 3)
            tally.read(words, weight, number)
            weight = _PROSE


def _lead(facts: Facts) -> Prose | None:
    """What describes the file: its own docstring, else that of its largest definition."""
    if facts.doc:
        return facts.doc
    described = (symbol for symbol in facts.symbols if symbol.doc and not symbol.private)
    largest = max(described, key=lambda symbol: symbol.end_line - symbol.line, default=None)
    return largest.doc if largest else None


def _spell_out_acronyms(tally: _Tally, passages: list[_Passage]) -> None:
    """After "abstract syntax tree (AST)", each mention of AST counts in part for those words."""
    seen = set()
    for first, text in passages:
        for found in _ACRONYM.finditer(text):
            acronym = found[1].lower()
            line = text[max(found.start() - 120, 0) : found.start()].rpartition("\n")[2]
            words = line.replace("-", " ").split()[-len(acronym) :]
            if acronym not in seen and "".join(word[0] for word in words).lower() == acronym:
                seen.add(acronym)
                if (chunk := tally.vocabulary[acronym]) and chunk.head:
                    weight = tally.weights.get(chunk.head[0], 0) / 2
                    tally.read(" ".join(words), weight, first + text.count("\n", 0, found.start()))


def _prose_and_code(facts: Facts) -> tuple[list[_Passage], str, set[str]]:
    """Docstrings, comments or a document's text; the code's names; and the keywords that it uses."""
    text = facts.text
    if facts.language in _DOCUMENTS:
        return list(_without_licence(1, _without_fences(_opening(text, 3 * _MAX_PROSE)))), "", set()
    keywords = set()
    spans: list[list[int]] = []
    code = []
    end = 0
    keyword, docstring = int(Style.KEYWORD), int(Style.DOCSTRING)
    prose = (int(Style.COMMENT), docstring)
    for start, stop, style in unpack(facts.tokens):
        if end < _MAX_CODE:
            code.append(text[end : min(start, _MAX_CODE)])
        if style == keyword:
            keywords.add(text[start:stop])
        elif style in prose:
            if spans and spans[-1][1:] == [end, style] and _adjacent(text[end - 1 : start]):
                spans[-1][1] = stop
            else:
                spans.append([start, stop, style])
        end = stop
    code.append(text[end:_MAX_CODE])
    passages: list[_Passage] = []
    lead_line = lead.line if (lead := _lead(facts)) else 0
    line, counted, room = 1, 0, _MAX_PROSE
    for start, stop, style in spans:
        line += text.count("\n", counted, start)
        counted, passage = start, text[start:stop]
        leads = line <= lead_line <= line + passage.count("\n")
        if room < 0 and line > lead_line:
            break
        if (room < 0 and not leads) or (style != docstring and _is_legal(passage)):
            continue
        passage = _opening(passage, _MAX_PROSE // 2 if leads else _MAX_PASSAGE)
        passages += _without_licence(line, passage)
        room -= len(passage)
    return passages, " ".join(code), keywords


def _opening(text: str, limit: int) -> str:
    return (
        text if len(text) <= limit else text[: max(text.rfind("\n", 0, limit), text.rfind(" ", 0, limit), 0)]
    )


def _adjacent(gap: str) -> bool:
    return gap.count("\n") <= 1 and not gap[1:].strip()


def _is_legal(text: str) -> bool:
    return any(map(text.__contains__, _LEGAL_HINTS)) and is_licence(text)


def _without_licence(line: int, text: str) -> Iterator[_Passage]:
    """Paragraphs that are no legal notice, nor stand among such."""
    if not _is_legal(text):
        yield line, text
        return
    paragraphs = text.split("\n\n")
    legal = [number for number, paragraph in enumerate(paragraphs) if _is_legal(paragraph)]
    dense = legal and len(legal) * 4 > legal[-1] - legal[0]
    left_out = range(legal[0], legal[-1] + 1) if dense else legal
    for number, paragraph in enumerate(paragraphs):
        if number not in left_out:
            yield line, paragraph
        line += paragraph.count("\n") + 2


def _without_fences(text: str) -> str:
    parts = re.split(r"(?m)^ *(?:```|~~~).*", text)
    return "".join("\n" * part.count("\n") if number % 2 else part for number, part in enumerate(parts))


def _first_line_of(name: str, text: str) -> int:
    at = text.find(name)
    while at >= 0 and (text[at - 1 : at].isalnum() or text[at + len(name) : at + len(name) + 1].isalnum()):
        at = text.find(name, at + 1)
    return text.count("\n", 0, at) + 1 if at >= 0 else 0
