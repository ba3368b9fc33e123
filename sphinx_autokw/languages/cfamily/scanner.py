"""Assemble the facts of a C, C++ or CUDA file."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator

from ...model.facts import Facts, Import, Note, Source, Symbol
from ...model.kinds import KeywordKind, SymbolKind
from ...text.lines import Lines
from ..collect import group_keywords, group_references, owned_by_line
from .findings import LIBRARY_CALLS, RULES, holds, keywords, rule_of_definition, telling_words
from .lexer import Directive, Lexed
from .names import MACRO
from .outline import Outline
from .references import references
from .remarks import Remarks
from .vocabulary import is_name


def scan(source: Source) -> Facts:
    lexed, lines = Lexed(source.text), Lines(source.text)
    code = lexed.code
    remarks = Remarks(lexed, lines)
    outline = Outline(code, lines, remarks)
    symbols = [entry.symbol for entry in outline.entries] + list(_macros(lexed, lines, remarks))
    defined_at = {symbol.offset + symbol.short_name.startswith("~") for symbol in symbols}
    uses = [use for region in outline.regions for use in references(code, region, defined_at)]
    uses += _macro_uses(lexed)
    telling = telling_words(code)
    terms = [
        (term, KeywordKind(kind), lines.at(words.starts[position]))
        for words, found in ((code, telling), (lexed.directive_words, telling_words(lexed.directive_words)))
        for at, meaning in found
        for term, kind, position in keywords(words, at, meaning)
    ]
    found = sorted(set(_findings(lexed, outline, telling, lines)))
    symbols.sort(key=lambda symbol: symbol.line)
    uses.sort(key=lambda use: use[1])
    return Facts(
        tokens=lexed.tokens.pack(),
        doc=remarks.of_file(),
        symbols=tuple(symbols),
        imports=tuple(_includes(lexed, lines)),
        references=group_references(owned_by_line(uses, lines, symbols), lines, symbols),
        keywords=group_keywords(terms),
        notes=tuple(Note(RULES[rule][0], rule, line, RULES[rule][1]) for line, rule in found),
    )


def _includes(lexed: Lexed, lines: Lines) -> Iterator[Import]:
    words = lexed.directive_words
    for directive in lexed.directives:
        header = words.words[directive.first]
        if directive.name == "include" and len(header) > 2 and header[0] in '<"':
            offset = words.starts[directive.first] + 1
            yield Import(
                header[1:-1], lines.at(offset), offset=offset, length=len(header) - 2, form=header[0]
            )


def _macros(lexed: Lexed, lines: Lines, remarks: Remarks) -> Iterator[Symbol]:
    words = lexed.directive_words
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
        doc = remarks.above([directive.start]) or remarks.beside(words.end(directive.stop - 1))
        line, end_line = lines.at(words.starts[at]), lines.at(words.starts[directive.stop - 1])
        yield Symbol(
            name, SymbolKind.MACRO, line, end_line, "", name, words.starts[at], signature=signature, doc=doc
        )


def _is_guard(lexed: Lexed, index: int) -> bool:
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


def _macro_uses(lexed: Lexed) -> Iterator[tuple[str, int, int]]:
    """In a directive only macros can be told: other names mean what they mean where it is expanded."""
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
            if not word.islower() and is_name(word) and word not in hidden and not pasted:
                yield f"{MACRO}  {word}", words.starts[at], len(word)


def _findings(
    lexed: Lexed, outline: Outline, telling: list[tuple[int, str]], lines: Lines
) -> Iterator[tuple[int, str]]:
    """(line, rule). In a function, a rule is noted once, unless each case is a risk of its own."""
    code = lexed.code
    class_lines = {}
    for entry in outline.entries:
        symbol = entry.symbol
        if symbol.kind == SymbolKind.CLASS:
            class_lines[symbol.name] = symbol.line
        if rule := rule_of_definition(code, entry):
            yield (
                class_lines.get(symbol.parent, symbol.line)
                if symbol.kind == SymbolKind.METHOD
                else symbol.line,
                rule,
            )
    for directive in lexed.directives:
        if directive.name == "pragma" and lexed.directive_words.words[
            directive.first : directive.first + 2
        ] == ["omp", "parallel"]:
            yield lines.at(directive.start), "openmp"
    bodies = [region for region in outline.regions if code.words[region.body] == "{"]
    openings = [region.body for region in bodies]
    seen = set()
    own_names = {entry.symbol.short_name for entry in outline.entries}
    # Vector code casts at every load and store.
    quiet = "unchecked-cast" if any(rule == "simd" for _, rule in telling) else ""
    for at, rule in telling:
        if rule == quiet or (rule in LIBRARY_CALLS and code.words[at] in own_names):
            continue
        index = bisect_right(openings, at) - 1
        if rule not in RULES or index < 0 or at >= bodies[index].stop or not holds(code, at, rule):
            continue
        # Where one function uses intrinsics, or one kind of guard, most do.
        case = (rule, "" if rule == "simd" else code.words[at] if rule == "scope-guard" else index)
        if case not in seen or rule in LIBRARY_CALLS:
            seen.add(case)
            yield lines.at(code.starts[at]), rule
