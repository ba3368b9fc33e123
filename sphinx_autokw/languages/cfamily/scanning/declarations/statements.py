"""Cut the words of a namespace or class into declarations, by their brackets and semicolons alone."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from ...vocabulary import ACCESS, ATTRIBUTES, CLASS_KEYS, SPECIFIERS, is_name, may_be_macro
from ..words import CodeWords

_LONGEST_OPERATOR = 40
_LONGEST_OLD_PARAMETERS = 150
_NAMESPACE_MACRO = re.compile(r"[A-Z\d_]*(?:NAMESPACE_(?:BEGIN|END)|(?:BEGIN|END)_NAMESPACE)")


@dataclass(slots=True)
class Statement:
    """One declaration, or whatever stands where one should. All numbers are positions of words."""

    first: int
    #: What may tell its name: no attributes, specifiers, values or template arguments. Of a bracketed
    #: group it holds only the opening bracket.
    head: list[int] = field(default_factory=list)
    specifiers: list[str] = field(default_factory=list)
    #: Where a comment above it would end: it may begin with a template line or an attribute.
    openings: list[int] = field(default_factory=list)
    #: Its template parameters, with their angle brackets.
    template: range = range(0)
    #: The colon before its bases, member initialisers or bit width.
    colon: int = 0
    #: The `;`, `{` or label's colon at which the reading stopped.
    last: int = 0
    #: `public`, `protected` or `private`, if it is such a label.
    access: str = ""
    #: The last bracket of `EXPORT(int size(void))`, where a macro wraps all of a function's head.
    wrapper_end: int = 0


def read_statement(code: CodeWords, at: int, stop: int) -> Statement:
    """Find the end of the statement that starts at a position, and the words of its head."""
    words = code.words
    found = Statement(at)
    head = found.head
    in_head = True
    while at < stop and (word := words[at]) != ";":
        if "NAMESPACE" in word and at > found.first and is_namespace_macro(code, at):
            # What came before it was macros that need no semicolon.
            at -= 1
            break
        following = code.after(at)
        if in_head:
            found.openings.append(at)
        if word == "{":
            if not _initialises_member(code, found, at):
                break
        elif word in ACCESS and not found.colon and ":" in (words[at + 1], words[at + 2]):
            found.access = word
            at = words.index(":", at)
            break
        elif word == "<" and not in_head:
            following = code.step(at)
        elif word == "<" and words[at - 1].isidentifier():
            following = code.after_angles(at) or following
            if following == at + 1:
                head.append(at)
                in_head = False
        elif word == ":" and not found.colon:
            if words[at - 1] in ("signals", "Q_SIGNALS"):
                found.access = "public"
                break
            found.colon, in_head = at, False
        elif not head and _wraps_head(code, at):
            found.wrapper_end, following = code.closer[at + 1], at + 2
        elif not in_head or (word == "[" and words[at + 1] == "["):
            pass
        elif word == ")" and at == found.wrapper_end:
            in_head = False
        elif word == "template" and words[at + 1] == "<" and (closed := code.after_angles(at + 1)):
            found.template = range(found.template.start or at + 1, closed)
            following = _after_constraint(code, closed)
        elif word == "template" and words[at - 1] == "::":
            pass
        elif word in ATTRIBUTES and words[at + 1] == "(":
            following = code.after(at + 1)
        elif word in SPECIFIERS or word in ATTRIBUTES:
            found.specifiers.append(word)
        elif word == "->":
            in_head = False
        elif word == "requires":
            following = _after_constraint(code, at)
        elif word != "::" or _joins(code, at):
            head.append(at)
            if word == "operator":
                following = operator_end(code, at)
            elif word == "=":
                following = _value_end(code, at, stop)
            elif word == "(":
                following = _after_parameters(code, at, stop)
        at = following
    found.last = min(at, stop)
    return found


def is_namespace_macro(code: CodeWords, at: int) -> bool:
    """Whether this is `LIB_NAMESPACE_BEGIN(name)`, `LIB_NAMESPACE_END(name)` or the like."""
    return code.words[at + 1] == "(" and bool(_NAMESPACE_MACRO.fullmatch(code.words[at]))


def opens_plain_block(code: CodeWords, statement: Statement) -> bool:
    """Whether it is `extern "C" {` or `export {`, whose braces make no scope."""
    before = code.words[statement.last - 1]
    return before == "export" or ("extern" in statement.specifiers and before.endswith('"'))


def is_module_line(heading: list[str]) -> bool:
    """Whether it names or imports a C++20 module."""
    return heading[:1] in (["module"], ["import"]) and {"(", "*", "&", "="}.isdisjoint(heading)


def parameters_opening(code: CodeWords, name: int) -> int:
    """Where the parameters of the function that is named here open."""
    if code.words[name] == "operator":
        return operator_end(code, name)
    if code.words[name + 1] == ")":
        return name + 2
    if code.words[name + 1] == "<":
        return code.after_angles(name + 1) or name + 1
    return name + 1


def operator_end(code: CodeWords, at: int) -> int:
    """Where the parameters of `operator==`, `operator()` or `operator const char*` open."""
    nearby = code.words[at + 2 : at + _LONGEST_OPERATOR]
    if "(" not in nearby:
        return at + 1
    stop = at + 2 + nearby.index("(")
    return at + 1 if ";" in code.words[at:stop] else stop


def _joins(code: CodeWords, at: int) -> bool:
    """Tell the `::` of `a::b` from that of `LIB_API ::b` and `const ::b`."""
    before = code.words[at - 1]
    return (before in (">", ">>", ")") or is_name(before)) and (not code.spaced(at) or code.spaced(at + 1))


def _initialises_member(code: CodeWords, found: Statement, brace: int) -> bool:
    """Tell the first brace of `A() : size{0} {}` from the second, and from that of `class A : B {}`."""
    if not found.colon or code.words[brace - 1] in (")", "}", "..."):
        return False
    heading = [code.words[at] for at in found.head]
    return "(" in heading and CLASS_KEYS.isdisjoint(heading)


def _wraps_head(code: CodeWords, macro: int) -> bool:
    words = code.words
    if words[macro + 1] != "(" or not may_be_macro(words[macro]):
        return False
    closing = code.closer[macro + 1]
    if words[closing - 1] != ")" or words[closing + 1] not in ("{", ";"):
        return False
    at = macro + 2
    while words[at].isidentifier() or words[at] == "*":
        at += 1
    has_type = at > macro + 3 and words[macro + 2] not in ("new", "sizeof", "return", "*")
    return has_type and is_name(words[at - 1]) and code.after(at) == closing


def _after_parameters(code: CodeWords, opening: int, stop: int) -> int:
    """Old C gives their types after the brackets, as in `int f(a) char *a; {`. Step over those too."""
    words, following = code.words, code.after(opening)
    if not words[following].isidentifier() or may_be_macro(words[opening - 1]):
        return following
    names = words[opening + 1 : following - 1]
    if not names or not all(map(is_name, names[::2])) or set(names[1::2]) - {","}:
        return following
    nearby = words[following : min(stop, following + _LONGEST_OLD_PARAMETERS)]
    if "{" not in nearby:
        return following
    declared = nearby[: nearby.index("{")]
    if declared[-1] == ";" and declared.count(";") <= len(names[::2]) and set(names[::2]) <= set(declared):
        return following + len(declared)
    return following


def _value_end(code: CodeWords, at: int, stop: int) -> int:
    words = code.words
    while at < stop and words[at] not in (",", ";"):
        at = code.step(at)
    return at


def _after_constraint(code: CodeWords, at: int) -> int:
    """Step over `requires A<T> && (B<T>)`, if it stands here."""
    words = code.words
    if words[at] != "requires":
        return at
    while words[at] in ("requires", "&&", "||", "::", "and", "or"):
        at += 1
        if words[at] == "requires":
            at = code.after(at + 1) if words[at + 1] == "(" else at + 1
        at = code.after(at)
        if words[at] == "<":
            at = code.after_angles(at) or at
        elif words[at] == "(" and may_be_macro(words[at - 1]):
            at = code.after(at)
    return at
