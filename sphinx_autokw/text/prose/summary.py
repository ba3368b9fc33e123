"""The first sentence, taken off the blocks of a text."""

from __future__ import annotations

import re

from ...model.markup import Node, Part, Tag, plain
from .inline import joined
from .sections import COMMENT_TAGS

MAX_SUMMARY = 300

_STOP = re.compile(r"[()]|[.!?][\"'”]?(?= )|[。\uff01\uff1f]")
_ABBREVIATION = re.compile(
    r"(?:\b(?:(?i:[a-z]\.[a-z]|eg|ie|vs|cf|viz|al|approx|resp|incl|wrt|aka|misc|figs?|eqn?|sec)"
    r"|Dr|Mrs?|St)|\.| )$"
)
#: The line that functions written in C open their docstrings with.
_SIGNATURE = re.compile(r"[\w.]+\(.*\)(?: *-+> *[^.]*(?:\.\w[^.]*)*)?")
#: These say nothing when they stand alone: an address, a ticket, a name, a path, a heading, a statement.
_NO_SENTENCE = re.compile(
    r"(?:[Ss]ee:? )?https?://\S+|(?i:(?:see )?(?:PR|issue|bug)? ?#\d+\.?)|\w+(?:(?:\.|::)\w+)+"
    r"|(?:[\w-]+/)+[\w-]+\.\w+\.?|#+ [^.]*"
    r"|(?:\S+ ){0,3}[\w.:>-]+(?:\(.*\)| = .*);"
)
_IS_OPEN = re.compile(r"\b(?:in|is|are|for|to|of|with|by|as|that|type|run):$").search
_NAME = r"[A-Z][\w.'-]*(?: [A-Z][\w.'-]*){1,2}"
#: The authors' names under a title.
_BYLINE = re.compile(
    rf"[Bb]y {_NAME}(?:(?:, |,? and | & ){_NAME})*\.?|{_NAME}(?:, {_NAME})+(?:,? and {_NAME})?"
)


def split_summary(blocks: list[Node]) -> tuple[tuple[Part, ...], tuple[Node, ...]]:
    """The first sentence, and the blocks without it."""
    before: list[Node] = []
    for at, block in enumerate(blocks):
        text, after = plain(block.children), blocks[at + 1 :]
        leads_a_paragraph = bool(after) and after[0].tag == Tag.P
        if block.tag == Tag.ADMONITION:
            before.append(block)
        elif (
            block.tag in (Tag.P, Tag.PRE)
            and leads_a_paragraph
            and _SIGNATURE.fullmatch(text[: MAX_SUMMARY * 2])
        ):
            before.append(Node(Tag.PRE, (text,)))
        elif block.tag == Tag.P and len(text) <= MAX_SUMMARY and _says_nothing(text):
            before.append(block)
        elif (block.tag == Tag.RUBRIC and text.lower() in COMMENT_TAGS) or (
            text[-1:] == ":" and " " not in text
        ):
            break
        elif block.tag == Tag.RUBRIC and " " not in text and leads_a_paragraph:
            before.append(block)  # A title of one word only repeats the module's name.
        elif block.tag in (Tag.P, Tag.RUBRIC):
            sentence, remainder = _split(block.children)
            if remainder:
                after.insert(0, Node(Tag.P, remainder))
            return _without_colon(sentence, goes_on=bool(after)), (*before, *after)
        else:
            break
    return (), tuple(blocks)


def _says_nothing(text: str) -> bool:
    return bool(_NO_SENTENCE.fullmatch(text) or _BYLINE.fullmatch(text))


def _without_colon(sentence: tuple[Part, ...], goes_on: bool) -> tuple[Part, ...]:
    """A summary is shown alone, where a colon would lead to nothing."""
    last = sentence[-1] if sentence else ""
    if not isinstance(last, str) or not last.endswith(":"):
        return sentence
    return joined([*sentence[:-1], last.rstrip(": "), "…" if goes_on or _IS_OPEN(last) else "."])


def _split(parts: tuple[Part, ...]) -> tuple[tuple[Part, ...], tuple[Part, ...]]:
    # Masking keeps the dots of code and links from ending a sentence.
    text = "".join(part if isinstance(part, str) else _masked(part) for part in parts)
    end = _sentence_end(text)
    if end <= MAX_SUMMARY:
        return (parts, ()) if end == len(text) else _cut(parts, end)
    space = text.rfind(" ", MAX_SUMMARY // 2, MAX_SUMMARY)
    head, tail = _cut(parts, space if space > 0 else MAX_SUMMARY - 1)
    return joined([*head, "…"]), joined(["…", *tail])


def _masked(node: Node) -> str:
    text = plain(node.children)
    return text if node.tag in (Tag.EM, Tag.STRONG) else "X" * len(text)


def _sentence_end(text: str) -> int:
    depth = 0
    for stop in _STOP.finditer(text, 0, MAX_SUMMARY + 1):
        at, end = stop.span()
        if stop[0] == "(":
            if text.find(")", end) > 0:
                depth += 1
        elif stop[0] == ")":
            depth = max(depth - 1, 0)
        elif not depth and not _goes_on(text, at, end):
            return end
    return len(text)


def _goes_on(text: str, at: int, end: int) -> bool:
    """Whether the sentence continues after what looks like its end."""
    if text[at] != "." or text.endswith("etc", 0, at):
        return text[at].isascii() and text[end + 1 : end + 2].islower()
    return bool(_ABBREVIATION.search(text, max(at - 10, 0), at))


def _cut(parts: tuple[Part, ...], at: int) -> tuple[tuple[Part, ...], tuple[Part, ...]]:
    """The parts before and after a position in their text, without the space there."""
    for index, part in enumerate(parts):
        length = len(plain((part,)))
        if at < length:
            head: Part = ""
            tail: Part = ""
            if isinstance(part, str):
                head, tail = part[:at], part[at:].lstrip()
            else:
                halves = _cut(part.children, at)
                head, tail = (Node(part.tag, half, part.value) if half else "" for half in halves)
            return joined([*parts[:index], head]), joined([tail, *parts[index + 1 :]])
        at -= length
    return parts, ()
