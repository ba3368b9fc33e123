"""What a file says that it is for, told apart from all else that stands at its top."""

from __future__ import annotations

import re
from itertools import islice

from ..model.facts import Facts, Prose
from ..model.markup import plain
from .comments import comment_blocks, comment_text, is_licence, top_of
from .prose import ProseSyntax, read_prose
from .stems import stems_of

ABOUT_FILE = re.compile(r"[@\\]file\b|\A\W*this (?:\w+ )?(?:file|header|module|script)\b", re.IGNORECASE)

_NOTICE = r"(?:copyright\b|\(c\)|©|all rights reserved)"
_CREDIT = (
    r"(?:(?:original )?authors?(?:\(s\))?|maintainers?|contact|e-?mail|date|version|created|file(?:name)?) *:"
    r"|[@\\](?:author|date|version)\b|(?:written|maintained) by\b|created (?:by|on)\b"
    r"|last (?:modified|updated)\b"
)
_ORIGIN = (
    r"(?:\S+ ){0,3}?(?:taken|copied|pasted|adapted|borrowed|ported|forked|vendored|modified) from\b"
    r"|(?:based on|derived from|inspired by|see(?: also)?:? http)|https?://"
)
_ORDER = (
    r"(?:todo|fixme|xxx|note|nb|warning|important|please|do not|don't)\b|@(?!file|brief|module|overview)"
    r"|this (?:\w+ ){1,2}(?:must|should)\b|the following\b|this file is part of\b"
    r"|\S+ documentation master file"
    r"|this (?:\w+ )?is here\b|module dependencies\W*$|(?:pylint|mypy|eslint|flake8|ruff|compdef) "
)
_CODE = re.compile(
    r"""import [\w.]+(?:$|,|;| as | from )|from [\w.]+ import |(?:def|class|function|fn|func) \w+ ?[(:{]"""
    r"""|#?include ?[<"]|(?:export |const |let |var )?[\w.$"'\[\]-]+ *[?:+]?=|[\w.]+\(.*[(),]$|\[.*\]$"""
    r"""|(?:- )?[a-z_][\w.-]*:(?: \S+)?$|(?:FROM|RUN|ENV|ARG) |<\w|.*(?:[{}]|[)\]];)$"""
).match
_NOT_A_PURPOSE = re.compile(rf"\W*?(?:{_ORIGIN}|{_ORDER})", re.IGNORECASE).match
#: Where code was taken from says nothing of what it does.
tells_origin = re.compile(r"(?:taken|copied|adapted|borrowed|ported|vendored) from\b", re.IGNORECASE).match
_TERMS = (
    r"SPDX-|licensed (?:to|under)\b|permission is hereby|redistribution and use"
    r"|(?:the )?(?:MIT|BSD|ISC|Apache)\b[\w -]{0,12}licen[sc]e\b"
    r"|this (?:\w+ ){1,3}is (?:part of|free software|licensed|distributed under|subject to)\b"
)
_SIGNED = re.compile(rf"{_NOTICE}|{_CREDIT}|{_TERMS}", re.IGNORECASE).match
_LABEL_LINE = re.compile(
    rf"^ *(?:{_CREDIT}|SPDX-|\$Id\b|# ?source(?:Mapping)?URL=|(?:[\w.]+ ){{1,4}}<\S+@\S+>$"
    r"|(?:[\w.-]+/)+[\w.-]+$|[\w-]+\.(?:html|css|[cm]?[jt]sx?|py|sh|[ch](?:pp)?|cc|go|rs|java)$"
    r"|(?:globals?|exported) [\w$:]+(?:, *[\w$:]+)*,? *$).*",
    re.IGNORECASE | re.MULTILINE,
)
_NOTICE_LINE = re.compile(rf"^ *{_NOTICE}.*", re.IGNORECASE | re.MULTILINE)
_NOTICE_PARAGRAPH = re.compile(rf"{_NOTICE_LINE.pattern}(?:\n.+)*", _NOTICE_LINE.flags)
_SCRIPT_METADATA = re.compile(r"^# /// [\w-]+$.*?^# ///$", re.MULTILINE | re.DOTALL)
#: One word is the heading of a section. Scripts without spaces have no words to count.
_SAYS_SOMETHING = re.compile(r"\A[^-=.].*?(?:\w[^\w\s]* .*\w|[^\0-\u0dff]{3})").match
#: What follows a comment that is not about the next line: a gap, the end, or the file's opening moves.
_STANDS_ALONE = re.compile(
    r"""[ \t]*(?:\n?[ \t]*\Z|\n[ \t]*\n)|\s*(?:(?:import|from|package|use|using|require)\b"""
    r"""|#\s*(?:include|pragma|ifndef)|["']use |set -|cmake_minimum|@import|<[!?])"""
).match
#: What a shell script says of its `set -e`.
_ON_ERRORS = re.compile(
    r"(?:#!.*\s+)?#\W*(?:(?:enable|use|bash) )?(?:exit|fail|stop|abort|halt|strict)\b.*(?:\n#.*)*\s+set -",
    re.I,
).match
#: Words that finish the first line, and would otherwise be taken for code.
_INDENTED_SEQUEL = re.compile(r"(?<=[a-z]):\n +(?=[A-Z][a-z]+ [a-z][^\n=(){};]*$)", re.MULTILINE)
_RULER = re.compile(r"\S{1,2} ?([-=*#/~])\1{9,}").match
_MAX_COMMENTS, _BANNER_LINES = 20, 3


def purpose_of(facts: Facts, is_script: bool) -> Prose | None:
    """The file's docstring or introduction, else the first comment above all code that describes it.

    A script or a configuration file has no definitions to open with, so its first comment needs no gap below.
    """
    if facts.doc and not _SIGNED(plain(facts.doc.summary)):
        return facts.doc
    text = facts.text
    previous_end = top = top_of(text)
    for start, end in islice(comment_blocks(text, facts.tokens), _MAX_COMMENTS):
        if text[previous_end:start].strip():
            break
        comment, line = text[start:end], text.count("\n", 0, start) + 1
        lines = range(line, line + comment.count("\n") + 1)
        is_taken = any(symbol.doc and symbol.doc.line in lines for symbol in facts.symbols[:1])
        is_header = is_script and previous_end == top and not _is_about_next_line(comment, text, end)
        is_free = not is_taken and (is_header or _STANDS_ALONE(text, end))
        if _ON_ERRORS(text, start) or (not is_script and _is_remark(comment, text[end : end + 2])):
            is_free = False
        # A banner that comes again is the heading of a section.
        ruler = _RULER(comment)
        if ruler and len(comment.split("\n")) <= _BANNER_LINES and f"\n{ruler[0]}" in text[end:]:
            is_free = False
        if (is_free or ABOUT_FILE.search(comment)) and (prose := description(comment, line)):
            return prose
        previous_end = end
    return None


def _is_about_next_line(comment: str, text: str, end: int) -> bool:
    """A short comment is, if it has a word of the key or the command under it."""
    said = comment_text(comment).strip()
    following = text[end : end + 200].strip().partition("\n")[0].partition(":")[0].partition("=")[0]
    return said.count("\n") < _BANNER_LINES - 1 and not set(stems_of(said)).isdisjoint(stems_of(following))


def _is_remark(comment: str, following: str) -> bool:
    """A word or two right above a line of code are about that line."""
    return following.strip() != "" and comment.isascii() and len(re.findall(r"\w+", comment)) < 3


def description(comment: str, line: int) -> Prose | None:
    """What is left of a file's comment without notices, credits, orders and code that is switched off."""
    text = _LABEL_LINE.sub("", comment_text(_SCRIPT_METADATA.sub(_blank, comment)))
    if is_licence(_NOTICE_LINE.sub("", text)):
        return None
    text = _NOTICE_PARAGRAPH.sub(_blank, text)
    for paragraph in re.finditer(r"\S.*(?:\n.+)*", text):
        opening = paragraph[0][:300].partition("\n")[0].rstrip()
        if _CODE(opening):
            break
        if not _NOT_A_PURPOSE(opening):
            line += comment.startswith("#!")
            prose = read_prose(
                _INDENTED_SEQUEL.sub(": ", text[paragraph.start() :], count=1), ProseSyntax.COMMENT, line
            )
            return prose if prose and _SAYS_SOMETHING(plain(prose.summary)) else None
    return None


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")
