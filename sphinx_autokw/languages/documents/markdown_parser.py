"""The Markdown parser for whole documents, which also says where each link and code span stands."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from ...text.prose.markdown import new_parser

InlineRule = Callable[[StateInline, bool], bool]


@cache
def document_parser(is_myst: bool = False, has_front_matter: bool = False) -> MarkdownIt:
    """A Markdown parser whose inline tokens have `meta["span"]`: their place in their block's content."""
    parser = new_parser()
    if not is_myst:
        parser.disable(["myst_line_comment", "myst_block_break", "myst_target"])
    if not has_front_matter:
        parser.disable("front_matter")
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name in ("backticks", "link", "image", "myst_role", "html_inline"):
            ruler.at(name, _with_span(rule))
    parser.block.ruler.before("colon_fence", "colon_line", _colon_line, {"alt": ["paragraph"]})
    return parser


def _with_span(rule: InlineRule) -> InlineRule:
    def noting(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if token := next((token for token in state.tokens[count:] if token.type != "text"), None):
            token.meta["span"] = start, state.pos
        return True

    return noting


def _colon_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A `:::` line that is no MyST directive. mkdocstrings never closes one, so it must not open a fence."""
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    if not text.startswith(":::") or text.lstrip(": ").startswith("{"):
        return False
    if not silent:
        token = state.push("colon_line", "", 0)
        token.content, token.map, state.line = text.strip(": "), [line, line + 1], line + 1
    return True
