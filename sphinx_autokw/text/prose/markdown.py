"""Markdown's tokens, turned into `markup`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from ...model.markup import Node, Part, Tag, plain
from .blocks import MAX_DEPTH
from .directives import ADMONITIONS, admonition, directive, preformatted
from .inline import joined, linked, role, with_items

_TAGS = {"blockquote": Tag.QUOTE} | {
    tag: Tag(tag) for tag in ("p", "ul", "ol", "li", "table", "tr", "th", "td")
}
_TAGS |= {f"h{level}": Tag.RUBRIC for level in range(1, 7)}
#: A fence's info string, where it names a MyST directive.
DIRECTIVE = re.compile(r"\s*\{([\w:-]+)\}\s*(.*)")
_ALERT = re.compile(r"\[!(\w+)\] *")
#: Tags that only style their content. Any other may be a word, as in `vector<T>`, and stays as text.
_STYLING = re.compile(
    r"<!--|</?(?:abbr|a|b|br|code|em|i|img|kbd|p|picture|small|source|span|strong|su[bp])[\s/>]"
)


def new_parser() -> MarkdownIt:
    """MyST's syntax. Importing myst-parser's own factory would import Sphinx."""
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for plugin in (front_matter_plugin, myst_block_plugin, myst_role_plugin, colon_fence_plugin):
        parser.use(plugin)
    return parser.use(footnote_plugin, inline=False, move_to_end=False)


@cache
def _parser() -> MarkdownIt:
    """In a docstring, a line that opens with `%` or a first line of `---` is text like any other."""
    return new_parser().disable(["front_matter", "myst_line_comment", "myst_block_break", "myst_target"])


def read_markdown(text: str, depth: int = 0) -> list[Node]:
    tokens = _parser().parse(text)
    # Past its own limit of nesting, markdown-it drops text.
    if depth >= MAX_DEPTH or any(token.level >= _parser().options["maxNesting"] - 1 for token in tokens):
        return preformatted(text.split("\n"))
    return [part for part in parts_of(tokens, depth) if isinstance(part, Node)]


def parts_of(tokens: Sequence[Token], depth: int = 0) -> tuple[Part, ...]:
    """The parts for a run of block tokens, or of inline ones."""
    stack: list[tuple[Token | None, list[Part]]] = [(None, [])]
    for token in tokens:
        if token.nesting > 0:
            stack.append((token, []))
            continue
        opening, children = stack.pop() if token.nesting else (None, [])
        if opening is None:
            stack[-1][1].extend(_leaf(token, depth))
        elif len(stack) > 2 * MAX_DEPTH:  # Emphasis nests without limit.
            stack[-1][1].extend(children)
        else:
            stack[-1][1].extend(_container(opening, joined(children)))
    return _without_brackets(joined(stack[0][1]))


def _without_brackets(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    """Rustdoc reads code in square brackets as a link."""
    found = list(parts)
    for at in range(1, len(found) - 1):
        match found[at - 1 : at + 2]:
            case [str(before), Node(tag=Tag.CODE), str(after)] if before[-1:] == "[" and after[:1] == "]":
                found[at - 1], found[at + 1] = before[:-1], after[1:]
    return joined(found)


def _container(token: Token, children: tuple[Part, ...]) -> Sequence[Part]:
    if token.tag == "a":
        return linked(children, str(token.attrs["href"])) if children else ()
    if token.tag == "strong" and token.markup == "__" and plain(children).isidentifier():
        return ("__", *children, "__")
    if token.tag in ("em", "strong"):
        return (Node(Tag(token.tag), children),)
    if token.tag == "s":
        return ("~~", *children, "~~")
    if token.tag == "blockquote" and (box := _alert(children)):
        return (box,)
    if token.tag == "p" and not plain(children).strip():
        return ()
    return (Node(_TAGS[token.tag], children),) if token.tag in _TAGS else children


def _alert(blocks: tuple[Part, ...]) -> Node | None:
    """GitHub's `> [!NOTE]`."""
    match blocks:
        case (Node(tag="p", children=(str(text), *others)), *rest):
            if (mark := _ALERT.match(text)) and mark[1].lower() in ADMONITIONS:
                first = Node(Tag.P, joined([text[mark.end() :], *others]))
                return admonition(
                    mark[1].lower(), [n for n in (first, *rest) if isinstance(n, Node) and n.children]
                )
    return None


def _leaf(token: Token, depth: int) -> Sequence[Part]:
    match token.type:
        case "inline":
            return parts_of(token.children or ())
        case "text":
            return with_items(token.content)
        case "softbreak" | "hardbreak":
            return (" ",)
        case "code_inline":
            return (Node(Tag.CODE, (token.content,)),)
        case "myst_role":
            return (role(token.meta["name"], token.content),)
        case "html_inline" if not _STYLING.match(token.content):
            return (token.content,)
        case "html_inline" if token.content.startswith("<br"):
            return (" ",)
        case "html_block" if not token.content.lstrip().startswith("<!--"):
            return preformatted(token.content.split("\n"), "html")
        case "fence" | "colon_fence" | "code_block":
            return _fenced(token, depth)
    return ()


def _fenced(token: Token, depth: int) -> list[Node]:
    lines = token.content.split("\n")
    if not (named := DIRECTIVE.match(token.info)):
        return preformatted(lines, token.info.strip())
    shown = directive(named[1], named[2], lines, lambda body: read_markdown("\n".join(body), depth + 1))
    return preformatted([token.info, *lines]) if shown is None else shown
