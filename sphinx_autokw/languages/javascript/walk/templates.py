"""Reads the names in the templates of Vue and Svelte components."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import ExitStack

from tree_sitter import Node

from ....model.kinds import Role
from ...syntax import expressions
from ...syntax.expressions import UNKNOWN, Expression, Space, first, member
from ...syntax.library import EACH
from ...syntax.tree import first_part, parse_at
from ..library import GLOBAL_COMPONENT, ScriptRule, pascal_case
from ..markup import Attribute, Span, Tag
from ..patterns import parameters_of
from .destructuring import bind_pattern
from .state import ScriptWalk

_VUE_LOOP = re.compile(r"\s*\(?(?P<names>.+?)\)?\s+(?:in|of)\s(?P<code>.+)", re.DOTALL)
_VUE_SLOT = re.compile(r"v-slot|#|slot-scope$|scope$")
_VUE_DIRECTIVE = re.compile(r"v-([\w-]+)")
_VUE_SHORTHAND = re.compile(r"(?:v-bind)?:([\w-]+)")
_SVELTE_BLOCK = re.compile(r"\s*(?:([#:@]|/(?![/*]))(else\s+if|\w+)|\.\.\.)?")
_SVELTE_LOOP = re.compile(
    r"(?P<code>.+?)\sas\s+(?P<names>(?:[\w$]+|[\[{].*?[\]}])(?:\s*,\s*[\w$]+)?)\s*(?P<key>\(.*\))?\s*",
    re.DOTALL,
)
_SVELTE_AWAIT = re.compile(r"(?P<code>.+?)(?:\s(?P<outcome>then|catch)\b(?P<names>.*))?", re.DOTALL)
_SVELTE_DIRECTIVE = re.compile(r"(use|transition|in|out|animate|bind|class|style|let):([\w$.]+)(?:\||$)")
#: They name a function. The others stand for a variable of their name where they have no value.
_SVELTE_CALLS = ("use", "transition", "in", "out", "animate")
#: What HTML, SVG and Vue define. Any other tag in lower case may be a component.
_BUILT_IN_TAGS = re.compile(
    r"a|abbr|address|area|article|aside|audio|b|base|blockquote|body|br|button|canvas|caption|circle|cite|code"
    r"|col|colgroup|component|data|datalist|dd|defs|del|desc|details|dialog|div|dl|dt|ellipse|em|embed|fieldset"
    r"|figcaption|figure|filter|footer|form|g|h[1-6r]|head|header|html|i|iframe|image|img|input|ins|kbd|label"
    r"|legend|li|line|link|main|map|mark|marker|mask|menu|meta|meter|nav|object|ol|option|output|p|path|pattern"
    r"|picture|polygon|polyline|pre|progress|q|rect|s|section|select|set|slot|small|source|span|stop|strong|sub"
    r"|summary|svg|switch|symbol|table|tbody|td|template|text|textarea|th|thead|time|title|tr|track|u|ul|use"
    r"|var|video|view"
)
#: A longer head of a loop is not taken apart.
_MAX_HEAD = 2000


class Template:
    """Visits the parts of one component's markup, with the scopes that its loops and slots open."""

    def __init__(self, walk: ScriptWalk, *, is_svelte: bool) -> None:
        self._walk, self._text, self._is_svelte = walk, walk.tree.text, is_svelte
        #: The open elements and blocks, each with its scope.
        self._open: list[tuple[str, ExitStack]] = []
        #: The walk knows nodes by their ids, which a freed tree would pass on to another.
        self._roots: list[Node] = []

    def visit(self, parts: Iterable[Tag | Span]) -> None:
        """Record the references in the markup."""
        self._enter("")
        for part in parts:
            if not isinstance(part, Tag):
                if self._is_svelte:
                    self._svelte_block(*part)
                else:
                    self._code(part)
            elif part.is_closing:
                self._leave(part.name)
            elif not (part.is_top and part.content):
                self._element(part)
        self._leave("")

    def _enter(self, name: str) -> None:
        self._open.append((name, ExitStack()))
        self._open[-1][1].enter_context(self._walk.block())

    def _leave(self, name: str) -> None:
        """Close an element, with all that was left open inside it."""
        if any(each == name for each, _ in reversed(self._open)):
            closed = None
            while closed != name:
                closed, scope = self._open.pop()
                scope.close()

    def _parsed(self, span: Span, before: str, after: str) -> Node | None:
        root = parse_at(
            self._walk.tree.language, span[0] - len(before), before + self._text[slice(*span)] + after
        )
        if root:
            self._roots.append(root)
        return first_part(root)

    def _code(self, span: Span) -> Expression:
        """Visit an expression, or else statements, as an event's handler may be."""
        statement = self._parsed(span, "(", "\n)")
        if statement:
            return self._walk.visit(first_part(statement))
        return self._walk.visit(self._parsed(span, "{", "\n}"))

    def _bind(self, span: Span, value: Expression = UNKNOWN) -> None:
        """Bind a list of names or patterns, of which the first has this value."""
        function = first_part(self._parsed(span, "(", "\n)=>0"))
        for pattern in parameters_of(function) if function else ():
            bind_pattern(self._walk, pattern, value)
            value = UNKNOWN
        if function is None:
            for word in re.findall(r"[\w$]+", self._text[slice(*span)]):
                self._walk.bind(word)

    def _element(self, tag: Tag) -> None:
        self._enter(tag.name)
        loop = next((each.value for each in tag.attributes if each.name == "v-for"), None)
        if loop and not self._is_svelte:
            self._loop(_VUE_LOOP, loop)
        self._component(tag)
        if self._is_svelte:
            for attribute in sorted(tag.attributes, key=lambda each: not each.name.startswith("let:")):
                self._svelte_attribute(attribute)
        else:
            for attribute in sorted(tag.attributes, key=lambda each: bool(_VUE_SLOT.match(each.name))):
                self._vue_attribute(attribute)
        if tag.is_whole:
            self._leave(tag.name)

    def _loop(self, form: re.Pattern[str], span: Span) -> None:
        head = form.fullmatch(self._text, *span) if span[1] - span[0] < _MAX_HEAD else None
        if head is None:
            self._code(span)
            return
        self._bind(head.span("names"), member(self._code(head.span("code")), EACH))
        if head.groupdict().get("key"):
            self._code(head.span("key"))

    def _component(self, tag: Tag) -> None:
        span = tag.start, tag.start + len(tag.name)
        if "." in tag.name or (self._is_svelte and tag.name[0].isupper()):
            self._call(span)
        elif not self._is_svelte and (not _BUILT_IN_TAGS.fullmatch(tag.name)):
            word = pascal_case(tag.name)
            own = expressions.name(word, Space.TERM)
            meaning = first(own, expressions.name(GLOBAL_COMPONENT + word, Space.TERM))
            self._walk.refer_at(*span, meaning, Role.CALL)

    def _call(self, span: Span) -> None:
        name = first_part(first_part(self._parsed(span, "(", ")")))
        self._walk.visit(name)
        self._walk.recast(name, Role.CALL)

    def _vue_attribute(self, attribute: Attribute) -> None:
        name, start = attribute.name, attribute.start
        if directive := _VUE_DIRECTIVE.match(name):
            meaning = expressions.name(f"v{pascal_case(directive[1])}", Space.TERM)
            self._walk.refer_at(start, start + directive.end(), meaning, Role.CALL)
        if attribute.value is None:
            if shorthand := _VUE_SHORTHAND.fullmatch(name):
                word = re.sub(r"-(\w)", lambda found: found[1].upper(), shorthand[1])
                meaning, is_reference = self._walk.lookup(word, Space.TERM)
                if is_reference:
                    self._walk.refer_at(start + shorthand.start(1), start + len(name), meaning, Role.READ)
        elif _VUE_SLOT.match(name):
            self._bind(attribute.value)
        elif name == "ref" and self._text[slice(*attribute.value)] in self._walk.defined_names:
            # Vue puts the element into the variable of that name.
            self._code(attribute.value)
        elif name.startswith(("v-", ":", "@", ".")) and name != "v-for":
            self._code(attribute.value)

    def _svelte_attribute(self, attribute: Attribute) -> None:
        directive = _SVELTE_DIRECTIVE.match(attribute.name)
        if directive:
            name = attribute.start + directive.start(2), attribute.start + directive.end(2)
            if directive[1] == "let":
                self._bind(next(iter(attribute.code), name))
                return
            if directive[1] in _SVELTE_CALLS:
                self._call(name)
            elif attribute.value is None:
                self._code(name)
        for span in attribute.code:
            self._svelte_block(*span)

    def _svelte_block(self, start: int, end: int) -> None:
        head = _SVELTE_BLOCK.match(self._text, start, end)
        sign, word = head.groups() if head else (None, None)
        rest = head.end() if head else start, end
        if sign == "/":
            self._leave(f"#{word}")
            return
        if sign == "#":
            self._enter(f"#{word}")
        if word == "each":
            self._loop(_SVELTE_LOOP, rest)
        elif word == "await" and (awaited := _SVELTE_AWAIT.fullmatch(self._text, *rest)):
            value = expressions.special(ScriptRule.AWAIT, self._code(awaited.span("code")))
            if awaited["outcome"]:
                self._bind(awaited.span("names"), value if awaited["outcome"] == "then" else UNKNOWN)
        elif word in ("then", "catch"):
            self._bind(rest)
        elif word == "snippet":
            self._bind((self._text.find("(", *rest) + 1 or end, max(self._text.rfind(")", *rest), start)))
        elif word == "const":
            self._walk.visit(self._parsed(rest, word, ""))
        else:
            self._code(rest)
