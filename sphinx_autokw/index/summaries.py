"""One sentence on each file: its own, or else one that names what it mainly defines."""

from __future__ import annotations

from collections.abc import Sequence

from ..markup import Node, Part, Place, plain
from ..model import Facts, Symbol
from .addresses import anchor
from .links import Target
from .paths import name_of
from .web import Web, top_level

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
    place = Place("file", target.path, anchor("def", target.symbol))
    return Node("link", (Node("code", (short_name,)),), place=place)


def without_links(parts: Sequence[Part]) -> tuple[Part, ...]:
    """A sentence as it can stand on any page: the names in it are resolved only on its own."""
    return tuple(
        Node("code", part.children) if isinstance(part, Node) and part.tag == "ref" else part
        for part in parts
    )


def main_symbols(web: Web, path: str) -> list[Symbol]:
    """What a file mainly defines: public before private, then by size and by use."""
    facts = web.files[path]
    candidates = top_level(facts) or [symbol for symbol in facts.symbols if symbol.kind == "method"]
    candidates = [symbol for symbol in candidates if not symbol.name.startswith("__")]
    tier = next((found for kinds in _TIERS if (found := [s for s in candidates if s.kind in kinds])), [])

    def weight(symbol: Symbol) -> float:
        size = (symbol.end_line - symbol.line + 1).bit_length()
        users = web.user_count(path, symbol.name).bit_length()
        return size + users + (symbol.kind == "class") - 3 * symbol.private - 2 * symbol.declaration

    return sorted(tier, key=weight, reverse=True)


def summary_of(web: Web, path: str, main: list[Symbol]) -> tuple[Part, ...]:
    facts = web.files[path]
    own = without_links(facts.doc.summary) if facts.doc else ()
    if facts.problem:
        return (facts.problem.message,)
    if facts.title and own and path in web.documents:
        return (Node("em", (facts.title.rstrip(".:"),)), ": ", *own)
    if facts.title or own:
        return (facts.title,) if facts.title else own
    if not facts.text.strip():
        return ("Empty; it marks its folder as a package." if name_of(path) == "__init__.py" else "Empty.",)
    if facts.machine_made in ("minified", "lock file"):
        return ("Minified code." if facts.machine_made == "minified" else "A lock file.",)
    return tuple(
        _of_tests(web, path) or _of_hub(web, path, main) or _of_definitions(path, main) or _of_imports(facts)
    )


def _of_tests(web: Web, path: str) -> list[Part]:
    if web.kinds[path] != "test":
        return []
    facts = web.files[path]
    functions = (
        symbol for symbol in facts.symbols if symbol.kind in ("function", "method") and not symbol.local
    )
    count = sum(symbol.short_name.startswith("test") or symbol.label == "test" for symbol in functions)
    if not count:
        return []
    weights: dict[Target, float] = {}
    for reference, target in zip(facts.references, web.links[path].references, strict=False):
        if target and target.symbol and "." not in target.symbol and web.kinds[target.path] == "library":
            # What every test uses says little about this one.
            weights[target] = weights.get(target, 0) + len(reference.lines) / len(
                web.uses[target.path][target.symbol]
            )
    subjects = sorted(weights, key=lambda target: -int(weights[target] * 2).bit_length())[:_NAMED]
    using = [", using ", *listed([named(target, target.symbol) for target in subjects])] if subjects else []
    return [counted(count, "test"), *using, "."]


def _of_hub(web: Web, path: str, main: list[Symbol]) -> list[Part]:
    facts = web.files[path]
    if not facts.python or not (name_of(path).startswith("__init__.") or facts.python.exports):
        return []
    offered = facts.python.exports or [name for name in facts.python.globals if not name.startswith("_")]
    values = {name: web.python.evaluator.exported(path, name) for name in offered}
    foreign = {
        name: value.named
        for name, value in values.items()
        if value and value.named and value.named.path != path
    }
    if not foreign or len(foreign) <= 3 * len(main):
        return []
    best = sorted(
        foreign,
        key=lambda name: -len(web.uses[foreign[name].path].get(foreign[name].symbol, ())).bit_length(),
    )
    return ["Re-exports ", *listed([named(foreign[name], name) for name in best[:_NAMED]], len(best)), "."]


def _of_definitions(path: str, main: list[Symbol]) -> list[Part]:
    if not main:
        return []
    first = main[0]
    names = [named(Target(path, symbol.name), symbol.short_name) for symbol in main[:_NAMED]]
    verb = (
        "Has "
        if first.kind == "key"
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
    if not names or facts.symbols or facts.language not in ("python", "c", "cpp", "cuda"):
        return []
    verb = "Imports " if facts.language == "python" else "Includes "
    return [verb, *listed([Node("code", (name,)) for name in names[:_NAMED]], len(names)), "."]
