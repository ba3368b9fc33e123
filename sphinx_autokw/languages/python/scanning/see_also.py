"""The names in the See Also section of a NumPy docstring."""

import re
from collections.abc import Iterator

from ....model.kinds import Role
from .. import expressions as step
from .records import Mention

_SECTION = re.compile(r"^(?P<indent>[ \t]*)See [Aa]lso[ \t]*\n[ \t]*-{3,}[ \t]*\n", re.MULTILINE)
_NAME = r"(?::\w+:)?`{0,2}~?([A-Za-z_][\w.]*\w|[A-Za-z])`{0,2}"
_ENTRY = re.compile(rf"(?P<names>{_NAME}(?:, *{_NAME})*)[,.]?(?: +:.*|: .*|:)? *")
_UNDERLINE = re.compile(r"\s*-{3,}\s*")


def see_also(text: str, docstring: tuple[str, int] | None, owner: str) -> Iterator[Mention]:
    """`docstring` is its value and its offset in the text."""
    if docstring is None or "See " not in docstring[0]:
        return
    value, start = docstring
    quotes = re.compile("\"\"\"|'''").search(text, start, start + 5)
    end = text.find(quotes[0], quotes.end()) if quotes else start + len(value)
    section = _SECTION.search(text, start, end)
    if section is None:
        return
    offset, margin = section.end(), len(section["indent"])
    lines = text[offset:end].split("\n")
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if _UNDERLINE.fullmatch(following):
            return
        entry = _ENTRY.fullmatch(line, margin)
        for name in re.finditer(_NAME, entry["names"]) if entry else ():
            root = f"{step.SEE_ALSO}{owner}:{name[1]}"
            yield Mention((root, ""), offset + margin + name.start(1), len(name[1]), Role.MENTION, owner)
        offset += len(line) + 1
