"""Notes and keywords. They come from words of code, so never from a comment or a string."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from ...model.kinds import NoteKind, SymbolKind
from .outline import Entry
from .vocabulary import STATEMENT_WORDS, is_name, may_be_macro
from .words import Words

#: By rule: its section and message.
RULES = {
    "class-template": (NoteKind.PATTERNS, "Class templates"),
    "virtual-interface": (NoteKind.PATTERNS, "Classes with pure virtual methods"),
    "smart-pointer": (NoteKind.PATTERNS, "Objects made for smart pointers"),
    "scope-guard": (NoteKind.PATTERNS, "Scope guards"),
    "unbounded-copy": (NoteKind.SECURITY, "Writes to a buffer with no limit on the length"),
    "shell-call": (NoteKind.SECURITY, "Runs a command through the shell"),
    "unchecked-cast": (
        NoteKind.SECURITY,
        "Treats an object as another type with reinterpret_cast, unchecked",
    ),
    "lock": (NoteKind.PERFORMANCE, "Takes a lock"),
    "gil-release": (NoteKind.PERFORMANCE, "Releases Python's global interpreter lock"),
    "gil-acquire": (NoteKind.PERFORMANCE, "Acquires Python's global interpreter lock"),
    "simd": (NoteKind.PERFORMANCE, "Uses SIMD intrinsics, first here"),
    "openmp": (NoteKind.PERFORMANCE, "Runs in parallel with OpenMP"),
    "kernel": (NoteKind.PERFORMANCE, "Defines a GPU kernel"),
    "kernel-launch": (NoteKind.PERFORMANCE, "Launches a GPU kernel"),
    "main": (NoteKind.ARCHITECTURE, "The entry point of a program"),
}

# A group's name is a rule, or a case of `keywords`.
_TELLING = re.compile(
    r"""(?P<unbounded_copy>gets|strcpy|strcat|stpcpy|wcscpy|wcscat|v?sprintf)
    |(?P<shell_call>_?w?system|_?w?popen)
    |(?P<unchecked_cast>reinterpret_cast)
    |(?P<smart_pointer>make_(?:unique|shared|intrusive))
    |(?P<lock>lock_guard|(?:unique|scoped|shared)_lock|(?:Reader|Writer)?MutexLock|pthread_mutex_lock
        |pthread_rwlock_(?:rd|wr)lock|EnterCriticalSection|PyThread_acquire_lock|PyMutex_Lock)
    |(?P<gil_release>gil_scoped_release|Py_BEGIN_ALLOW_THREADS|PyEval_SaveThread)
    |(?P<gil_acquire>gil_scoped_acquire|PyGILState_Ensure)
    |(?P<scope_guard>\w*Guard|\w+_guard|(?:make_)?scope_exit)
    |(?P<simd>_mm(?:256|512)?_[a-z]\w+|s?v[a-z]\w+_(?:[suf](?:8|16|32|64))(?:_[xzm])?
        |vec_(?:vsx_)?(?:ld|st|xl|xst|splats))
    |(?P<kernel_launch><<<)
    |(?P<env>(?i:\w*get_?env(?:_s|_?var|ironmentvariable[aw]?)?|(?:check|has|read)_?env))
    |(?P<exception>throw)
    |(?P<binding>def(?:_static|_(?:readwrite|readonly|property|prop|rw|ro)\w*)?|class_|(?:native_)?enum_)
    |(?P<table>PyMethodDef|PyGetSetDef|PyMemberDef)
    |(?P<module>PYBIND11_MODULE|NB_MODULE)""",
    re.VERBOSE,
)
_ERROR = re.compile(r"error|exception|^bad_")
_IDENTIFIER = re.compile(r'"([A-Za-z_]\w*)"')
_RAW = re.compile(r"void|char|byte|u?int8(?:_t)?|u?intptr_t|size_t|_?Py\w+")
LIBRARY_CALLS = ("unbounded-copy", "shell-call")


@lru_cache(maxsize=1 << 16)
def _meaning(word: str) -> str:
    match = _TELLING.fullmatch(word)
    return (match.lastgroup or "").replace("_", "-") if match else ""


def telling_words(code: Words) -> list[tuple[int, str]]:
    return [(at, meaning) for at, meaning in enumerate(map(_meaning, code.words)) if meaning]


def holds(code: Words, at: int, rule: str) -> bool:
    """Whether the word at this position does what its rule says, and is not just mentioned or declared."""
    words = code.words
    if rule == "unchecked-cast":
        return _puns(code, at)
    if rule == "kernel-launch" or words[at] == "Py_BEGIN_ALLOW_THREADS":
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
    if rule in ("lock", "scope-guard", "gil-release", "gil-acquire") and is_name(words[following]):
        return words[following + 1] in ("(", "{", ";", "=")
    called = words[following] == "(" and (not before.isidentifier() or before in STATEMENT_WORDS)
    if rule in LIBRARY_CALLS:
        arguments = code.split(following + 1, code.after(following) - 1)
        copies_literal = len(arguments) == 2 and words[arguments[1].start].endswith('"')
        return (
            called
            and not (copies_literal and rule == "unbounded-copy")
            and (first == at or words[first] == "std")
            and bool(arguments)
        )
    return called and (rule != "scope-guard" or words[at].endswith("scope_exit"))


def _puns(code: Words, at: int) -> bool:
    """Whether a cast gives an object a second type. Most only give an opaque pointer its own type back."""
    opening = code.after_angles(at + 1)
    target = code.words[at:opening]
    # Any object may be viewed as bytes, and Python's C API is made for casts.
    if not opening or any(map(_RAW.fullmatch, target)):
        return False
    return target[-2] == "&" or (target[-2] == "*" and code.words[opening + 1] == "&")


def keywords(code: Words, at: int, meaning: str) -> Iterator[tuple[str, str, int]]:
    """(term, kind, position) for the word at this position."""
    words = code.words
    if meaning == "exception":
        first = at = at + 1 + (words[at + 1] == "::")
        while is_name(words[at]) and words[at + 1] == "::":
            at += 2
        # `throw make_error()` names a function, and `throw error` a variable.
        names_type = words[at][:1].isupper() or words[first] == "std" or _ERROR.search(words[at])
        is_factory = words[at].lower().startswith(("make", "create", "get", "build", "move")) or may_be_macro(
            words[at]
        )
        if is_name(words[at]) and words[at + 1] in ("(", "{") and names_type and not is_factory:
            yield "".join(words[first : at + 1]), "exception", at
    elif meaning == "env" and words[at + 1] == "(" and words[at + 3] in (",", ")"):
        yield from _quoted(code, at + 2, "env")
    elif (
        meaning == "module"
        and words[at + 1] == "("
        and is_name(words[at + 2])
        and not words[at + 2].isupper()
    ):
        yield words[at + 2], "binding", at + 2
    elif meaning == "binding" and words[at].startswith("def"):
        if words[at - 1] in (".", "->") and words[at + 1] == "(" and words[at + 3] == ",":
            yield from _quoted(code, at + 2, "binding")
    elif meaning == "binding" and words[at + 1] == "<" and (opening := code.after_angles(at + 1)):
        opening += is_name(words[opening])
        if words[opening] == "(" and len(arguments := code.split(opening + 1, code.closer[opening])) > 1:
            yield from _quoted(code, arguments[1].start, "binding")
            following = code.after(opening)
            while words[following : following + 3] == [".", "value", "("]:
                yield from _quoted(code, following + 3, "binding")
                following = code.after(following + 2)
    elif (
        meaning == "table"
        and "{" in (nearby := words[at : at + 8])
        and {";", ")"}.isdisjoint(nearby[: nearby.index("{")])
    ):
        brace = at + nearby.index("{")
        brace += words[brace + 1 : brace + 3] == ["{", "{"]
        row = brace
        while row < code.closer[brace]:
            if words[row] == "{":
                yield from _quoted(code, row + (4 if words[row + 1] == "." else 1), "binding")
            row = row + 1 if row == brace else code.after(row)


def _quoted(code: Words, at: int, kind: str) -> Iterator[tuple[str, str, int]]:
    if name := _IDENTIFIER.fullmatch(code.words[at].removeprefix("L")):
        yield name[1], kind, at


def rule_of_definition(code: Words, entry: Entry) -> str:
    symbol, statement = entry
    if symbol.kind == SymbolKind.CLASS and statement.template and not symbol.label.endswith("specialization"):
        return "class-template"
    if symbol.kind == SymbolKind.METHOD and code.words[statement.last - 2 : statement.last] == ["=", "0"]:
        return "virtual-interface"
    if symbol.kind != SymbolKind.FUNCTION or symbol.declaration:
        return ""
    return (
        "kernel"
        if symbol.label == "kernel"
        else "main"
        if symbol.name in ("main", "wmain", "WinMain")
        else ""
    )
