"""The lines that spell a name without being linked to any definition. A rename must look at them too."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator

from ..index.index import Index
from ..languages.files import FACTS_PASS
from ..model.facts import Facts
from ..model.kinds import FUNCTION_KINDS, FileKind
from ..store.results import stored
from ..store.tables import table
from ..text.lines import Lines
from ..text.tokens import Style, unpack
from .code import line_excerpt
from .entries import Context, UnresolvedUse

#: A name that more files have is a common word, and only so many are searched unless all are asked for.
MOST_FILES = 200
_WORD_BYTES = bytes(byte if re.match(rb"\w", bytes([byte])) else ord(" ") for byte in range(256))
_NAME = re.compile(r"(?!\d)[\w$]+")
_BY_STYLE: dict[int, Context] = {
    Style.STRING: Context.STRING,
    Style.DOCSTRING: Context.DOCS,
    Style.COMMENT: Context.COMMENT,
}
_ORDER = {context: position for position, context in enumerate(Context)}
_FILE_ORDER = {FileKind.LIBRARY: 0, FileKind.TEST: 2, FileKind.GENERATED: 3}
_MEMBER_OF = (".", "->", "::")
_IS_GIVEN_VALUE = re.compile(r"\s*=(?![=>])")


def unresolved_uses(
    index: Index, name: str, path: str, *, is_field: bool, is_whole: bool
) -> tuple[list[UnresolvedUse], int]:
    """Those of a name that `path` defines, the likeliest first, and how many files were not searched.

    A field's name may also stand as that of an argument.
    """
    if not _NAME.fullmatch(name):
        return [], 0
    found, unsearched = _in_tree(index, name, path, "all" if is_whole else "")
    return [each for each in found if is_field or each.where is not Context.ARGUMENT], unsearched


@FACTS_PASS.includes
@table(over=lambda index: index.facts)
def _files_by_word(index: Index, path: str) -> dict[str, int]:
    """Words end at any character beyond ASCII, which is quick and keeps out the words of translations."""
    text = index.facts[path].text
    return dict.fromkeys([*_ascii_words(text), *[""] * (not text.isascii())], 0)


def _ascii_words(text: str) -> list[str]:
    return text.encode(errors="replace").translate(_WORD_BYTES).decode().split()


@stored
def _in_tree(index: Index, name: str, home: str, extent: str) -> tuple[list[UnresolvedUse], int]:
    paths = _files_by_word(index).paths(max(_ascii_words(name), key=len, default=""))
    paths.sort(key=lambda path: (path != home, _FILE_ORDER.get(index.kinds[path], 1), -_nearness(path, home)))
    searched = paths if extent == "all" else paths[:MOST_FILES]
    found = [use for path in searched for use in _in_file(index, path, name)]
    found.sort(key=lambda use: (index.kinds[use.path] is FileKind.GENERATED, _ORDER[use.where]))
    return found, len(paths) - len(searched)


def _nearness(path: str, other: str) -> int:
    return sum(one == two for one, two in zip(path.split("/"), other.split("/"), strict=False))


@stored
def _in_file(index: Index, path: str, name: str) -> list[UnresolvedUse]:
    facts = index.facts[path]
    lines, found = Lines(facts.text), dict[int, UnresolvedUse]()
    for offset, context in sorted(_occurrences(index, path, name, lines), key=lambda each: _ORDER[each[1]]):
        line = lines.at(offset)
        if line not in found:
            start, end = lines.start(line), lines.start(line + 1) - 1
            found[line] = UnresolvedUse(path, line, context, line_excerpt(facts.text[start:end], name))
    return [found[line] for line in sorted(found)]


def _occurrences(index: Index, path: str, name: str, lines: Lines) -> Iterator[tuple[int, Context]]:
    facts = index.facts[path]
    text, is_code = facts.text, index.language(path).follows_uses
    is_document = index.files.is_document(path) or (index.kinds[path] is FileKind.DOCS and not is_code)
    known = _accounted_for(index, path, name)
    tokens = list(unpack(facts.tokens))
    # A pattern that starts with the name is searched for ten times as fast as one that looks behind first.
    for match in re.finditer(rf"{re.escape(name)}(?<!\w.{{{len(name)}}})(?!\w)", text):
        offset = match.start()
        if offset in known:
            continue
        token = bisect_right(tokens, offset, key=lambda token: token[0]) - 1
        context = _BY_STYLE.get(tokens[token][2]) if token >= 0 and offset < tokens[token][1] else None
        before = text[max(0, offset - 200) : offset]
        if is_document:
            yield offset, Context.DOCS
        elif context:
            yield offset, context
        elif before.endswith(_MEMBER_OF) or not is_code:
            yield offset, Context.CODE
        elif _is_local(facts, lines, lines.at(offset), name):
            continue
        elif _is_argument(before, text, match.end()):
            yield offset, Context.ARGUMENT
        else:
            yield offset, Context.CODE


def _accounted_for(index: Index, path: str, name: str) -> set[int]:
    """The offsets at which a definition stands, or a reference that is linked."""
    facts = index.facts[path]
    known = {symbol.offset for symbol in facts.symbols if symbol.short_name == name}
    for reference, target in zip(facts.references, index.links[path].references, strict=False):
        if target and reference.length == len(name):
            known.update(reference.offsets)
    return known


def _is_argument(before: str, text: str, end: int) -> bool:
    """Whether a word names an argument, as in `call(name=1)`."""
    return before.rstrip().endswith(("(", ",")) and bool(_IS_GIVEN_VALUE.match(text, end))


def _is_local(facts: Facts, lines: Lines, line: int, name: str) -> bool:
    """Whether a function around a line has a parameter or a variable of that name."""
    word = re.escape(name)
    for symbol in facts.symbols:
        if symbol.kind in FUNCTION_KINDS and symbol.line <= line <= symbol.end_line:
            body = facts.text[lines.start(symbol.line) : lines.start(symbol.end_line + 1)]
            if re.search(rf"[(,]\s*\**{word}\s*[,):=]", symbol.signature) or re.search(
                rf"(?m)^\s*(?:(?:let|const|var) +{word}\b|{word} +:?= )|\bfor {word} in\b", body
            ):
                return True
    return False
