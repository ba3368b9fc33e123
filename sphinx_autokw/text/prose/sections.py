"""Parameters, results and exceptions: Google and NumPy sections, rst fields and `@param` tags."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ...model.markup import Node, Part, Tag
from .directives import ADMONITIONS, Read, admonition
from .indentation import dedented, hanging, indented_end, looks_like_code, next_filled
from .inline import joined, read_inline, role
from .syntax import ProseSyntax

_LISTS = {
    "Parameters": "args, arguments, parameters, params, param, parameter, arg, argument",
    "Keyword parameters": "keyword args, keyword arguments, kwargs, keyword, kwarg, key",
    "Other parameters": "other parameters",
    "Type parameters": "type parameters, tparam, typeparam, template",
    "Attributes": "attributes, ivar, cvar, var, property, prop",
    "Methods": "methods",
    "Raises": "raises, raise, throws, throw, except, exception",
    "Warns": "warns",
}
_RESULTS = {"Returns": "returns, return, result, retval, rtype", "Yields": "yields, yield, ytype"}
_OTHERS = {
    "Example": "example",
    "Examples": "examples",
    "Notes": "notes",
    "References": "references",
    "Usage": "usage",
    "See also": "see also, see, sa",
    "Warning": "warnings",
    "Deprecated": "deprecated",
} | {title: kind for kind, title in ADMONITIONS.items() if kind != "seealso"}
#: The title for each way to name a section, field or tag.
SECTIONS = {
    name: title for title, names in (_LISTS | _RESULTS | _OTHERS).items() for name in names.split(", ")
} | {"warnings": "Warning", "seealso": "See also"}
COMMENT_TAGS = {
    *SECTIONS,
    "author",
    "default",
    "invariant",
    "post",
    "pre",
    "remark",
    "remarks",
    "since",
    "type",
}
_BOXES = {title: kind for kind, title in ADMONITIONS.items()} | {"Deprecated": "deprecated"}

_NAME = r"(?:\\?\*){0,2}`{0,2}[\w.]+`{0,2}|:[\w:]+:`[^`]+`"
_NAMES = rf"(?:[-*] )?(?P<name>(?:{_NAME})(?:, ?(?:{_NAME})){{0,20}})"
_GOOGLE_ENTRY = re.compile(rf"{_NAMES} ?(?:\((?P<type>.{{1,300}}?)\))? ?(?::| --?)(?: +(?P<text>.*)|$)")
_NUMPY_ENTRY = re.compile(rf"{_NAMES}(?: ?:(?: +(?P<type>.*))?)?(?P<text>)$")
_GOOGLE_RESULT = re.compile(
    r"((?:[\w.]+(?:\[.{1,200}\])?|:[\w:]+:`[^`]+`)(?: (?:\||or) [\w.]+)*):(?: +(.*)|$)"
)
_RELATED_NAME = r"\w+(?:\.\w+)*|:[\w:]+:`[^`]+`"
_RELATED = re.compile(
    rf"(?P<names>(?:{_RELATED_NAME})(?:, ?(?:{_RELATED_NAME})){{0,40}},?)(?: ?:(?: +(?P<text>.*))?)?"
)
_EXCEPTION = re.compile(r"\S+(?:[A-Z_]|::)|Error\b|Exception\b")
_TAG_TYPE = re.compile(r"\{(?!@)((?:[^{}]|\{[^{}]*\})*)\} *")


@dataclass
class SectionEntry:
    """One parameter, exception or result."""

    name: str
    type: str = ""
    body: list[str] = field(default_factory=list)


def section(name: str, body: list[str], read: Read, numpy: bool) -> list[Node]:
    """A section of a Google or NumPy docstring."""
    title = SECTIONS[name.lower()]
    if title == "See also" and numpy and (related := _related(body, read)):
        return [admonition("seealso", related)]
    if title in _LISTS:
        entries = _entries(body, _NUMPY_ENTRY if numpy else _GOOGLE_ENTRY)
    elif title in _RESULTS and numpy:
        entries = _entries(body, _NUMPY_ENTRY, bare_types=True)
    elif title in _RESULTS and body and (typed := _GOOGLE_RESULT.match(body[0])):
        several = any(map(_GOOGLE_ENTRY.match, body[1:]))
        one = SectionEntry("", typed[1], hanging(typed[2] or "", body[1:]))
        entries = _entries(body, _GOOGLE_ENTRY) if several else [one]
    else:
        entries = [SectionEntry("", "", body)]
    return _titled(title, entries, read)


def _related(lines: list[str], read: Read) -> list[Node]:
    """NumPy's `mean, std : What they do.` with each name a reference. Other lines give nothing."""
    rows: list[Node] = []
    at = next_filled(lines, 0)
    while at < len(lines):
        entry = _RELATED.fullmatch(lines[at])
        if not entry:
            return []
        parts: list[Part] = []
        for name in filter(None, map(str.strip, entry["names"].split(","))):
            parts += [
                ", ",
                *(read_inline(name, ProseSyntax.DOCSTRING) if "`" in name else [role("obj", name)]),
            ]
        end = indented_end(lines, at + 1)
        rows.append(Node(Tag.DT, joined(parts[1:])))
        rows.append(Node(Tag.DD, tuple(read(hanging(entry["text"] or "", lines[at + 1 : end])))))
        at = next_filled(lines, end)
    return [Node(Tag.DL, tuple(rows))] if rows else []


def described_names(lines: list[str], read: Read) -> list[Node]:
    """A list of `name: text` lines that has no header, or nothing if the lines are not that."""
    outer = [line for line in lines if line[:1] not in ("", " ")]
    if len(outer) < 2 or not all(map(_GOOGLE_ENTRY.match, outer)):
        return []
    return _titled("", _entries(lines, _GOOGLE_ENTRY), read)[1:]


def _entries(lines: list[str], pattern: re.Pattern[str], bare_types: bool = False) -> list[SectionEntry]:
    entries: list[SectionEntry] = []
    at = next_filled(lines, 0)
    while at < len(lines):
        end = indented_end(lines, at + 1)
        below = lines[at + 1 : end]
        if match := pattern.match(lines[at]):
            entries.append(
                SectionEntry(match["name"], match["type"] or "", hanging(match["text"] or "", below))
            )
        elif bare_types and below and not lines[at].endswith(":"):
            entries.append(SectionEntry("", lines[at], dedented(below)))
        elif entries and (lines[at - 1] or not entries[-1].name):
            entries[-1].body += lines[at:end] if lines[at - 1] else ["", *lines[at:end]]
        else:
            entries.append(SectionEntry("", "", lines[at:end]))
        at = next_filled(lines, end)
    return entries


def fields(found: list[tuple[str, list[str]]], read: Read) -> list[Node]:
    """A run of `:param int x:` fields, each given as what stands between the colons, and its body."""
    groups: dict[str, list[SectionEntry]] = {}
    named: dict[str, SectionEntry] = {}
    for head, body in sorted(
        found, key=lambda one: one[0].startswith(("type ", "vartype ", "rtype", "ytype"))
    ):
        kind, _, argument = head.partition(" ")
        title = SECTIONS.get(kind.lower(), "")
        if kind in ("type", "vartype") and argument in named and not named[argument].type:
            named[argument].type = " ".join(body).strip()
        elif kind in ("rtype", "ytype") and not groups.setdefault(title, [SectionEntry("")])[-1].type:
            groups[title][-1].type = " ".join(body).strip()
        elif title in _LISTS or title in _RESULTS:
            type_, _, name = argument.rpartition(" ")
            named[name] = SectionEntry(name, type_, body)
            groups.setdefault(title, []).append(named[name])
        elif kind != "meta":
            groups.setdefault(head[0].upper() + head[1:], []).append(SectionEntry("", "", body))
    return [block for title, entries in groups.items() for block in _titled(title, entries, read)]


def tags(found: list[tuple[str, list[str]]], read: Read) -> list[Node]:
    """A run of `@param {type} x` tags, each given as its name and its body."""
    groups: dict[str, list[SectionEntry]] = {}
    for head, (first, *rest) in found:
        kind, _, direction = head.partition("[")
        title = SECTIONS.get(kind.lower(), kind.capitalize())
        name, type_ = "", direction.rstrip("]")
        if typed := _TAG_TYPE.match(first):
            type_, first = typed[1], first[typed.end() :]
        if title in _LISTS and (title != "Raises" or (not type_ and _EXCEPTION.match(first))):
            name, _, first = first.partition(" ")
            first = first.lstrip().removeprefix("- ").removeprefix(": ")
        if kind == "example" and looks_like_code(rest):
            rest = ["", *(line and f" {line}" for line in rest)]
        groups.setdefault(title, []).append(SectionEntry(name.rstrip(":"), type_, [first, *rest]))
    return [block for title, entries in groups.items() for block in _titled(title, entries, read)]


def _titled(title: str, entries: list[SectionEntry], read: Read) -> list[Node]:
    blocks: list[Node] = []
    for entry in entries:
        body = read(entry.body)
        if term := _term(entry):
            earlier = blocks.pop().children if blocks and blocks[-1].tag == Tag.DL else ()
            blocks.append(Node(Tag.DL, (*earlier, Node(Tag.DT, term), Node(Tag.DD, tuple(body)))))
        else:
            blocks += body
    return [admonition(_BOXES[title], blocks)] if title in _BOXES else [Node(Tag.RUBRIC, (title,)), *blocks]


def _term(entry: SectionEntry) -> tuple[Part, ...]:
    name, type_ = _as_code(entry.name.replace("\\", "")), _as_code(entry.type)
    return joined([*name, " (", *type_, ")"]) if name and type_ else name or type_


def _as_code(text: str) -> tuple[Part, ...]:
    if "`" in text:
        return read_inline(text, ProseSyntax.DOCSTRING)
    return (Node(Tag.CODE, (text,)),) if text else ()
