"""Splits the markup of a Vue or Svelte component into tags and stretches of code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

#: Where a stretch of the text starts and ends.
Span = tuple[int, int]

_NEXT = re.compile(r"<!--.*?(?:-->|\Z)|<(/?)([A-Za-z][\w.:-]*)|\{", re.DOTALL)
_ATTRIBUTE = re.compile(r"""\s*(?:(/?>)|(\{)|((?:[^\s"'<>/=]|/(?!>))+)(\s*=\s*)?)""")
_IN_CODE = re.compile(
    r"""[{}]|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`|/\*.*?\*/|(?<=\s)//[^\n]*|\\.""",
    re.DOTALL,
)
_VALUE_END = {'"': re.compile('["{]'), "'": re.compile("['{]"), "": re.compile(r"[\s>{]|/>")}
_VOID = ("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr")


@dataclass
class Attribute:
    """An attribute of a tag. Svelte's `{name}` and `{...rest}` have no name."""

    name: str
    start: int
    #: The value without its quotes, if there is one.
    value: Span | None = None
    #: What stands in braces in a Svelte value.
    code: list[Span] = field(default_factory=list)


@dataclass
class Tag:
    """An opening or closing tag."""

    name: str
    #: Where its name starts.
    start: int
    is_closing: bool
    attributes: list[Attribute] = field(default_factory=list)
    #: No closing tag will follow among the parts.
    is_whole: bool = False
    #: It stands in no other element.
    is_top: bool = False
    #: The text of an element that holds no markup, such as a script.
    content: Span | None = None

    def value_of(self, name: str, text: str) -> str | None:
        """The text of an attribute, which is empty if it has no value. Nothing if it is not there."""
        found = next((each for each in self.attributes if each.name == name), None)
        return text[slice(*found.value or (0, 0))] if found else None


def read_markup(text: str, *, is_svelte: bool) -> Iterator[Tag | Span]:
    """The tags, and the code in `{{ }}` or Svelte's `{ }`, in order."""
    position = depth = 0
    while found := _NEXT.search(text, position):
        position = found.end()
        if found[2]:
            tag = Tag(found[2], found.start(2), bool(found[1]), is_top=not depth)
            position = _read_attributes(text, position, tag, is_svelte)
            if not tag.is_closing and not tag.is_whole and _is_raw(tag, text, is_svelte):
                end = re.compile(rf"</{re.escape(tag.name)}\s*>|\Z").search(text, position)
                tag.content, tag.is_whole = (position, end.start() if end else position), True
                position = end.end() if end else position
            # Other elements may be left open, and only these decide what a script belongs to.
            if tag.name in ("template", "svelte:head") and not tag.is_whole:
                depth = max(0, depth + (-1 if tag.is_closing else 1))
            yield tag
        elif found[0] == "{" and is_svelte:
            position = _closing_brace(text, position)
            yield found.end(), position
        elif found[0] == "{" and text.startswith("{", position):
            end_of_code = text.find("}}", position)
            if end_of_code < 0:
                return
            yield position + 1, end_of_code
            position = end_of_code


def _is_raw(tag: Tag, text: str, is_svelte: bool) -> bool:
    if tag.name in ("script", "style"):
        return True
    if is_svelte or not tag.is_top:
        return not is_svelte and tag.value_of("v-pre", text) is not None
    return tag.name != "template" or tag.value_of("lang", text) not in (None, "html")


def _read_attributes(text: str, position: int, tag: Tag, is_svelte: bool) -> int:
    """Fill in a tag, and give its end."""
    while found := _ATTRIBUTE.match(text, position):
        position = found.end()
        if found[1]:
            tag.is_whole = found[1] == "/>" or tag.name in _VOID
            break
        if found[2]:
            end = _closing_brace(text, position)
            tag.attributes.append(Attribute("", position, code=[(position, end)]))
            position = end + 1
        else:
            tag.attributes.append(Attribute(found[3], found.start(3)))
            if found[4]:
                position = _read_value(text, position, tag.attributes[-1], is_svelte)
    return position


def _read_value(text: str, position: int, attribute: Attribute, is_svelte: bool) -> int:
    quote = text[position] if text.startswith(('"', "'"), position) else ""
    start = position = position + len(quote)
    while (found := _VALUE_END[quote].search(text, position)) and found[0] == "{":
        position = found.end()
        if is_svelte:
            position = _closing_brace(text, position)
            attribute.code.append((found.end(), position))
    attribute.value = start, found.start() if found else len(text)
    return attribute.value[1] + len(quote)


def _closing_brace(text: str, position: int) -> int:
    depth = 1
    for found in _IN_CODE.finditer(text, position):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if not depth:
            return found.start()
    return len(text)
