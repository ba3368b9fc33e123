"""Language names and highlighting from Pygments, for text whose scanner gives none."""

from __future__ import annotations

from functools import cache
from typing import cast

from pygments.lexer import Lexer
from pygments.lexers import TextLexer, find_lexer_class_for_filename, get_lexer_by_name
from pygments.token import Token, _TokenType
from pygments.util import ClassNotFound

from .tokens import Style, Tokens

#: Some lexers read only 100 kB a second.
MAX_HIGHLIGHTED = 300_000

_STYLES = {
    Token.Keyword: Style.KEYWORD,
    Token.Operator.Word: Style.KEYWORD,
    Token.Keyword.Constant: Style.CONSTANT,
    Token.Keyword.Type: Style.TYPE,
    Token.String: Style.STRING,
    Token.String.Doc: Style.DOCSTRING,
    Token.Comment: Style.COMMENT,
    Token.Comment.Preproc: Style.PREPROCESSOR,
    Token.Comment.PreprocFile: Style.STRING,
    Token.Number: Style.NUMBER,
    Token.Name.Function: Style.FUNCTION,
    Token.Name.Class: Style.CLASS,
    Token.Name.Decorator: Style.DECORATOR,
    Token.Name.Builtin: Style.BUILTIN,
    Token.Name.Tag: Style.TAG,
    Token.Name.Attribute: Style.ATTRIBUTE,
    Token.Name.Variable: Style.VARIABLE,
    Token.Generic.Heading: Style.HEADING,
    Token.Generic.Subheading: Style.HEADING,
    Token.Generic.Inserted: Style.INSERTED,
    Token.Generic.Deleted: Style.DELETED,
}


@cache
def lexer_for_file(name: str) -> Lexer:
    # Pygments takes this suffix for Prolog's.
    if name.endswith(".pl"):
        return get_lexer_by_name("perl")
    return (find_lexer_class_for_filename(name) or TextLexer)()


@cache
def lexer_for_language(language: str) -> Lexer:
    try:
        # Nested lexers for code blocks are slow, and report offsets from the block's start.
        return get_lexer_by_name(language, handlecodeblocks=False)
    except ClassNotFound:
        return cast(Lexer, TextLexer())


def highlight(text: str, lexer: Lexer) -> bytes:
    """The packed tokens of a text."""
    tokens = Tokens()
    if len(text) > MAX_HIGHLIGHTED:
        return tokens.pack()
    start = end = 0
    current: Style | None = None
    for offset, token_type, value in lexer.get_tokens_unprocessed(text + "\n"):
        style = _style_of(token_type)
        if style is None or offset < end or not text.startswith(value.rstrip("\n"), offset):
            continue
        if style is not current or offset > end:
            if current is not None:
                tokens.add(start, end, current)
            start, current = offset, style
        end = min(offset + len(value), len(text))
    if current is not None:
        tokens.add(start, end, current)
    return tokens.pack()


@cache
def _style_of(token_type: _TokenType) -> Style | None:
    return next((_STYLES[kind] for kind in reversed(token_type.split()) if kind in _STYLES), None)
