"""Split Cython into statements, nested by their indentation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from ..gaps import UNCLOSED_BRACKET, Fault

_COMMENT_OR_STRING = re.compile(
    r"""\#[^\n]*|(?:\b[rbufRBUFc]{1,2})?(?:("{3}|'{3})(?:\\.|[^\\])*?(?:\1|\Z)|(["'])(?:\\.|[^\\\n])*?(?:\2|$))""",
    re.DOTALL | re.MULTILINE,
)
_BRACKET_OR_BREAK = re.compile(r"([(\[{])|([)\]}])|\n")
_MAX_NESTING = 100


@dataclass
class LogicalLine:
    """A logical line, and the block that it opens. Its texts are as long as what was written."""

    start: int
    #: With spaces for comments, line breaks and the content of strings.
    code: str
    #: The same, with spaces also for all that stands inside brackets.
    outline: str
    indent: int
    body: list[LogicalLine] = field(default_factory=list)

    @property
    def end(self) -> int:
        """Where the statement ends, with its block if it has one."""
        if self.body:
            return self.body[-1].end
        return self.start + len(self.code)

    def descendants(self) -> Iterator[LogicalLine]:
        """All statements in its block, at any depth."""
        for statement in self.body:
            yield statement
            yield from statement.descendants()


def statements_of(text: str, faults: list[Fault]) -> LogicalLine:
    """Parse a file into one statement whose body holds all others. What cannot be read goes to `faults`."""
    module = LogicalLine(0, "", "", -1)
    enclosing = [module]
    code = _COMMENT_OR_STRING.sub(partial(_blanked, faults), text).replace("\\\n", "  ") + "\n"
    for statement in _logical_lines(code, faults):
        while enclosing[-1].indent >= statement.indent:
            enclosing.pop()
        enclosing[-1].body.append(statement)
        if len(enclosing) < _MAX_NESTING:
            enclosing.append(statement)
        else:
            faults.append((statement.start, "Blocks are nested too deeply here"))
    return module


def _blanked(faults: list[Fault], found: re.Match[str]) -> str:
    quote = found[1] or found[2]
    if quote and not found.string.endswith(quote, found.end(1 if found[1] else 2), found.end()):
        faults.append((found.start(), "This string is never closed"))
    if found[0][0] == "#" or len(found[0]) < 2:
        return " " * len(found[0])
    return '"' + " " * (len(found[0]) - 2) + '"'


def _logical_lines(code: str, faults: list[Fault]) -> Iterator[LogicalLine]:
    start = copied = depth = 0
    outline = ""
    for found in _BRACKET_OR_BREAK.finditer(code):
        if found[1]:
            if not depth:
                outline += code[copied : found.end()]
                copied = found.end()
            depth += 1
        elif found[2] and depth:
            depth -= 1
            if not depth:
                outline += " " * (found.start() - copied)
                copied = found.start()
        elif not found[2] and not depth:
            line = code[start : found.start()].replace("\n", " ").rstrip()
            margin = len(line) - len(line.lstrip())
            if line:
                outline = (outline + code[copied : found.start()])[margin : len(line)]
                yield LogicalLine(start + margin, line[margin:], outline, len(line[:margin].expandtabs()))
            start = copied = found.end()
            outline = ""
    if depth:
        faults.append((copied - 1, UNCLOSED_BRACKET))
