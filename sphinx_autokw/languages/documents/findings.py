"""What the scanners of documents find, and the rules that they share."""

from __future__ import annotations

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ...model.facts import Facts, Import, Prose, Symbol
from ...model.kinds import KeywordKind, Role, SymbolKind
from ...model.markup import Node, Part, Tag, plain
from ...text.comments import is_licence
from ...text.lines import Lines, one_line
from ...text.prose import ProseSyntax, read_prose
from ...text.prose.inline import PYTHON_ROLES, split_target
from ...text.tokens import Style, Tokens
from ..collect import Occurrence, group_keywords, group_references
from .citations import Citations

MAX_HEADING = 200
#: A paragraph below more headings than this is about its own section, not about the document.
MAX_HEADINGS_ABOVE_INTRODUCTION = 2

#: The `Import.form` of a directive's argument. `linker` says how each is followed.
_DIRECTIVE_FORMS = (
    dict.fromkeys(("include", "literalinclude", "image", "figure", "mdinclude"), "include")
    | dict.fromkeys(("automodule", "module"), "module")
    | dict.fromkeys(("autoclass", "autodata", "autodecorator", "autoexception", "autofunction"), "object")
)
_CODE_ROLES = PYTHON_ROLES | {"code", "command", "envvar", "file", "option", "program"}
_TERM = re.compile(r"--?[a-zA-Z][\w-]*|(?:\.{0,2}/|\.)?[^\W\d]\w*(?:(?:[-./]|/\.|::)\w+)*/?")
_ANY_PROJECTS = {
    *(".gitignore", ".gitattributes", ".dockerignore", ".npmignore", ".env", "__init__.py"),
    *("package.json", "tsconfig.json", "pyproject.toml", "setup.cfg", "requirements.txt", "Cargo.toml"),
    *("Cargo.lock", "package-lock.json", "go.mod", "setup.py", "tox.ini", "MANIFEST.in"),
}
_LITERALS = {"true", "false", "none", "null"}
_FILE_NAME = re.compile(r"[\w./-]*(?:\.[a-zA-Z]\w*|/\w+)")
_ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|//|#")
_YOUR = re.compile(r"\b[Yy]our\s+(?:[\w']+\s+)?(?::file:|\{file\}|`)?\Z")
_SUBSTITUTION = re.compile(r"\|\w+\|")
_OPENING_SECTION = re.compile(
    r"\b(?:intro(?:duction)?|overview|about|description|summary|abstract|synopsis|purpose)\b|^what(?:\W+\w+){0,4}\W*$"
).search
_LONGEST_INTRODUCTION = 4000
_LIST_AFTER_COLON = re.compile(r"(?:.+\n)*?.*: *\n+((?: {0,3}[-*+] .+\n(?:\n?  +\S.*\n)*+\n?)++)")
#: A courtesy or a pointer, which could open any document.
_ASIDE = re.compile(
    r"\W*(?:first(?: off| of all),? )?(?:thanks?\b|we(?:'d| would)? (?:love|welcome|appreciate)\b"
    r"|for more (?:info|details)"
    r"|please (?:refer|see|read|visit)\b|if you have any questions\b|to get help\b|read this in\b"
    r"|all notable changes\b|(?:contributions|pull requests)(?: to \S+)? are (?:\w+ )?welcome"
    r"|we(?:'re| are) (?:\w+ )?(?:happy|glad|excited)\b|see (?:also|the)\b|here (?:is|are)\b"
    r"|release v\\? ?\||[^|]+ \| [^|]+ \| |let's\b|note that\b|(?:(?! is an? ).){0,60}\b(?:can|may) also\b"
    r"|hi there\b|hello\b|hey\b|(?:full )?documentation is\b"
    r"|the following\b|(?:a )?fork of\b|the format is based on\b)|\(.*\)$|.*\{[%{]",
    re.IGNORECASE,
).match
_IS_A_WARNING = re.compile(r"\b(?:WARNING|NOTICE|DEPRECATED|IMPORTANT)\b").search
_IS_A_TEMPLATE = re.compile(r"\s*\{%-? (?:if|for) ").match
_DEFINITION = re.compile(r"([\w.-]{2,40}) (?:is (?:an?|the)|provides|lets|turns) ").match
_MAY_BE_A_SLOGAN = re.compile(r"[?!]$|^Th(?:is|e)\b").search
_PARAGRAPHS_ASKED, _LONGEST_CAPTION = 6, 12
#: A lesser heading is a document's title only on its first lines.
_TOP = 3
_WORDS = re.compile(r"[^\W\d]{2,}|[^\0-\u2fff]")


class Findings:
    """Collects the headings, links, keywords and highlighting of one document, in reading order."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = Lines(text)
        self.title = ""
        self.doc: Prose | None = None
        self.citations = Citations()
        self._line_count = Facts(text=text).line_count
        self._headings: list[Symbol] = []
        self._open: list[tuple[int, int]] = []
        self._terms: list[tuple[str, KeywordKind, int]] = []
        self._imports: list[Import] = []
        self._mentions: list[Occurrence] = []
        self._styled: list[tuple[int, int, int]] = []
        self._linked_up_to = 0
        self._module = ""
        self._title_level = self._paragraphs = 0
        self._is_defined = False
        #: A caption or a table of contents has been passed, and what follows goes on from that.
        self._has_begun = False

    @property
    def wants_introduction(self) -> bool:
        """Whether the next paragraph could still be the introduction."""
        is_open = self.doc is None or (not self._is_defined and self._paragraphs < _PARAGRAPHS_ASKED)
        return is_open and len(self._headings) <= MAX_HEADINGS_ABOVE_INTRODUCTION

    def paragraph(self, prose: Prose | None, unlinked: Iterable[Part], syntax: ProseSyntax) -> None:
        """Take a paragraph as the introduction, unless it is a row of links, a label or a legal notice."""
        text = plain(unlinked).rstrip()
        self._paragraphs += self.doc is not None
        words = len(_WORDS.findall(text))
        is_label = text.endswith(":") and words < 4
        if not prose or words < 2 or is_label:
            return
        sentence = plain(prose.summary)
        says_something = len(_WORDS.findall(_SUBSTITUTION.sub("", sentence))) > 1
        # "Oven is a library that…" goes before a slogan or a notice above it.
        defines = self._defines_title(sentence)
        is_aside = (
            is_licence(sentence) and not defines and not sentence.startswith(("A ", "An "))
        ) or _ASIDE(sentence)
        if (
            says_something
            and not is_aside
            and (defines or (not self.doc and not self._has_begun and self._is_about_the_whole(sentence)))
        ):
            self._is_defined = defines or not _MAY_BE_A_SLOGAN(sentence)
            self.doc = self._completed(prose, syntax) if text.endswith(":") else prose
            self._has_begun = not self.doc

    def _defines_title(self, sentence: str) -> bool:
        found = _DEFINITION(sentence)
        return bool(found and found[1].casefold() in self.title.casefold())

    def _completed(self, prose: Prose, syntax: ProseSyntax) -> Prose | None:
        """A paragraph that ends in a colon gets its list, or else loses the sentence that leads nowhere."""
        start = self.lines.start(prose.line)
        bullets = _LIST_AFTER_COLON.match(self.text[start : start + _LONGEST_INTRODUCTION] + "\n")
        if bullets and (listed := read_prose(bullets[1], syntax, prose.line)):
            return replace(prose, rest=(*prose.rest, *listed.rest))
        if not prose.rest:
            # A short one is the caption of the code below it.
            sentence = plain(prose.summary)
            is_more = self._defines_title(sentence) or len(sentence.split()) > _LONGEST_CAPTION
            return prose if is_more else None
        parts = prose.rest[-1].children
        for at, part in reversed(list(enumerate(parts))):
            if isinstance(part, str) and ". " in part:
                kept = Node(Tag.P, (*parts[:at], part.rpartition(". ")[0] + "."))
                return replace(prose, rest=(*prose.rest[:-1], kept))
        return replace(prose, rest=prose.rest[:-1])

    def _is_about_the_whole(self, sentence: str) -> bool:
        """Below a section's heading, a paragraph must show that it is: "Latest only." is not."""
        if self._headings and self._title_level > 2:
            return bool(_OPENING_SECTION(self._headings[-1].name.lower())) or self._headings[0].line <= _TOP
        if len(self._headings) < 2:
            return True
        title, section = (heading.name.lower() for heading in self._headings[:2])
        return bool(_OPENING_SECTION(section)) or title == section or sentence.lower().startswith(f"{title} ")

    def heading(self, level: int, name: str, line: int, first_line: int) -> None:
        """Add a heading. `first_line` is that of its overline, if it has one."""
        name = one_line(" ".join(name.split()), MAX_HEADING)
        while self._open and self._open[-1][0] >= level:
            index = self._open.pop()[1]
            self._headings[index] = replace(self._headings[index], end_line=first_line - 1)
        if not name:
            return
        if not self.title and not self._headings and (level == 1 or not self.doc):
            self.title, self._title_level = name, level
        elif (
            level == 1
            and (self._title_level > 1 or _IS_A_WARNING(self.title))
            and len(self._headings) <= MAX_HEADINGS_ABOVE_INTRODUCTION
        ):
            # What stands above the main heading is a banner.
            self.title, self._title_level, self.doc = name, level, None
            self._headings.clear()
            self._is_defined, self._paragraphs = False, 0
        parent = self._headings[self._open[-1][1]].name if self._open else ""
        self._open.append((level, len(self._headings)))
        offset = self.text.find(name, self.lines.start(line), self.lines.start(line + 1))
        self._headings.append(Symbol(name, SymbolKind.HEADING, line, self._line_count, parent, name, offset))

    def code(self, content: str, line: int) -> None:
        """Add a code span."""
        self.citations.span(content, line)
        term = content.strip().removesuffix("()").removeprefix("@")
        if 1 < len(term) <= 100 and _TERM.fullmatch(term) and term.lower() not in _LITERALS:
            self._terms.append((term, KeywordKind.CODE, line))
            if term == content and _FILE_NAME.fullmatch(term) and not self._is_the_readers(term, line):
                self.link(term, "mention", line)

    def _is_the_readers(self, term: str, line: int) -> bool:
        """Whether the text speaks of "your `setup.cfg`", which is no file of this tree."""
        if term in _ANY_PROJECTS:
            return True
        at = self.text.find(f"`{term}`", *self._unlinked(line))
        return at >= 0 and bool(_YOUR.search(self.text, max(at - 40, 0), at))

    def _unlinked(self, line: int) -> tuple[int, int]:
        """The stretch of a line in which its next link is sought."""
        start = max(self.lines.start(line), self._linked_up_to)
        return start, min(self.lines.start(line + 1), start + 10_000)

    def role(self, name: str, content: str, line: int) -> None:
        """Add a role, which may link to a document or name a definition."""
        name = name.removeprefix("py:").removeprefix("std:")
        target = split_target(content)[1]
        self.citations.role(name, content, line)
        if name in ("doc", "download"):
            self.link(target, "doc" if name == "doc" else "include", line)
        elif name == "file":
            self.code(target, line)
        elif name in _CODE_ROLES or name.startswith(("c:", "cpp:")):
            target = target.lstrip("!~.").removesuffix("()")
            if len(target) > 1 and _TERM.fullmatch(target):
                self._terms.append((target, KeywordKind.CODE, line))
            if name == "mod" and "." in target:
                self.link(target, "module", line)

    def directive(self, name: str, argument: str, body: list[str], line: int) -> None:
        """Add a directive, which may include a file or show a definition."""
        name, argument = name.removeprefix("py:"), argument.strip()
        self.citations.directive(name, argument, body, line)
        form = _DIRECTIVE_FORMS.get(name)
        if form == "module" or name == "currentmodule":
            self._module = argument
        if form == "object":
            self.definition(argument.partition("(")[0], line)
        elif form:
            self.link(argument, form, line)
        elif name == "toctree":
            self._has_begun = ":hidden:" not in map(str.strip, body)
            for number, entry in enumerate(map(str.strip, body), line + 1):
                if entry != "self" and not entry.startswith((":", "---")):
                    self.link(split_target(entry)[1], "doc", number)

    def link(self, target: str, form: str, line: int) -> None:
        """Add a link, unless it leads outside the tree."""
        if not target or _ELSEWHERE.match(target):
            return
        start, end = self._unlinked(line)
        # In `[a.md](a.md)` and `Index <index>`, the target is the one after the bracket.
        after_bracket = [at + 1 for mark in '(<"`' if (at := self.text.find(mark + target, start, end)) >= 0]
        offset = min(after_bracket) if after_bracket else self.text.rfind(target, start, end)
        if offset >= 0:
            self._linked_up_to = offset + len(target)
            self._imports.append(Import(target, line, offset=offset, length=len(target), form=form))
        else:
            self._imports.append(Import(target, line, form=form))

    def definition(self, written: str, line: int) -> None:
        """Note a directive that shows a definition, whose name may leave out the current module."""
        name = written
        if "." not in written and self._module:
            name = f"{self._module}.{written}"
        self.link(name, "object", line)
        offset = self.text.rfind(written, self.lines.start(line), self.lines.start(line + 1))
        if written and offset >= 0:
            self._mentions.append((name, offset, len(written), Role.MENTION, ""))

    def style(self, start: int, end: int, style: int) -> None:
        """Highlight a stretch of the text."""
        self._styled.append((start, min(end, len(self.text)), style))

    def style_lines(self, first: int, last: int, style: Style) -> None:
        """Highlight whole lines."""
        self.style(self.lines.start(first), self.lines.start(min(last, self._line_count) + 1) - 1, style)

    def facts(self) -> Facts:
        """The document's facts, with all that was added."""
        tokens, reached = Tokens(), 0
        for start, end, style in sorted(self._styled, key=lambda stretch: (stretch[0], -stretch[1])):
            if reached <= start < end:
                tokens.add(start, end, Style(style))
                reached = end
        return Facts(
            text=self.text,
            tokens=tokens.pack(),
            title=self.title,
            # A sentence of a template stands under some condition.
            doc=None if _IS_A_TEMPLATE(self.text) else self.doc,
            symbols=tuple(self._headings),
            imports=tuple(sorted(self._imports, key=lambda found: found.line)),
            references=group_references(self._mentions, self.lines, ()),
            keywords=group_keywords(self._terms),
            citations=tuple(self.citations.found),
        )
