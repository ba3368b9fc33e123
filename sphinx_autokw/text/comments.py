"""What comments say, in any language: doc comments and TODOs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from textwrap import dedent

from ..model.facts import Note, Prose
from ..model.kinds import NoteKind
from .lines import Lines, one_line
from .prose import ProseSyntax, read_prose
from .tokens import Style, unpack

_OPENER = re.compile(r"^\s*(?:/\*+[!<]*|//+[!<]*|#+:?|<!--|\{#|\*+(?=\s|/|$)/?|;+|--+|%+|\.\.(?=\s)) ?")
_C_OPENER = re.compile(r"^\s*(?:/\*+[!<]*|//+[!<]*|\*+(?=\s|/|$)/?) ?")
_BLOCK_OPENER = re.compile(r"^\s*/\*+[!<]* ?")
_STARRED_OPENER = re.compile(r"^\s*(?:/\*+[!<]*|\*+(?=\s|/|$)/?) ?")
_CLOSER = re.compile(r"\s*(?:\*+/|-->|#\})\s*$")
_RULE = re.compile(r"^\s*([-=*~#/_+])\1{3,}\s*$")
_LICENCE = re.compile(
    r"copyright|\(c\)\s*\d|©|\blicen[sc]ed\b|\blicen[sc]e(?::| file| found| terms| agreement|, version)"
    r"|\bSPDX-|all rights reserved|\bwarrant(?:y|ies)\b|\bredistribut"
    r"|is distributed under|permission (?:is hereby|to use)"
    r"|\b(?:MIT|BSD|Apache|Public|same|the) licen[sc]e|(?-i:\bLICEN[SC]E)",
    re.IGNORECASE,
)
_FOR_TOOLS = re.compile(
    r"\s*(?:!|.{0,80}-\*-.{0,200}-\*-|(?:en)?coding[:=]|(?:vim?|ex|kate):|noqa|NOLINT|clang-format|IWYU|@ts-|@flow|go:"
    r"|schema https?:|\+build|<ref|Owner\(s\)|pyre-|@(?:no)?lint|(?:syntax|escape)=|noinspection |nolint\b"
    r"|[@#]__(?:PURE|NO_SIDE_EFFECTS)__"
    r"|(?:istanbul|[cv]8|node:coverage) (?:ignore|disable|enable)"
    r"|(?:eslint|oxlint|deno-lint|stylelint|prettier|biome|markdownlint)[- ]"
    r"|(?:shellcheck|hadolint|yamllint|js[hl]int) "
    r"|(?:mypy|type|ruff|flake8|pylint|pyright|pyrefly|pytype|fmt|isort|yapf|pragma|cython|distutils|tslint"
    r"|rubocop|luacheck|frozen_string_literal|c[sS]pell|spell-checker|yaml-language-server)\s*:)"
)
_OPENING = re.compile(r"\s*(?:--- *)?\n")
_TODO = re.compile(r"\b(TODO|FIXME)\b(?:\([^)\n]*\))?[\s:,.-]*")
#: A line that opens with a capital, after one that needs no sequel, is mostly about the code again.
#: One that ends as code does is code that was switched off.
_NEW_REMARK = re.compile(r"\n\n|(?<=[\w.)])\n(?=[A-Z][a-z]+ [a-z])|\n(?=\w+ = |.*(?: := |[{;]$))", re.M).split
_ROOM = 20
_NAMES_THEIR_RULES = re.compile(r"""["'](?:TD|FIX)\d*["']""").search
_TODO_START = re.compile(r"\s*(?:TODO|FIXME)\b")


def top_of(text: str) -> int:
    """Where a file's content starts: after blank lines, and after the marker that may open a YAML file."""
    return opening.end() if (opening := _OPENING.match(text)) else 0


def is_licence(text: str) -> bool:
    """Whether a comment or paragraph is a legal notice."""
    return bool(_LICENCE.search(text))


def comment_text(comment: str) -> str:
    """A block of comments without its markers, its ruled lines and its orders to tools."""
    opener = _opener_of(comment.strip())
    lines = (opener.sub("", _CLOSER.sub("", line), count=1) for line in comment.split("\n"))
    return dedent(
        "\n".join("" if _RULE.match(line) else line for line in lines if not _FOR_TOOLS.match(line))
    )


def _opener_of(comment: str) -> re.Pattern[str]:
    """The marks that open its lines. Any other is text, as an `#include` or a `// remark` in a sample is."""
    if not comment.startswith(("/*", "//")):
        return _OPENER
    if comment.startswith("//") or comment.find("*/") < len(comment) - 2:
        return _C_OPENER
    inner = [line.lstrip() for line in comment[:-2].split("\n")[1:] if line.strip()]
    if all(line.startswith("//") for line in inner):
        return _C_OPENER
    if 2 * sum(line.startswith("*") for line in inner) >= len(inner):
        return _STARRED_OPENER
    return _BLOCK_OPENER


def doc_comment(comment: str, line: int, syntax: ProseSyntax | str = ProseSyntax.COMMENT) -> Prose | None:
    """What a block of comments, markers and all, says about the code. A licence or TODO says nothing."""
    text = comment_text(comment).strip("\n")
    if not text.strip() or is_licence(text) or _TODO_START.match(text):
        return None
    return read_prose(text, syntax, line)


def comment_blocks(text: str, tokens: bytes) -> Iterator[tuple[int, int]]:
    """The start and end of each run of comments on adjacent lines."""
    start = end = -1
    for first, last, style in unpack(tokens):
        if style != Style.COMMENT:
            continue
        if text[last - 1] == "\n":
            last -= 1
        if start >= 0 and (text.count("\n", end, first) > 1 or text[end:first].strip()):
            yield start, end
            start = -1
        if start < 0:
            start = first
        end = last
    if start >= 0:
        yield start, end


def todos(text: str, tokens: bytes) -> tuple[Note, ...]:
    """TODO and FIXME comments, each with the rest of its paragraph."""
    if "TODO" not in text and "FIXME" not in text:
        return ()
    lines = Lines(text)
    notes = []
    for start, end in comment_blocks(text, tokens):
        marks = [
            mark for mark in _TODO.finditer(text, start, end) if _opens_a_remark(text, start, mark.start())
        ]
        for mark, stop in zip(marks, [*(mark.start() for mark in marks[1:]), end], strict=False):
            first, _, rest = text[mark.start() : stop].partition("\n")
            if not _runs_on(text, start, mark.start(), rest):
                rest = ""
            paragraph = f"{_CLOSER.sub('', first)}\n{comment_text(rest)}"
            paragraph = _NEW_REMARK(paragraph)[0]
            notes.append(
                Note(
                    NoteKind.ANALYSIS,
                    mark[1].lower(),
                    lines.at(mark.start()),
                    one_line(paragraph + "\n", 240),
                )
            )
    return tuple(notes)


def _runs_on(text: str, start: int, mark: int, rest: str) -> bool:
    """A comment beside code goes on only in comments that are lined up under it."""
    code = text[text.rfind("\n", 0, mark) + 1 : start]
    line = text[mark : text.find("\n", mark)]
    if line.rstrip().endswith(")") and line.count(")") > line.count("("):
        return False
    # A line that had room for the next word was not wrapped.
    whole, following = text[text.rfind("\n", 0, mark) + 1 : mark] + line, rest.partition("\n")[0]
    if line.count(" ") > 2 and line[-1].isalnum() and len(whole) + _ROOM < len(following):
        return False
    return not code.strip() or text.startswith("/*", start) or rest[: len(code)].isspace()


def _opens_a_remark(text: str, start: int, mark: int) -> bool:
    """Tell `# TODO: x` and `# Slow. TODO: x` from `# see the TODO above`."""
    before = text[max(start, text.rfind("\n", 0, mark) + 1) : mark].rstrip(" ")
    # A list of the marks is about them, and so is a remark on a linter's rules for them.
    if _NAMES_THEIR_RULES(text, text.rfind("\n", 0, mark) + 1, mark):
        return False
    if before.endswith(("`", '"', "'", "TODO,", "FIXME,")) or text.startswith(
        ("TODO, FIXME", "FIXME, TODO"), mark
    ):
        return False
    return not before[-1:].isalpha() or text[mark : mark + 6].lstrip("TODFIXME")[:1] in (":", "(")
