"""Notes on patterns, performance and security. They come from code, never from a comment or a string."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator

from ....model.facts import Note
from ....model.kinds import NoteKind, SymbolKind
from ....text.lines import Lines
from ..records import CFamilyLabel
from ..vocabulary import STATEMENT_WORDS, is_name
from .declarations.definitions import DefinedSymbol
from .declarations.outline import FileOutline
from .lexer import LexedFile
from .signs import Sign, signs_in
from .words import CodeWords

#: By sign: its section and message.
_RULES = {
    Sign.CLASS_TEMPLATE: (NoteKind.PATTERNS, "Class templates"),
    Sign.VIRTUAL_INTERFACE: (NoteKind.PATTERNS, "Classes with pure virtual methods"),
    Sign.SMART_POINTER: (NoteKind.PATTERNS, "Objects made for smart pointers"),
    Sign.SCOPE_GUARD: (NoteKind.PATTERNS, "Scope guards"),
    Sign.UNBOUNDED_COPY: (
        NoteKind.SECURITY,
        "Writes to a buffer without a limit, so that must be large enough",
    ),
    Sign.SHELL_CALL: (NoteKind.SECURITY, "Runs a command through the shell"),
    Sign.UNCHECKED_CAST: (
        NoteKind.SECURITY,
        "Treats an object as another type with reinterpret_cast, unchecked",
    ),
    Sign.LOCK: (NoteKind.PERFORMANCE, "Takes a lock"),
    Sign.GIL_RELEASE: (NoteKind.PERFORMANCE, "Releases Python's global interpreter lock"),
    Sign.GIL_ACQUIRE: (NoteKind.PERFORMANCE, "Acquires Python's global interpreter lock"),
    Sign.SIMD: (NoteKind.PERFORMANCE, "Uses SIMD intrinsics, first here"),
    Sign.OPENMP: (NoteKind.PERFORMANCE, "Runs in parallel with OpenMP"),
    Sign.KERNEL: (NoteKind.PERFORMANCE, "Defines a GPU kernel"),
    Sign.KERNEL_LAUNCH: (NoteKind.PERFORMANCE, "Launches a GPU kernel"),
    Sign.MAIN: (NoteKind.ARCHITECTURE, "The entry point of a program"),
}

_RAW = re.compile(r"void|char|byte|u?int8(?:_t)?|u?intptr_t|size_t|_?Py\w+")
_LIBRARY_CALLS = (Sign.UNBOUNDED_COPY, Sign.SHELL_CALL)
_GUARDS = (Sign.LOCK, Sign.SCOPE_GUARD, Sign.GIL_RELEASE, Sign.GIL_ACQUIRE)

#: A line, and what it shows.
_Signs = Iterator[tuple[int, Sign]]


def notes(lexed: LexedFile, outline: FileOutline, lines: Lines) -> tuple[Note, ...]:
    """The notes on patterns, performance and security that a file's code gives rise to."""
    found = {
        *_of_definitions(lexed.code, outline),
        *_of_pragmas(lexed, lines),
        *_of_bodies(lexed.code, outline, lines),
    }
    return tuple(Note(_RULES[sign][0], sign.value, line, _RULES[sign][1]) for line, sign in sorted(found))


def _of_definitions(code: CodeWords, outline: FileOutline) -> _Signs:
    class_lines = {}
    for defined in outline.symbols.defined:
        symbol = defined.symbol
        if symbol.kind is SymbolKind.CLASS:
            class_lines[symbol.name] = symbol.line
        sign = _sign_of_definition(code, defined)
        if sign is Sign.VIRTUAL_INTERFACE:
            yield class_lines.get(symbol.parent, symbol.line), sign
        elif sign:
            yield symbol.line, sign


def _sign_of_definition(code: CodeWords, defined: DefinedSymbol) -> Sign | None:
    symbol, statement, _ = defined
    if symbol.kind is SymbolKind.CLASS and statement.template and not symbol.name.endswith(">"):
        return Sign.CLASS_TEMPLATE
    if symbol.kind is SymbolKind.METHOD and code.words[statement.last - 2 : statement.last] == ["=", "0"]:
        return Sign.VIRTUAL_INTERFACE
    if symbol.kind is not SymbolKind.FUNCTION or symbol.declaration:
        return None
    if symbol.label == CFamilyLabel.KERNEL:
        return Sign.KERNEL
    return Sign.MAIN if symbol.name in ("main", "wmain", "WinMain") else None


def _of_pragmas(lexed: LexedFile, lines: Lines) -> _Signs:
    for directive in lexed.directives:
        opening = lexed.directive_words.words[directive.first : directive.first + 2]
        if directive.name == "pragma" and opening == ["omp", "parallel"]:
            yield lines.at(directive.start), Sign.OPENMP


def _of_bodies(code: CodeWords, outline: FileOutline, lines: Lines) -> _Signs:
    """In a function, a rule is noted once, unless each case is a risk of its own."""
    signs = [(at, sign) for at, sign in signs_in(code) if sign in _RULES]
    bodies = [region for region in outline.regions if code.words[region.body] == "{"]
    openings = [region.body for region in bodies]
    own_names = {one.symbol.short_name for one in outline.symbols.defined}
    # Vector code casts at every load and store.
    is_vector_code = any(sign is Sign.SIMD for _, sign in signs)
    seen = set()
    for at, sign in signs:
        if sign is Sign.UNCHECKED_CAST and is_vector_code:
            continue
        if sign in _LIBRARY_CALLS and code.words[at] in own_names:
            continue
        body = bisect_right(openings, at) - 1
        if body < 0 or at >= bodies[body].stop or not _holds(code, at, sign):
            continue
        case = _case(sign, body)
        if case not in seen or sign in _LIBRARY_CALLS:
            seen.add(case)
            yield lines.at(code.starts[at]), sign


def _case(sign: Sign, body: int) -> object:
    """What is noted only once. Where one function uses intrinsics, most do."""
    return sign if sign is Sign.SIMD else (sign, body)


def _holds(code: CodeWords, at: int, sign: Sign) -> bool:
    """Whether the word at this position does what its rule says, and is not just mentioned or declared."""
    words = code.words
    if sign is Sign.UNCHECKED_CAST:
        return _puns(code, at)
    if sign is Sign.KERNEL_LAUNCH or words[at] == "Py_BEGIN_ALLOW_THREADS":
        return words[at - 1] != "operator"
    if words[at + 1] == "::":
        return False
    first = at
    while words[first - 1] == "::" and is_name(words[first - 2]):
        first -= 2
    before = words[first - 1]
    following = (words[at + 1] == "<" and code.after_angles(at + 1)) or at + 1
    if before in (".", "->", "~", "class", "struct"):
        return False
    if sign in _GUARDS and is_name(words[following]):
        return words[following + 1] in ("(", "{", ";", "=")
    if words[following] != "(" or (before.isidentifier() and before not in STATEMENT_WORDS):
        return False
    if sign not in _LIBRARY_CALLS:
        return sign is not Sign.SCOPE_GUARD or words[at].endswith("scope_exit")
    arguments = code.split(following + 1, code.after(following) - 1)
    if sign is Sign.UNBOUNDED_COPY and len(arguments) == 2 and words[arguments[1].start].endswith('"'):
        return False
    return bool(arguments) and (first == at or words[first] == "std")


def _puns(code: CodeWords, at: int) -> bool:
    """Whether a cast gives an object a second type. Most only give an opaque pointer its own type back."""
    opening = code.after_angles(at + 1)
    target = code.words[at:opening]
    # Any object may be viewed as bytes, and Python's C API is made for casts.
    if not opening or any(map(_RAW.fullmatch, target)):
        return False
    return target[-2] == "&" or (target[-2] == "*" and code.words[opening + 1] == "&")
