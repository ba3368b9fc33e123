"""Docstrings, doc comments and introductions, parsed into `markup`.

Nothing here opens a file, runs a directive or passes markup on: the only way out is `markup.Node`.
"""

from __future__ import annotations

import re

from ...model.facts import Prose
from ...model.markup import Node, Tag
from .blocks import BlockReader
from .comment_markup import without_comment_markup
from .indentation import dedented
from .summary import split_summary
from .syntax import ProseSyntax

__all__ = ["MAX_PARSED", "ProseSyntax", "printable", "read_prose"]

#: Past this many characters, all but the first paragraph is shown as it was written.
MAX_PARSED = 40_000
_MAX_OPENING = 2_000

#: Neither XML nor LaTeX can hold these.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
#: `BlockReader` knows fences and links, which docstrings of every style borrow. These it does not know.
_ONLY_MARKDOWN = re.compile(r"\n(?:\n#{2,6} \w|\n> \S|\|? ?:?-{3,}:? ?\||\[[^\]\n]{1,80}\]: http)")
_NEVER_MARKDOWN = re.compile(r"\n(?:>>> |\.\. |:\w|!!! |[A-Z][\w ]{2,20}(?::\n +\S|\n---))|:\w+:`|::\n")


def read_prose(text: str, syntax: ProseSyntax | str, line: int) -> Prose | None:
    """Parse dedented text.

    The summary is empty where the text opens with no sentence, as when it only lists parameters.
    """
    syntax = ProseSyntax(syntax)
    text = printable(text).expandtabs().rstrip().lstrip("\n")
    if len(text) <= MAX_PARSED:
        blocks = _blocks(text, syntax)
    else:
        cut = max(text.find("\n\n", 0, _MAX_OPENING), 0)
        blocks = [*_blocks(text[:cut], syntax), Node(Tag.PRE, (text[cut:].lstrip("\n"),))]
    return Prose(*split_summary(blocks), line) if blocks else None


def printable(text: str) -> str:
    """With a space for each character that an output format could not hold."""
    return _UNPRINTABLE.sub(" ", text)


def _blocks(text: str, syntax: ProseSyntax) -> list[Node]:
    if syntax is ProseSyntax.MARKDOWN or (
        syntax is not ProseSyntax.RST and _ONLY_MARKDOWN.search(text) and not _NEVER_MARKDOWN.search(text)
    ):
        from .markdown import read_markdown  # Most workers never need its import time.

        return read_markdown(text)
    if syntax is ProseSyntax.COMMENT:
        text = without_comment_markup(text)
    return BlockReader(syntax).read(dedented([line.rstrip() for line in text.split("\n")]))
