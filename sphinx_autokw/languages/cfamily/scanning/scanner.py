"""Assemble the facts of a C, C++ or CUDA file."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter

from msgspec import msgpack
from msgspec.structs import replace

from ....model.facts import NO_OWNER, Facts, Import, Reference, Source, Symbol, pack_spots
from ....model.kinds import ImportMark, SymbolKind
from ....text.lines import Lines
from ...collect import group_keywords
from ...gaps import UNCLOSED_BRACKET, Fault, gap_of
from ..linking.name_table import TYPE_KINDS
from ..records import CFamilyLabel, FileSummary, TypeInfo
from ..spelling import last_name, name_parts
from ..vocabulary import may_be_macro
from .bindings.bound_names import BoundNames
from .bindings.method_tables import TABLE_TYPES, TableReader
from .bindings.pybind import CLASS_MAKERS, MODULE_MACROS, PybindReader
from .comments import FileComments
from .declarations.outline import FileOutline
from .keywords import computed_variables, keywords
from .lexer import LexedFile
from .macros import conditional_macros, macro_namespaces, macro_symbols, macro_uses
from .notes import notes
from .regions import RegionKind
from .uses.chains import literal_type
from .uses.reader import UseReader
from .uses.writer import NameUse, OwnNames

_PYBIND_WORDS = MODULE_MACROS | CLASS_MAKERS - {"exception"} | {"def", "def_submodule", "module_", "pybind11"}


def scan(source: Source) -> Facts:
    """The facts of a C, C++ or CUDA file."""
    lexed, lines = LexedFile(source.text), Lines(source.text)
    comments = FileComments(lexed, lines)
    outline = FileOutline(lexed.code, lines, comments)
    macros = macro_symbols(lexed, lines, comments)
    bindings = _bindings(lexed, lines, outline)
    typed = [(one.symbol, one.type_info) for one in outline.symbols.defined]
    conditional = conditional_macros(lexed) if macros else set()
    for offset, symbol in macros.items():
        value = symbol.signature.removeprefix(" = ")
        typed.append((symbol, TypeInfo(literal_type(value), is_conditional=offset in conditional)))
    typed += [(symbol, TypeInfo()) for symbol in bindings.symbols]
    typed.sort(key=lambda each: each[0].line)
    symbols = tuple(symbol for symbol, _ in typed)
    uses = _uses(lexed, outline, has_constructors=source.language != "c")
    uses += _owned(lexed, outline, macro_uses(lexed, macros))
    summary = _summary(lexed, outline, [type_info for _, type_info in typed], bindings, macros.values())
    return Facts(
        tokens=lexed.tokens.pack(),
        gap=gap_of(source.text, _faults(lexed, outline)),
        doc=comments.of_file(),
        symbols=symbols,
        imports=tuple(_includes(lexed, lines)),
        references=_references(uses, lines, symbols),
        keywords=group_keywords(keywords(lexed, lines)),
        notes=notes(lexed, outline, lines),
        computed_variables=computed_variables(lexed, lines),
        linking=msgpack.encode(summary),
    )


def _faults(lexed: LexedFile, outline: FileOutline) -> Iterator[Fault]:
    code, text = lexed.code, lexed.text
    for at in code.unpaired:
        yield code.starts[at], UNCLOSED_BRACKET if code.words[at] in "([{" else "This bracket closes nothing"
    for start, end in lexed.comments[-1:]:
        if text.startswith("/*", start) and not text.endswith("*/", start + 2, end):
            yield start, "This comment is never closed"
    if code.count and 'R"' in code.words[code.count - 1][:4] and not code.words[code.count - 1].endswith('"'):
        yield code.starts[code.count - 1], "This string is never closed"
    for at in outline.too_deep:
        yield code.starts[at - 1], "Scopes are nested too deeply here"
    for region in outline.regions:
        if region.kind is RegionKind.UNREAD and code.words[region.body] == "{":
            yield code.starts[region.first], "The reader cannot tell what this block defines"


def _summary(
    lexed: LexedFile,
    outline: FileOutline,
    type_infos: list[TypeInfo],
    bindings: BoundNames,
    macros: Iterable[Symbol],
) -> FileSummary:
    words = lexed.code.words
    called = (
        one for one in outline.regions if may_be_macro(words[one.first]) and words[one.first + 1] == "("
    )
    return FileSummary(
        type_infos=msgpack.encode(type_infos),
        namespaces=tuple(outline.namespaces),
        usings=tuple(outline.plain.usings),
        forwards=tuple(dict.fromkeys(outline.plain.forwards)),
        bound=tuple(bindings.bound),
        handovers=tuple(dict.fromkeys(bindings.handovers)),
        with_macros=tuple(dict.fromkeys(region.scope for region in called)),
        macro_namespaces=tuple(dict.fromkeys(macro_namespaces(macros))),
        is_in_macro_namespace=any("NAMESPACE" in word for word in lexed.code.vocabulary),
    )


def _includes(lexed: LexedFile, lines: Lines) -> Iterator[Import]:
    words, guards = lexed.directive_words, int(_has_guard(lexed))
    for directive in lexed.directives:
        header = words.words[directive.first]
        if directive.name == "include" and len(header) > 2 and header[0] in '<"':
            offset = words.starts[directive.first] + 1
            marks = (ImportMark.CONDITIONAL,) if directive.depth > guards else ()
            yield Import(header[1:-1], lines.at(offset), (), marks, offset, len(header) - 2, header[0])


def _has_guard(lexed: LexedFile) -> bool:
    directives = [directive for directive in lexed.directives if directive.name != "pragma"]
    if [directive.name for directive in directives[:2]] not in (["ifndef", "define"], ["if", "define"]):
        return False
    return all(directive.depth for directive in directives[:-1])


def _bindings(lexed: LexedFile, lines: Lines, outline: FileOutline) -> BoundNames:
    own_names = {one.symbol.short_name for one in outline.symbols.defined}
    names = BoundNames(lexed.code, lines, own_names)
    if not _PYBIND_WORDS.isdisjoint(lexed.code.vocabulary):
        for region in outline.regions:
            if lexed.code.words[region.body] == "{":
                PybindReader(names, region).read()
    if not TABLE_TYPES.isdisjoint(lexed.code.vocabulary):
        TableReader(names, outline.regions).read()
    return names


def _uses(lexed: LexedFile, outline: FileOutline, has_constructors: bool) -> list[NameUse]:
    symbols = [one.symbol for one in outline.symbols.defined]
    types = {
        one.short_name for one in symbols if one.kind in TYPE_KINDS or one.label == CFamilyLabel.CONSTRUCTOR
    }
    namespaces = {name_parts(name)[-1] for name in outline.namespaces}
    namespaces -= {one.short_name for one in symbols if one.kind is SymbolKind.CLASS}
    values = {one.short_name for one in symbols} - types
    types.update(last_name(base) for one in symbols for base in one.bases)
    parameters = outline.symbols.parameters.by_start
    file = OwnNames(outline.symbols.positions, namespaces, values, types, parameters, has_constructors, [])
    for region in outline.regions:
        UseReader(lexed.code, region, file).read()
    return file.uses


def _owned(lexed: LexedFile, outline: FileOutline, uses: Iterator[NameUse]) -> Iterator[NameUse]:
    """Give the uses in an `#if` to the definition that it stands in."""
    starts, regions = lexed.code.starts, outline.regions
    firsts = [starts[region.first] for region in regions]
    for use in uses:
        index = bisect_right(firsts, use.offset) - 1
        if not use.owner and index >= 0 and use.offset < starts[regions[index].stop - 1]:
            yield replace(use, owner=regions[index].owner)
        else:
            yield use


def _references(uses: list[NameUse], lines: Lines, symbols: tuple[Symbol, ...]) -> tuple[Reference, ...]:
    # By identity, as overloads share their name.
    positions = {id(symbol): position for position, symbol in enumerate(symbols)}
    places = defaultdict(list)
    for use in sorted(uses, key=attrgetter("offset")):
        place = use.offset, lines.at(use.offset), positions.get(id(use.owner), NO_OWNER)
        places[use.expression, use.length, use.role].append(place)
    return tuple(Reference(*key, pack_spots(at)) for key, at in places.items())
