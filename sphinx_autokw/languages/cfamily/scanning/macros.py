"""The macros that a file defines, and those that its directives use."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from ....model.facts import Symbol
from ....model.kinds import Role, SymbolKind
from ....text.lines import Lines
from ..records import ChainStep, Form, expression_of
from ..vocabulary import TYPES, is_name, may_be_macro
from .comments import FileComments
from .lexer import Directive, LexedFile
from .uses.writer import NameUse
from .words import CodeWords

_NAMESPACE = re.compile(r" = (?:namespace (\w+) ?\{|(\w+)(?:$| __attr))")


def macro_symbols(lexed: LexedFile, lines: Lines, comments: FileComments) -> dict[int, Symbol]:
    """The symbols of a file's macros, by the offset of their `#define`."""
    words = lexed.directive_words
    found = {}
    for index, directive in enumerate(lexed.directives):
        at = directive.first
        name = words.words[at]
        if directive.name != "define" or not is_name(name) or _is_guard(lexed, index):
            continue
        if words.words[at + 1] == "(" and not words.spaced(at + 1):
            signature = words.spell(at + 1, min(words.after(at + 1), directive.stop))
        else:
            value = words.spell(at + 1, directive.stop)
            signature = value and f" = {value}"
        doc = comments.around(directive.start, words.end(directive.stop - 1))
        line, end_line = lines.at(words.starts[at]), lines.at(words.starts[directive.stop - 1])
        found[directive.start] = Symbol(
            name, SymbolKind.MACRO, line, end_line, "", name, words.starts[at], signature=signature, doc=doc
        )
    return found


def conditional_macros(lexed: LexedFile) -> set[int]:
    """The offsets of the `#define` lines that stand in a conditional other than the file's guard."""
    found = set()
    is_guard: list[bool] = []
    for index, directive in enumerate(lexed.directives):
        if directive.name in ("if", "ifdef", "ifndef"):
            following = lexed.directives[index + 1 : index + 2]
            is_guard.append(any(one.name == "define" and _is_guard(lexed, index + 1) for one in following))
        elif directive.name == "endif" and is_guard:
            is_guard.pop()
        elif directive.name == "define" and not all(is_guard):
            found.add(directive.start)
    return found


def _is_guard(lexed: LexedFile, index: int) -> bool:
    """Whether a `#define` follows its own `#ifndef`, has no value to speak of, and encloses the file."""

    def spelled(directive: Directive) -> list[str]:
        return lexed.directive_words.words[directive.first : directive.stop]

    define, test = lexed.directives[index], lexed.directives[index - 1]
    name, *value = spelled(define)
    condition = [word for word in spelled(test) if word not in "()"]
    if (test.name, condition) not in (("ifndef", [name]), ("if", ["!", "defined", name])):
        return False
    following = lexed.directives[index + 1 : index + 2]
    is_default = (
        following and not lexed.text[define.end : following[0].start].strip() and following[0].name == "endif"
    )
    return value in ([], ["1"], [name]) and not is_default


def macro_uses(lexed: LexedFile, macros: Mapping[int, Symbol]) -> Iterator[NameUse]:
    """The names used in directives. They count only as macros: others depend on the place of expansion."""
    words = lexed.directive_words
    for directive in lexed.directives:
        if directive.name not in ("define", "if", "elif", "ifdef", "ifndef"):
            continue
        first, hidden = directive.first, set()
        if directive.name == "define":
            first = first + 1 if words.spaced(first + 1) else words.after(first + 1)
            hidden = set(words.words[directive.first : first])
        for at in range(first, directive.stop):
            word = words.words[at]
            pasted = words.words[at - 1] == "#" or words.words[at + 1] == "#"
            if not is_name(word) or word in hidden or pasted:
                continue
            owner = macros.get(directive.start)
            role = Role.CALL if words.words[at + 1] == "(" else Role.READ
            if owner and (name := _global_name(words, at, first, hidden)):
                expression = expression_of(Form.PLAIN, "", ChainStep.NAME + name)
            elif not word.islower():
                expression = expression_of(Form.MACRO, "", ChainStep.NAME + word)
            else:
                continue
            yield NameUse(words.starts[at], expression, len(word), role, owner)


def _global_name(code: CodeWords, last: int, body: int, hidden: set[str]) -> str:
    """The name that ends here in a macro's body, if it is called or qualified, as those from afar are."""
    words = code.words
    first = last
    while first - 2 >= body and words[first - 1] == "::" and is_name(words[first - 2]):
        first -= 2
    before = words[first - 1] if first > body else ""
    if before in (".", "->", "#", "~") or not hidden.isdisjoint(words[first:last]):
        return ""
    if before == "::" and words[first - 2] in (">", ">>", ")") and not code.spaced(first - 1):
        return ""
    is_declared = is_name(before) or before in TYPES or before in ("*", "&")
    if first == last and (words[last + 1] != "(" or is_declared):
        return ""
    return "".join(words[first : last + 1])


def macro_namespaces(macros: Iterable[Symbol]) -> Iterator[str]:
    """The namespaces that these macros name or open."""
    for macro in macros:
        if "NAMESPACE" in macro.name and (named := _NAMESPACE.match(macro.signature)):
            name = named[1] or named[2]
            if is_name(name) and not may_be_macro(name):
                yield name
