"""One sentence on each file: its own, or else one that names what it mainly defines."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from ..index.index import Index, top_level
from ..index.views import is_document
from ..languages.protocol import ImportStyle
from ..languages.table import language_by_id
from ..model.facts import Facts, Symbol
from ..model.kinds import FileKind, MachineMade, SymbolKind
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag, plain
from .wording import as_sentence, counted, first_few, listed, listed_with_rest, named

_NAMED = 3
#: The kinds that a file is known for, the most telling first.
_TIERS = (
    (SymbolKind.CLASS, SymbolKind.FUNCTION, SymbolKind.METHOD, SymbolKind.ENUM, SymbolKind.TARGET),
    (SymbolKind.TYPE, SymbolKind.CONSTANT, SymbolKind.VARIABLE, SymbolKind.MACRO),
    (SymbolKind.KEY,),
)
#: A definition that is this much of a file speaks for it.
_DOMINANT_SHARE = 0.6
_MACHINE_MADE = {MachineMade.MINIFIED: "Minified code.", MachineMade.LOCK_FILE: "A lock file."}


def main_symbols(index: Index, path: str) -> list[Symbol]:
    """What a file mainly defines: public before private, then by size and by use."""
    facts = index.facts[path]
    own = {symbol.name for symbol in facts.symbols if symbol.kind is not SymbolKind.NAMESPACE}
    methods = [each for each in facts.symbols if each.kind is SymbolKind.METHOD and each.parent not in own]
    # Overloads and specializations would read as one name said twice.
    candidates = {
        _label(symbol): symbol
        for symbol in reversed([*top_level(facts), *methods])
        if not symbol.name.startswith("__") and not symbol.test_only and symbol.name != "default"
    }
    for kinds in _TIERS:
        tier = [symbol for symbol in reversed(candidates.values()) if symbol.kind in kinds]
        if tier:
            return sorted(tier, key=partial(_weight, index, path), reverse=True)
    return []


def _label(symbol: Symbol) -> str:
    """A method of a class from elsewhere goes by that class's name too."""
    if symbol.kind is not SymbolKind.METHOD or not symbol.name.startswith(symbol.parent):
        return symbol.short_name
    return re.split(r"::|\.", symbol.parent.partition("<")[0])[-1] + symbol.name.removeprefix(symbol.parent)


def _weight(index: Index, path: str, symbol: Symbol) -> tuple[bool, int]:
    users = index.views.user_count(Target(path, symbol.name))
    weight = _length(symbol).bit_length() + 2 * users.bit_length()
    if symbol.kind is SymbolKind.CLASS:
        weight += 1
    if symbol.declaration:
        weight -= 2
    return not symbol.private, weight


def _length(symbol: Symbol) -> int:
    return symbol.end_line - symbol.line + 1


def summary_of(index: Index, path: str, main: list[Symbol]) -> tuple[Part, ...]:
    """`main` are its `main_symbols`. A file of which nothing is known has no summary."""
    facts = index.facts[path]
    if facts.problem:
        return (facts.problem.message,)
    own = as_sentence(facts.doc.summary) if facts.doc else ()
    if facts.title and is_document(facts):
        return tuple(_of_document(path, facts, own))
    if facts.title:
        return (facts.title,)
    if own:
        return own
    if not facts.text.strip() and index.links[path].is_package:
        return ("Empty; it marks its folder as a package.",)
    if not facts.text.strip():
        return ("Empty.",)
    if facts.machine_made in _MACHINE_MADE:
        return (_MACHINE_MADE[facts.machine_made],)
    return tuple(
        _of_tests(index, path)
        or _of_hub(index, path, main)
        or _of_definitions(path, main)
        or _of_imports(path, facts)
    )


def _of_document(path: str, facts: Facts, own: Sequence[Part]) -> list[Part]:
    title = Node(Tag.EM, (facts.title.rstrip(".:"),))
    if own:
        return [title, ": ", *own]
    analysis = Place(PlaceKind.FILE, path, "analysis")
    peers = [f"“{symbol.short_name}”" for symbol in facts.symbols if not symbol.parent]
    if len(peers) > 1:  # The first heading is no title, as in a changelog.
        return ["Has the sections ", *listed_with_rest(first_few(peers), len(peers), analysis), "."]
    sections = [symbol.short_name for symbol in facts.symbols if symbol.parent == facts.title]
    if not sections:
        return ["A page titled ", title, "."]
    shown = [f"“{section}”" for section in first_few(sections)]
    noun = " has the section " if len(sections) == 1 else " has the sections "
    return [title, noun, *listed_with_rest(shown, len(sections), analysis), "."]


def _of_tests(index: Index, path: str) -> list[Part]:
    count = len(index.links[path].tests)
    if not count or index.kinds[path] is not FileKind.TEST:
        return []
    subjects = [named(target, target.symbol) for target in _subjects(index, path)[:_NAMED]]
    if not subjects:
        return [f"Has {counted(count, 'test')}."]
    return [f"Has {counted(count, 'test')}, using ", *listed(subjects), "."]


def _subjects(index: Index, path: str) -> list[Target]:
    """The library's top-level definitions that a test file is most about."""
    weights: dict[Target, float] = defaultdict(float)
    for reference, target in zip(index.facts[path].references, index.links[path].references, strict=False):
        if (
            target
            and target.symbol
            and "." not in target.symbol
            and index.kinds[target.path] is FileKind.LIBRARY
        ):
            # What every test uses says little about this one.
            weights[target] += len(reference.lines) / len(index.views.uses(target.path)[target.symbol])
    return sorted(weights, key=lambda target: -int(weights[target] * 2).bit_length())


def _of_hub(index: Index, path: str, main: list[Symbol]) -> list[Part]:
    foreign = index.links[path].reexports
    is_mostly_its_own = 4 * sum(map(_length, main)) > index.facts[path].line_count
    if len(foreign) <= 3 * len(main) or is_mostly_its_own:
        return []

    def popularity(name: str) -> int:
        target = foreign[name]
        return len(index.views.uses(target.path).get(target.symbol, ())).bit_length()

    best = [named(foreign[name], name) for name in first_few(sorted(foreign, key=popularity, reverse=True))]
    return ["Re-exports ", *listed_with_rest(best, len(foreign), Place(PlaceKind.FILE, path, "source")), "."]


def _of_definitions(path: str, main: list[Symbol]) -> list[Part]:
    if not main:
        return []
    first, verb = main[0], _verb(first_few(main))
    names = [named(Target(path, symbol.name), _label(symbol)) for symbol in first_few(main)]
    about = as_sentence(first.doc.summary) if first.doc else ()
    if _length(first) > _DOMINANT_SHARE * sum(map(_length, main)) and plain(about).count(" ") > 1:
        if len(main) > 1:
            verb = f"Mainly {verb.lower()}"
        return [verb, names[0], ". ", *about]
    return [verb, *listed_with_rest(names, len(main), Place(PlaceKind.FILE, path, "analysis")), "."]


def _verb(symbols: Sequence[Symbol]) -> str:
    if symbols[0].kind is SymbolKind.KEY:
        return "Has "
    if all(symbol.declaration for symbol in symbols):
        return "Declares "
    return "Defines "


def _of_imports(path: str, facts: Facts) -> list[Part]:
    names = list(dict.fromkeys(written.name for written in facts.imports if written.name.strip(".")))
    style = language_by_id(facts.language).import_style
    if not names or style is ImportStyle.LINK:
        return []
    verb = "Imports " if style is ImportStyle.IMPORT else "Includes "
    shown = [Node(Tag.CODE, (name,)) for name in first_few(names)]
    return [verb, *listed_with_rest(shown, len(names), Place(PlaceKind.FILE, path, "dependencies")), "."]
