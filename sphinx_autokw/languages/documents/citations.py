"""Collects the names of code that a document spells: in roles, directives, code spans and code blocks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...model.facts import Citation
from ...model.kinds import CitationKind
from ...text.identifiers import is_compound
from ...text.prose.inline import PYTHON_ROLES, split_target

#: A document with more is generated.
_MAX_CITATIONS = 20_000
_WORD = r"[^\W\d]\w*+"
_NAME = rf"{_WORD}(?:(?:\.|::|\#|->){_WORD})*+"
_IS_NAME = re.compile(rf"\.?{_NAME}").fullmatch
_SPAN = re.compile(rf"@?(?P<name>\.?{_NAME})!?(?P<call>\(.*\))?;?", re.DOTALL).fullmatch
_IN_CODE = re.compile(rf"(?<!\w)(?P<name>\.?{_NAME})(?P<call>\()?(?P<keyword>=(?!=))?").finditer
_FROM_IMPORT = re.compile(r"^[ \t>.]*from ([\w.]+) import (\([^()]{0,5000}\)|.*)", re.MULTILINE).finditer
_IMPORT = re.compile(r"^[ \t>.]*import ([\w.]+)(?: as (\w+))?[ \t]*$", re.MULTILINE).finditer
_IMPORTED = re.compile(rf"#.*|({_WORD})(?: as (\w+))?").finditer
_DEFINED = re.compile(rf"\b(?:def|class|function|fn|func|struct|const|let|var) ({_WORD})").findall
_IN_FILE = re.compile(r"[^:]*\.\w+::").match
_OPTION = re.compile(r"\s*:?([\w-]+):(?:\s+(.*))?").fullmatch
_CROSS_REFERENCE = re.compile(r"\[`?([^\[\]`]{1,200})`?\]\[([\w.]{0,200})\]").finditer

_CLASSES = {"class", "exception", "autoclass", "autoexception"}
#: The directives that describe a definition, or have autodoc describe it.
DESCRIBING = _CLASSES | {
    prefix + kind
    for prefix in ("", "auto")
    for kind in (
        "function",
        "method",
        "attribute",
        "property",
        "data",
        "decorator",
        "classmethod",
        "staticmethod",
    )
}
_MODULES = {"module", "automodule", "currentmodule"}
#: Their text is about what used to be.
HISTORICAL = {"versionchanged", "versionremoved", "deprecated", "deprecated-removed", "change", "changelog"}
_OTHER_DOMAINS = ("c:", "cpp:", "js:", "autokw:symbol")
_MARKERS = ("start-after", "start-at", "end-before", "end-at")


class Citations:
    """Collects the names of code that one document spells, in reading order."""

    def __init__(self) -> None:
        self.found: list[Citation] = []
        self._module = ""
        #: The classes whose descriptions are open, each with its last line.
        self._classes: list[tuple[str, int]] = []
        self._history_ends = 0
        #: What the document's code blocks have imported, and what they define themselves.
        self._imported: dict[str, str] = {}
        self._own: set[str] = set()

    def role(self, name: str, content: str, line: int) -> None:
        """Add the name in a role. `name` is the role's own, without `py:`."""
        target = split_target(content)[1].strip().lstrip("~").removesuffix("()")
        if name in PYTHON_ROLES or name == "any" or name.startswith(_OTHER_DOMAINS):
            # With `!` it makes no link. Outside Python's domain, no module or class is searched.
            if target.startswith("!"):
                self.span(target.lstrip("!~"), line)
            else:
                prefix = "." if name.startswith(_OTHER_DOMAINS) and target[:1] != "." else ""
                self._add(prefix + target, CitationKind.ROLE, line)
        elif name == "code":
            self.span(target, line)

    def span(self, content: str, line: int) -> None:
        """Add the content of a code span, if it looks like a name."""
        if span := _SPAN(content.strip()):
            self._add(span["name"], CitationKind.SPAN, line, is_call=bool(span["call"]))

    def cross_references(self, text: str, first: int) -> None:
        """Add the names in mkdocstrings' `[label][package.Name]` and `[package.Name][]`."""
        for link in _CROSS_REFERENCE(text):
            target = link[2] or link[1]
            if "." in target:
                self._add(target, CitationKind.ROLE, first + text.count("\n", 0, link.start()))

    def directive(self, name: str, argument: str, body: Sequence[str], line: int) -> None:
        """Add the names in a directive. `name` is without `py:`, and `body` holds the options too."""
        options = list(_options(body, line + 1))
        written = re.split(r"[(\[\s]", argument, maxsplit=1)[0]
        if name in HISTORICAL:
            self._history_ends = max(self._history_ends, line + len(body))
        elif name in _MODULES:
            self._module = ""
            self._add(written, CitationKind.DIRECTIVE, line)
            self._module = "" if written == "None" else written
            self._members("", options)
        elif name in DESCRIBING:
            outer = self._module
            self._module = next((value for key, value, _ in options if key == "module"), outer)
            self._add(written.replace("::", "."), CitationKind.DIRECTIVE, line)
            self._members(f"{written}.", options)
            self._module = outer
            if name in _CLASSES:
                self._classes.append((written, line + len(body)))
        elif name == "autokw:flow" or (name == "autokw" and "::" in argument):
            for text, number in [(argument, line), *(each[1:] for each in options if each[0] == "to")]:
                self._add(
                    "." + (text.partition("::")[2] if _IN_FILE(text) else text),
                    CitationKind.DIRECTIVE,
                    number,
                )
        elif name == "autosummary":
            for number, entry in enumerate(body, line + 1):
                self._add(entry.strip().lstrip("~").partition("(")[0], CitationKind.DIRECTIVE, number)
        elif name.startswith(_OTHER_DOMAINS) and (
            declared := re.search(rf"({_NAME})\s*(?:\(|$)", argument[:500])
        ):
            self._add(f".{declared[1]}", CitationKind.DIRECTIVE, line)
        elif name in ("literalinclude", "include"):
            for key, value, number in options:
                if key == "pyobject":
                    self.found.append(Citation(value, CitationKind.INCLUDED, number, scope=argument))
                elif key in _MARKERS and value:
                    self.found.append(Citation(value, CitationKind.MARKER, number, scope=argument))

    def _members(self, prefix: str, options: Sequence[tuple[str, str, int]]) -> None:
        for key, value, line in options:
            if key in ("members", "special-members", "private-members"):
                for member in re.findall(_WORD, value):
                    self._add(prefix + member, CitationKind.DIRECTIVE, line)

    def block(self, code: str, first: int) -> None:
        """Add the names in a code block, each once, at its first line."""
        self._own.update(_DEFINED(code))
        names: dict[tuple[str, CitationKind], tuple[int, bool]] = {}
        for statement in _IMPORT(code):
            self._imported[statement[2] or statement[1].partition(".")[0]] = (
                statement[1] if statement[2] else statement[1].partition(".")[0]
            )
        for statement in _FROM_IMPORT(code):
            for member in _IMPORTED(code, *statement.span(2)):
                if member[1]:
                    dotted = self._imported[member[2] or member[1]] = f"{statement[1]}.{member[1]}"
                    names.setdefault((dotted, CitationKind.IMPORTED), (member.start(), False))
        for use in _IN_CODE(code):
            root, dot, rest = use["name"].partition(".")
            if root in self._imported:
                names.setdefault(
                    (self._imported[root] + dot + rest, CitationKind.IMPORTED), (use.start(), False)
                )
            elif use["keyword"] or re.split(r"\W", use["name"])[-1] in self._own:
                continue
            elif use["call"] or not use["name"].isidentifier() or is_compound(root):
                names.setdefault((use["name"], CitationKind.BLOCK), (use.start(), bool(use["call"])))
        line, counted = first, 0
        for (name, kind), (offset, is_call) in sorted(names.items(), key=lambda item: item[1]):
            line, counted = line + code.count("\n", counted, offset), offset
            self._add(name, kind, line, is_call=is_call)

    def _add(self, name: str, kind: CitationKind, line: int, *, is_call: bool = False) -> None:
        while self._classes and self._classes[-1][1] < line:
            self._classes.pop()
        if _IS_NAME(name) and name != "None" and len(self.found) < _MAX_CITATIONS:
            cls = ".".join(each for each, _ in self._classes)
            self.found.append(
                Citation(name, kind, line, self._module, cls, is_call, line <= self._history_ends)
            )


def _options(body: Sequence[str], first: int) -> Iterator[tuple[str, str, int]]:
    """Each name, value and line. A value that goes on in the next line gives a further one."""
    key = ""
    for number, text in enumerate(body, first):
        if option := _OPTION(text):
            key = option[1]
            yield key, (option[2] or "").strip(), number
        elif text.strip() == "---" and number == first:
            continue
        elif key.endswith("members") and text.strip(" -"):
            yield key, text.strip(), number
        else:
            return
