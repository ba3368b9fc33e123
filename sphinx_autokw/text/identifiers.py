"""What the spelling of a name says."""

import re

_COMPOUND = re.compile(r"[^\W_]_+[^\W_]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}").search
_SEPARATORS = re.compile(r"\.|::|#|->|/")


def is_compound(word: str) -> bool:
    """Whether a name is one such as `get_heads` or `getHeads`, which is hardly a word of prose."""
    return bool(_COMPOUND(word))


def parts_of(name: str) -> list[str]:
    """The words of a qualified name, in any language."""
    return [part for part in _SEPARATORS.split(name) if part]
