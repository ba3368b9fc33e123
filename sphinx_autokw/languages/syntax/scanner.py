"""The facts of a file in any language that has a `Grammar`."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...model.facts import Facts, Source, Symbol
from ...model.kinds import FUNCTION_KINDS, KeywordKind
from ..collect import group_keywords
from .definitions import Definitions
from .grammar import Grammar
from .leaves import read_leaves
from .surface import pack
from .tree import Tree

#: The names in `A`, and in a pattern such as `A, B: b, C = 1`.
_TAKEN = re.compile(r"(?:^|,)\s*(\w+)").findall
_WITH_OVERLOAD_SIGNATURES = ("typescript", "tsx")
_READS_BY_CONSTANT = re.compile(r"\b(?:os\.(?:Getenv|LookupEnv)|env::var(?:_os)?|System\.getenv)\((\w+)\)")


def scan(source: Source, grammar: Grammar, code: str | None = None) -> Facts:
    """The facts of a file. `code` is its text with all that is in another language blanked."""
    tree = Tree(source.text, grammar.parsers[source.language], grammar.repaired, source.name, code)
    definitions = Definitions(tree, grammar)
    symbols = tuple(definitions.symbols(tree.root, None, [], 0))
    if source.language in _WITH_OVERLOAD_SIGNATURES:
        symbols = tuple(_with_docs_of_signatures(symbols))
    tokens, branches = read_leaves(tree, symbols, grammar)
    walk = grammar.walk(tree, symbols, grammar.handlers)
    with walk.block():
        walk.visit(tree.root)
    references = walk.references()
    variables = (
        (name, KeywordKind.ENV, tree.lines.at(found.end() - 1))
        for found, _ in tree.in_code(grammar.env)
        for name in _TAKEN(found[found.lastindex or 0])
    )
    facts = Facts(
        tokens=tokens,
        gap=tree.gap("definitions and uses"),
        doc=definitions.inner_doc(tree.root),
        symbols=tuple(_with_complexity(walk.ordered_symbols(), definitions.ends, branches)),
        imports=tuple(sorted(walk.imports, key=lambda each: each.line)),
        references=references,
        keywords=group_keywords((*variables, *_named_variables(tree))),
        linking=pack(walk.surface(), walk.rows),
    )
    return walk.finish(facts)


def _named_variables(tree: Tree) -> Iterator[tuple[str, KeywordKind, int]]:
    """The environment variables that are read by way of a constant of the same file."""
    for found, _ in tree.in_code(_READS_BY_CONSTANT):
        values = re.findall(
            rf'\b{found[1]}(?: *: *&[\w\' ]+)? *:?= *(?:"(\w+)" *(?:;|//|$))?', tree.text, re.M
        )
        if len(values) == 1 and values[0]:
            yield values[0], KeywordKind.ENV, tree.lines.at(found.start())


def _with_docs_of_signatures(symbols: Sequence[Symbol]) -> Iterator[Symbol]:
    """The comment on an overloaded function stands at its first signature, and its body follows the last."""
    docs = {each.name: each.doc for each in reversed(symbols) if each.declaration and each.doc}
    for each in symbols:
        is_bare = each.name in docs and not each.doc and not each.declaration and each.kind in FUNCTION_KINDS
        yield replace(each, doc=docs[each.name]) if is_bare else each


def _with_complexity(
    symbols: tuple[Symbol, ...], ends: dict[int, int], branches: list[int]
) -> Iterator[Symbol]:
    """McCabe's: one more than the branches in a function, with those of its closures."""
    for symbol in symbols:
        is_callable = symbol.kind in FUNCTION_KINDS
        if is_callable and not symbol.declaration and symbol.offset in ends:
            count = bisect_left(branches, ends[symbol.offset]) - bisect_left(branches, symbol.offset)
            yield replace(symbol, complexity=1 + count)
        else:
            yield symbol
