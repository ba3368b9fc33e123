"""One sentence on each file: its own, or else one that names what it mainly defines."""

from __future__ import annotations

from collections.abc import Sequence

from ..index.index import Index, top_level
from ..index.views import is_document
from ..languages.protocol import ImportStyle
from ..languages.table import language_by_id
from ..model.facts import Facts, Symbol
from ..model.kinds import FileKind, MachineMade, SymbolKind
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag, plain
from .addresses import anchor

_NAMED = 3
#: The kinds that a file is known for, the most telling first.
_TIERS = (
    ("class", "function", "enum", "target"),
    ("type", "constant", "variable", "macro", "method"),
    ("key",),
)


def listed(items: Sequence[Part], total: int = 0) -> list[Part]:
    """`a`, `a and b`, `a, b and c`, or `a, b and 7 more`."""
    items = [*items, f"{total - len(items):,} more"] if total > len(items) else items
    parts: list[Part] = []
    for position, item in enumerate(items):
        parts += [" and " if position == len(items) - 1 else ", ", item] if position else [item]
    return parts


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def named(target: Target, short_name: str) -> Node:
    place = Place(PlaceKind.FILE, target.path, anchor("def", target.symbol))
    return Node(Tag.LINK, (Node(Tag.CODE, (short_name,)),), place=place)


def without_links(parts: Sequence[Part]) -> tuple[Part, ...]:
    """A sentence as it can stand on any page: the names in it are resolved only on its own."""
    return tuple(
        Node(Tag.CODE, part.children) if isinstance(part, Node) and part.tag == Tag.REF else part
        for part in parts
    )


def main_symbols(index: Index, path: str) -> list[Symbol]:
    """What a file mainly defines: public before private, then by size and by use."""
    facts = index.facts[path]
    candidates = top_level(facts) or [symbol for symbol in facts.symbols if symbol.kind == SymbolKind.METHOD]
    candidates = [symbol for symbol in candidates if not symbol.name.startswith("__")]
    tier = next((found for kinds in _TIERS if (found := [s for s in candidates if s.kind in kinds])), [])

    def weight(symbol: Symbol) -> float:
        size = (symbol.end_line - symbol.line + 1).bit_length()
        users = index.views.user_count(Target(path, symbol.name)).bit_length()
        return size + users + (symbol.kind == SymbolKind.CLASS) - 3 * symbol.private - 2 * symbol.declaration

    return sorted(tier, key=weight, reverse=True)


def summary_of(index: Index, path: str, main: list[Symbol]) -> tuple[Part, ...]:
    facts = index.facts[path]
    own = without_links(facts.doc.summary) if facts.doc else ()
    if facts.problem:
        return (facts.problem.message,)
    if facts.title and own and is_document(facts):
        return (Node(Tag.EM, (facts.title.rstrip(".:"),)), ": ", *own)
    if facts.title or own:
        return (facts.title,) if facts.title else own
    if not facts.text.strip():
        return ("Empty; it marks its folder as a package." if index.links[path].is_package else "Empty.",)
    if facts.machine_made in (MachineMade.MINIFIED, MachineMade.LOCK_FILE):
        return ("Minified code." if facts.machine_made == MachineMade.MINIFIED else "A lock file.",)
    return tuple(
        _of_tests(index, path)
        or _of_hub(index, path, main)
        or _of_definitions(path, main)
        or _of_imports(facts)
    )


def _of_tests(index: Index, path: str) -> list[Part]:
    if index.kinds[path] != FileKind.TEST:
        return []
    facts = index.facts[path]
    count = len(index.links[path].tests)
    if not count:
        return []
    weights: dict[Target, float] = {}
    for reference, target in zip(facts.references, index.links[path].references, strict=False):
        if (
            target
            and target.symbol
            and "." not in target.symbol
            and index.kinds[target.path] == FileKind.LIBRARY
        ):
            # What every test uses says little about this one.
            weights[target] = weights.get(target, 0) + len(reference.lines) / len(
                index.views.uses(target.path)[target.symbol]
            )
    subjects = sorted(weights, key=lambda target: -int(weights[target] * 2).bit_length())[:_NAMED]
    using = [", using ", *listed([named(target, target.symbol) for target in subjects])] if subjects else []
    return [counted(count, "test"), *using, "."]


def _of_hub(index: Index, path: str, main: list[Symbol]) -> list[Part]:
    foreign = index.links[path].reexports
    if len(foreign) <= 3 * len(main):
        return []

    def popularity(name: str) -> int:
        target = foreign[name]
        return len(index.views.uses(target.path).get(target.symbol, ())).bit_length()

    best = sorted(foreign, key=popularity, reverse=True)
    return ["Re-exports ", *listed([named(foreign[name], name) for name in best[:_NAMED]], len(best)), "."]


def _of_definitions(path: str, main: list[Symbol]) -> list[Part]:
    if not main:
        return []
    first = main[0]
    names = [named(Target(path, symbol.name), symbol.short_name) for symbol in main[:_NAMED]]
    verb = (
        "Has "
        if first.kind == SymbolKind.KEY
        else "Declares "
        if all(s.declaration for s in main[:_NAMED])
        else "Defines "
    )
    size, total = first.end_line - first.line + 1, sum(s.end_line - s.line + 1 for s in main)
    if first.doc and size > 0.6 * total and len(plain(first.doc.summary)) > 12:
        return [verb, names[0], ": ", *without_links(first.doc.summary)]
    return [verb, *listed(names, len(main)), "."]


def _of_imports(facts: Facts) -> list[Part]:
    names = list(dict.fromkeys(written.name for written in facts.imports if written.name.strip(".")))
    style = language_by_id(facts.language).import_style
    if not names or facts.symbols or style is ImportStyle.LINK:
        return []
    verb = "Imports " if style is ImportStyle.IMPORT else "Includes "
    return [verb, *listed([Node(Tag.CODE, (name,)) for name in names[:_NAMED]], len(names)), "."]
