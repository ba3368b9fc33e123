"""Inline markup. Whatever is not clearly markup stays as it was written."""

from __future__ import annotations

import re

from ...model.markup import Node, Part, Tag
from .syntax import ProseSyntax

PYTHON_ROLES = frozenset(
    {"attr", "class", "const", "data", "deco", "exc", "func", "meth", "mod", "obj", "type"}
)
_TEXT_ROLES = frozenset({"abbr", "dfn", "doc", "guilabel", "menuselection", "ref", "sub", "sup", "term"})
_NUMBERED_ROLES = {"pep": "PEP ", "rfc": "RFC "}

_ADDRESS = re.compile(r"(?:https?://|mailto:)[^\s<>\"`\\]+", re.IGNORECASE)
_DOTTED = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")
_MARKED = re.compile(r"[`*\\\[@<]|://")

# Every repeat is bounded, so that a text full of openers costs linear time.
_COMMON = r"""
    (?<![\w`])[:{](?P<role_name>[a-zA-Z][\w:+.-]{0,40})[:}]`(?P<role>[^`]{1,500})`(?!`)
  | (?<!`)```(?P<fenced>[^`\s][^`]{0,500})(?<!\s)```(?!`)
  | (?<!`)``(?P<literal>[^`].{0,500}?)``(?!`)
  | (?<!`)`(?P<reference>[^`\s][^`]{0,500})`__?(?!\w)
  | (?<!`)`(?P<code>[^`\s][^`]{0,500})(?<!\s)`(?!`)
  | (?<![\w\])])!?\[(?P<label>[^\[\]]{1,200})\]\((?P<link>(?:https?://|mailto:|\.\.?/|\#)
        (?:[^\s()]|\([^\s()]{0,80}\)){1,500})\)
  | (?<![\w\]])\[`(?P<shown>[^`]{1,200})`\](?:\[(?P<cross_reference>[\w.]{0,200})\])?(?!\()
  | <(?P<bracketed_url>https?://[^\s<>]{1,500})>
  | \b(?P<url>https?://[\w\[](?:[^\s<>"`()\\]|\([^\s<>"`()]{0,80}\)){0,500}(?<![.,;:!?'*\]}]))
"""
_PYTHON = r"""
  | \\(?P<escaped>[*`|_]) | (?<=[`*])\\(?P<joint>\ )
  | (?P<footnote>\ ?\[(?:\#[\w-]{0,40}|\*)\]_)(?!\w)
  | (?<![^\s(\["'])\*\*(?P<strong>[\w`"][^*]{0,300})(?<![\s(,])\*\*(?![\w*])
  | (?<![^\s(\["'])\*(?P<em>[\w"][^*`]{0,300})(?<![\s(,])\*(?![\w*])
"""
# In C, a star is a pointer far more often than emphasis.
_COMMENT = r"""
  | (?<!\S)\*\*(?P<strong>[^\W\d][\w :'-]{0,80})(?<!\s)\*\*(?![^\s.,:;])
  | (?<!\S)\*(?P<em>[^\W\d][\w'-]{0,40})\*(?![^\s.,:;])
  | \{@(?:code|literal|link|linkplain)\ (?P<braced>(?:[^{}]|\{[^{}]{0,80}\}){1,200})\}
  | (?<![^\s(])[\\@](?:[pca]|ref)\ (?P<word>\w(?:[\w:.]{0,80}\w)?(?:\(\))?)
  | <(?:code|tt)>(?P<element>[^<]{1,200})</(?:code|tt)>
"""
#: Rust and Go link a name by brackets alone.
_ITEM = (
    r"(?<![^\s(])\[(?P<item>(?:\w{1,40}(?:::|\.))?[A-Z][a-z]\w{0,60}(?:(?:::|\.)\w{1,60})?)\](?![^\s.,;)])"
)
_IN_PYTHON = re.compile(_COMMON + _PYTHON, re.VERBOSE)
_IN_COMMENTS = re.compile(f"{_COMMON}{_COMMENT}|{_ITEM}", re.VERBOSE)


def read_inline(text: str, syntax: ProseSyntax) -> tuple[Part, ...]:
    """The parts of one paragraph, whose lines have been joined."""
    if not _MARKED.search(text):
        return (text,) if text else ()
    parts: list[Part] = []
    end = 0
    for match in (_IN_COMMENTS if syntax is ProseSyntax.COMMENT else _IN_PYTHON).finditer(text):
        parts += (text[end : match.start()], *_parts_of(match, syntax))
        end = match.end()
    return joined([*parts, text[end:]])


def with_items(text: str) -> tuple[Part, ...]:
    """Plain text, with each name in brackets as code."""
    pieces = re.split(_ITEM, text) if "[" in text else [text]
    return joined([Node(Tag.CODE, (each,)) if at % 2 else each for at, each in enumerate(pieces)])


def _parts_of(match: re.Match[str], syntax: ProseSyntax) -> tuple[Part, ...]:
    kind = match.lastgroup or ""
    text = match[kind]
    match kind:
        case "role":
            return (role(match["role_name"], text),)
        case "reference":
            label, target = split_target(text)
            return linked((label or target,), target.replace(" ", ""))
        case "link":
            return linked(read_inline(match["label"], syntax), text)
        case "cross_reference":
            return (role("obj", f"{match['shown']} <{text or match['shown']}>"),)
        case "url" | "bracketed_url":
            return linked((text,), text)
        case "strong" | "em":
            return (Node(Tag(kind), read_inline(text, syntax)),)
        case "escaped":
            return (text,)
        case "joint" | "footnote":
            return ()
    return (Node(Tag.CODE, (text,)),)


def joined(parts: list[Part]) -> tuple[Part, ...]:
    """The parts, with neighbouring strings made one and empty ones left out."""
    result: list[Part] = []
    for part in parts:
        if isinstance(part, str) and result and isinstance(result[-1], str):
            result[-1] += part
        elif part:
            result.append(part)
    return tuple(result)


def linked(label: tuple[Part, ...], address: str) -> tuple[Part, ...]:
    """A link if the address is on the web, else its label alone."""
    if not _ADDRESS.fullmatch(address):
        return label
    flat = [part.children if isinstance(part, Node) and part.tag == Tag.URL else (part,) for part in label]
    return (Node(Tag.URL, joined([part for parts in flat for part in parts]), address),)


def split_target(content: str) -> tuple[str, str]:
    """The label and target of `label <target>`. The label is empty where there is only a target."""
    label, bracket, target = content.rpartition("<")
    if bracket and target.endswith(">") and not label[-1:].strip():
        return label.strip(), target[:-1]
    return "", content


def role(name: str, content: str) -> Part:
    """What a Sphinx role shows. No role is run."""
    name = name.removeprefix("py:").removeprefix("std:")
    label, target = split_target(content)
    if name in PYTHON_ROLES:
        dotted = target.lstrip("!~.").removesuffix("()")
        shown = label or (target.rpartition(".")[2] if "~" in target[:2] else target).lstrip("!~.") or content
        if target.startswith("!") or not _DOTTED.fullmatch(dotted):
            return Node(Tag.CODE, (shown,))
        return Node(Tag.REF, (shown,), dotted)
    if name in _NUMBERED_ROLES:
        return label or _NUMBERED_ROLES[name] + target
    if name in _TEXT_ROLES:
        label = label or (content.partition("<")[0] if content.endswith(">") else "")
        # Sphinx would show the title that stands at that place, which is not known here.
        return label or (Node(Tag.CODE, (target,)) if name in ("ref", "doc") else target)
    return Node(Tag.CODE, (content if name in ("math", "code", "samp") else label or target,))
