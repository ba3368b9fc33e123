"""Rewrites valid TypeScript that the parser cannot read. Every other character keeps its place."""

import re

#: `in` and `out` before a type parameter, and `type` in `export type *`.
_UNKNOWN_WORDS = re.compile(
    r"\b(?:in out|out|(?<=[<,])in|(?<=[<, ] )in)(?= [A-Z]\w*\s*(?:[,>=]|extends\b))|(?<=export )type(?= \*)"
)
#: A generic call signature after a member without a semicolon. It is taken for that member's type arguments.
_CALL_SIGNATURE = re.compile(
    r"([\w\])}>](?<!=>)[ \t]*+\n(?:[ \t]*+(?:(?://|/\*|\*)[^\n]*+)?\n){0,60}+[ \t]*)[ \t]"
    r"(?=<\s*(?:const )?[A-Z]\w*(?: extends\b|,| =|>\())"
)
#: `using` as the name of a parameter or member.
_USING = re.compile(r"\busing(?=\??:)")


def repaired(text: str) -> str:
    """The text with the syntax that the parser lacks blanked or replaced."""
    text = _UNKNOWN_WORDS.sub(lambda found: " " * len(found[0]), text)
    text = _USING.sub("xxxxx", text)
    return _CALL_SIGNATURE.sub(r"\1;", text)
