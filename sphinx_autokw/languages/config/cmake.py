"""CMake: targets, functions, macros and options. Its tree-sitter grammar has no wheels for most systems."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ...model.facts import Facts, Option, Source
from ...model.kinds import KeywordKind, SymbolKind
from ..gaps import UNCLOSED_BRACKET, UNREADABLE, Fault, gap_of
from .outline import Outline

_TOKEN = re.compile(
    r"""\#?\[(=*)\[.*?(?:\]\1\]|\Z) | \#[^\n]* | "(?:\\.|[^"\\])*+"? | [()] | (?:\\.|[^\s()#"\\])++""",
    re.DOTALL | re.VERBOSE,
)
_LITERAL = re.compile(r"[\w.:+-]+")
_ENV = re.compile(r"\bENV\{(\w+)\}")
_TARGETS = {
    "add_library": "library",
    "add_executable": "executable",
    "add_custom_target": "",
    "pybind11_add_module": "Python module",
    "nanobind_add_module": "Python module",
    "python_add_library": "Python module",
    "python3_add_library": "Python module",
}


def scan(source: Source) -> Facts:
    """List the targets, functions, macros and options of a CMake file."""
    outline = Outline(source)
    open_blocks: list[list[re.Match[str]]] = []
    options = []
    faults: list[Fault] = []
    for command, arguments, end in _commands(source.text, faults):
        for argument in arguments:
            for variable in _ENV.finditer(argument[0]):
                outline.keyword(variable[1], KeywordKind.ENV, argument.start() + variable.start())
        if command in ("function", "macro"):
            open_blocks.append(arguments)
        elif command in ("endfunction", "endmacro") and open_blocks:
            arguments = open_blocks.pop()
            signature = f"({' '.join(word[0] for word in arguments[1:])})"
            _add(outline, arguments, SymbolKind(command.removeprefix("end")), end, signature=signature)
        elif command in _TARGETS:
            _add(outline, arguments, SymbolKind.TARGET, end, label=_TARGETS[command])
        elif command in ("option", "cmake_dependent_option") and _add(
            outline, arguments, SymbolKind.KEY, end, "option"
        ):
            outline.keyword(arguments[0][0].strip('"'), KeywordKind.OPTION, arguments[0].start())
            options.append(_option(outline, arguments))
    faults += [(words[0].start(), "This definition is never ended") for words in open_blocks if words]
    return replace(outline.facts(gap=gap_of(source.text, faults)), options=tuple(options))


def _option(outline: Outline, arguments: list[re.Match[str]]) -> Option:
    name, *rest = (" ".join(argument[0].strip('"').split()) for argument in arguments)
    return Option((name,), outline.lines.at(arguments[0].start()), help=rest[0] if rest else "")


def _add(
    outline: Outline,
    arguments: list[re.Match[str]],
    kind: SymbolKind,
    end: int,
    label: str = "",
    signature: str = "",
) -> bool:
    """Add what the first argument names, unless that is only known when CMake runs."""
    name = _LITERAL.fullmatch(arguments[0][0].strip('"')) if arguments else None
    if name:
        outline.add(name[0], kind, arguments[0].start(), end, label=label, signature=signature)
    return bool(name)


def _commands(text: str, faults: list[Fault]) -> Iterator[tuple[str, list[re.Match[str]], int]]:
    """Each command's name in lower case, its arguments and its end. What is no command goes to `faults`."""
    command, depth, start = "", 0, 0
    arguments: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        if token[0] == "(":
            depth += 1
        elif token[0] == ")" and depth:
            depth -= 1
            if not depth:
                yield command, arguments, token.end()
                command, arguments = "", []
        elif token[0].startswith("#"):
            if token[1] is not None and not token[0].endswith(f"]{token[1]}]"):
                faults.append((token.start(), "This comment is never closed"))
        elif depth:
            arguments.append(token)
        else:
            # A template has fields such as `@PACKAGE_INIT@` where commands would stand.
            if command and not command.startswith("@"):
                faults.append((start, UNREADABLE))
            command, start = token[0].lower(), token.start()
    if depth:
        faults.append((start, UNCLOSED_BRACKET))
