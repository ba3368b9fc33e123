"""The words and phrases of a file that may become its concepts."""

from __future__ import annotations

import re
from collections import Counter
from math import log1p

from ..model.facts import Facts, Prose, Term
from ..model.kinds import SymbolKind
from ..model.markup import plain
from ..text.stems import stem_of
from ..text.words import Vocabulary, Word, is_phrase, language_of_prose, phrase, vocabulary
from .passages import Passage, code_of_file, lead_of, passages_of

MAX_TERMS = 40
_MAX_LINES = 3
_MAX_SYMBOLS = 200
_MAX_IDENTIFIERS = 20

#: What one occurrence counts, by its place.
_SUMMARY = 8.0
_INTRODUCTION = 3.0
_FIRST_LINE = 2.0
_PROSE = 0.5
_CODE = 0.4
_DEFINITIONS = {
    SymbolKind.CLASS: 5.0,
    SymbolKind.ENUM: 3.0,
    SymbolKind.HEADING: 3.0,
    SymbolKind.FUNCTION: 2.0,
    SymbolKind.NAMESPACE: 0.3,
}
_OTHER_DEFINITION = 0.6
#: What is left of the first two where a definition's docstring stands in for the file's.
_BORROWED_LEAD = 0.5

_IDENTIFIER = re.compile(r"\b(?!__)\w{3,}")
_NOT_A_SENTENCE = re.compile(
    r"[\s#/*\"']*+(?:>>>|\.\.\.|\.\. |:(?:type|rtype|copyright|license|author)|(?:Author|Owner)s?\b|!(?! )"
    r"|(?:end )?namespace\b|See\b|(?:en)?coding[:=]|vim?:|go:|\+build|global \w+(?:,| ?\*/)|<reference )"
)
#: An order to a tool runs to the end of its line, and may follow a remark.
_FOR_TOOLS = re.compile(
    r"-\*-|# ?type:|@(?:ts-|flow\b|formatter:|(?:no)?lint)"
    r"|\b(?:noqa|NOQA|nosec|nosemgrep|NOSONAR|NOLINT|nolint|NOPMD|noinspection|IWYU|LCOV_|GCOVR?_|CHECKSTYLE"
    r"|clang-(?:format|tidy) o|(?:cppcheck|eslint|stylelint|prettier|biome|markdownlint|deno-lint|pyre)-"
    r"|(?:istanbul|c8|v8|shellcheck|hadolint|yamllint) (?:disable|ignore|source)|(?:js[hl]|esl)int \w+:"
    r"|(?:type|ty|lint): ?ignore|(?:mypy|ruff|flake8|pylint|pyrefly|pyright|pytype|fmt|isort|yapf|pragma"
    r"|tslint|rubocop|c[sS]pell|codespell|doctest|spotless|swiftlint|frozen_string_literal):)"
)
_OWNER = re.compile(r"(?:TODO|FIXME|NOTE) ?\([^)]*\)")
_ACRONYM = re.compile(r"\(([A-Z]{2,6})s?\)")


def terms_of(facts: Facts) -> tuple[Term, ...]:
    """The weightiest words and phrases, by where and how often they occur in this file alone."""
    if facts.machine_made:
        return ()
    lead = lead_of(facts) or Prose((), line=0)
    passages = passages_of(facts, lead.line)
    tally = _Tally(vocabulary(language_of_prose(" ".join(text for _, text in passages)[:2000])))
    for passage in passages:
        _count_passage(tally, passage, lead, lead is facts.doc)
    _count_definitions(tally, facts)
    code, keywords = code_of_file(facts)
    for name, count in Counter(_IDENTIFIER.findall(code)).most_common(_MAX_IDENTIFIERS):
        if tally.vocabulary[name] and tally.is_worded(name):
            tally.read(name, _CODE * count**0.5, _first_line_of(name, facts.text))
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

    def is_worded(self, name: str) -> bool:
        """A name like `respcls` is no word, unless prose or a definition has it too."""
        return not (name.isalnum() and name.islower()) or stem_of(name) in self.weights

    def terms(self, keywords: set[str]) -> tuple[Term, ...]:
        terms = []
        for key in sorted(self.weights, key=self.weights.__getitem__, reverse=True):
            weight, sightings = self.weights[key], self._sightings[key]
            if " " in key and len(sightings) == 1:
                if weight < _DEFINITIONS[SymbolKind.FUNCTION]:
                    continue  # Two words that meet once in passing are no phrase.
                weight **= 0.5
            forms, lines = zip(*sightings[:8], strict=True)
            form = max(forms, key=forms.count)
            if form not in keywords:
                terms.append(Term(key, form, round(log1p(weight), 2), tuple(sorted(set(lines))[:_MAX_LINES])))
            if len(terms) == MAX_TERMS:
                break
        return tuple(terms)


def _count_passage(tally: _Tally, passage: Passage, lead: Prose, is_files_own: bool) -> None:
    lines = passage.text.split("\n")
    holds_lead = passage.line <= lead.line < passage.line + len(lines)
    weight = _FIRST_LINE
    for number, line in enumerate(lines, passage.line):
        words = _sentence_of(line)
        if not words:
            continue
        if holds_lead and lead.line <= number < lead.line + 30:
            weight = _weight_in_lead(words, number, lead)
            if not is_files_own:
                weight *= _BORROWED_LEAD
        tally.read(words, weight, number)
        weight = _PROSE


def _sentence_of(line: str) -> str:
    """What a line of prose says to people."""
    if _NOT_A_SENTENCE.match(line):
        return ""
    order = _FOR_TOOLS.search(line)
    if order:
        line = line[: order.start()]
    return _OWNER.sub("", line).strip(" \t#/*!\"'")


def _weight_in_lead(words: str, line: int, lead: Prose) -> float:
    chunks = words.split()
    if line < lead.line + 5 and 2 * len(set(plain(lead.summary).split()).intersection(chunks)) > len(chunks):
        return _SUMMARY
    return _INTRODUCTION


def _count_definitions(tally: _Tally, facts: Facts) -> None:
    for symbol in facts.symbols[:_MAX_SYMBOLS]:
        if symbol.local or symbol.short_name.startswith("__"):
            continue
        weight = _DEFINITIONS.get(symbol.kind, _OTHER_DEFINITION)
        if symbol.private:
            weight /= 2
        tally.read(symbol.short_name, weight, symbol.line)


def _spell_out_acronyms(tally: _Tally, passages: list[Passage]) -> None:
    """After "abstract syntax tree (AST)", each mention of AST counts in part for those words."""
    seen = set()
    for first, text in passages:
        for found in _ACRONYM.finditer(text):
            acronym = found[1].lower()
            line = text[max(found.start() - 120, 0) : found.start()].rpartition("\n")[2]
            words = line.replace("-", " ").split()[-len(acronym) :]
            if acronym in seen or "".join(word[0] for word in words).lower() != acronym:
                continue
            seen.add(acronym)
            chunk = tally.vocabulary[acronym]
            if chunk and chunk.head:
                weight = tally.weights.get(chunk.head[0], 0) / 2
                tally.read(" ".join(words), weight, first + text.count("\n", 0, found.start()))


def _first_line_of(name: str, text: str) -> int:
    """Where it stands as a word of its own, or else within one."""
    first = at = text.find(name)
    while at >= 0 and (text[at - 1 : at].isalnum() or text[at + len(name) : at + len(name) + 1].isalnum()):
        at = text.find(name, at + 1)
    return text.count("\n", 0, max(at, first)) + 1
