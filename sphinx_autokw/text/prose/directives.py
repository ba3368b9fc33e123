"""What directives show, in rst and MyST alike. No directive is run."""

from __future__ import annotations

import re
from collections.abc import Callable

from ...model.markup import Node, Tag, plain
from .indentation import dedented

Read = Callable[[list[str]], list[Node]]

ADMONITIONS = {
    kind: kind.capitalize()
    for kind in (
        "attention",
        "caution",
        "danger",
        "error",
        "hint",
        "important",
        "note",
        "tip",
        "todo",
        "warning",
    )
} | {"seealso": "See also"}
VERSIONS = {
    "versionadded": "Added in version",
    "versionchanged": "Changed in version",
    "versionremoved": "Removed in version",
    "deprecated": "Deprecated since version",
}
#: Directives that hold code, with its language where their argument does not give it.
CODE = dict.fromkeys(
    ("code", "code-block", "code-cell", "sourcecode", "parsed-literal", "testoutput"), ""
) | {
    "doctest": "pycon",
    "testcode": "python",
    "math": "latex",
}
_INVISIBLE = {
    "contents",
    "currentmodule",
    "highlight",
    "image",
    "index",
    "module",
    "testcleanup",
    "testsetup",
}
_OPTION = re.compile(r":[\w-]+:(?: |$)")
_LANGUAGE = re.compile(r"[\w+#-]{1,30}")


def preformatted(lines: list[str], language: str = "") -> list[Node]:
    text = "\n".join(dedented(lines)).strip("\n")
    named = _LANGUAGE.match(language)
    language = named[0].lower() if named else ""
    if text.startswith(">>>"):
        language = "pycon"
    return [Node(Tag.PRE, (text,), language)] if text else []


def admonition(kind: str, blocks: list[Node], title: str = "") -> Node:
    """A box. `kind` becomes a class name, so only known ones pass."""
    known = kind in ADMONITIONS or kind in VERSIONS
    title = title or ADMONITIONS.get(kind) or kind.capitalize()
    return Node(Tag.ADMONITION, tuple(blocks), title, kind if known else "note")


def directive(name: str, argument: str, body: list[str], read: Read) -> list[Node] | None:
    """The blocks that a directive stands for, or None if it can only be shown as it was written."""
    name = name.lower()
    options = next((at for at, line in enumerate(body) if not _OPTION.match(line)), len(body))
    body = body[options:]
    if name in ADMONITIONS:
        return [admonition(name, read([argument, *body]))]
    if name in VERSIONS:
        version, _, remark = argument.partition(" ")
        if not any(map(str.isdigit, version)):
            return [admonition(name, read([argument, *body]), VERSIONS[name].split()[0])]
        return [admonition(name, read([remark, *body]), f"{VERSIONS[name]} {version}")]
    if name in ("admonition", "topic", "sidebar"):
        return [admonition("note", read(body), plain(read([argument])))]
    if name == "rubric":
        return [Node(Tag.RUBRIC, (plain(read([argument])),)), *read(body)]
    if name in CODE:
        if name == "math" or " " in argument or not body:
            return preformatted([argument, *body], CODE[name])
        return preformatted(body, CODE[name] or argument)
    return [] if name in _INVISIBLE else None
