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
from ..store.results import stored
from .wording import as_sentence, counted, first_few, listed, listed_with_rest, named

_NAMED = 3
#: The kinds that a file is known for, and those that follow them.
_LEADING = (SymbolKind.CLASS, SymbolKind.FUNCTION, SymbolKind.METHOD, SymbolKind.ENUM, SymbolKind.TARGET)
_VALUES = (SymbolKind.TYPE, SymbolKind.CONSTANT, SymbolKind.VARIABLE, SymbolKind.MACRO)
#: A definition that is this much of a file speaks for it.
_DOMINANT_SHARE = 0.6
_MACHINE_MADE = {MachineMade.MINIFIED: "Minified code.", MachineMade.LOCK_FILE: "A lock file."}


@stored
def main_symbols(index: Index, path: str) -> list[Symbol]:
    """What a file mainly defines: public before private, then by size and by use."""
    facts = index.facts[path]
    owners = {symbol.parent for symbol in facts.symbols if symbol.kind is SymbolKind.METHOD}
    candidates = sorted(_outermost(facts), key=partial(_weight, index, path), reverse=True)
    leading = [each for each in candidates if each.kind in _LEADING or each.name in owners]
    values = [each for each in candidates if each.kind in _VALUES and each.name not in owners]
    if leading:
        return leading + [each for each in values if _is_offered(index, path, each)]
    return values or [each for each in candidates if each.kind is SymbolKind.KEY]


def _outermost(facts: Facts) -> list[Symbol]:
    """Its top level, and its methods of classes from elsewhere. Overloads and specializations count once."""
    own = {symbol.name for symbol in facts.symbols if symbol.kind is not SymbolKind.NAMESPACE}
    methods = [each for each in facts.symbols if each.kind is SymbolKind.METHOD and each.parent not in own]
    by_label: dict[str, Symbol] = {}
    for symbol in (*top_level(facts), *methods):
        if not symbol.name.startswith("__") and not symbol.test_only and symbol.name != "default":
            by_label.setdefault(_label(symbol), symbol)
    return list(by_label.values())


def _is_offered(index: Index, path: str, value: Symbol) -> bool:
    """Whether a value or an alias is there for other files, unlike a logger or a type variable."""
    if value.private:
        return False
    uses = index.views.uses(path).get(value.name, ())
    return bool(value.doc) or any(use.path != path for use in uses)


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


@stored
def summary_of(index: Index, path: str) -> tuple[Part, ...]:
    """A file of which nothing is known has no summary."""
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
    main = main_symbols(index, path)
    return tuple(
        _of_tests(index, path)
        or _of_hub(index, path, main)
        or _of_definitions(path, facts, main)
        or _of_imports(path, facts)
    )


def _of_document(path: str, facts: Facts, own: Sequence[Part]) -> list[Part]:
    title = Node(Tag.EM, (facts.title.rstrip(".:"),))
    if own and plain(own).startswith(f"{facts.title} "):
        return list(own)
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
        if target and index.kinds[target.path] is FileKind.LIBRARY and _is_subject(index, target):
            # What every test uses says little about this one.
            weights[target] += reference.count / index.views.use_count(target)
    return sorted(weights, key=lambda target: -int(weights[target] * 2).bit_length())


def _is_subject(index: Index, target: Target) -> bool:
    """A member's name says little without its class's."""
    symbol = index.calls.definition(target)
    if not symbol or symbol.kind in (SymbolKind.METHOD, SymbolKind.NAMESPACE):
        return False
    owner = index.calls.definition(Target(target.path, symbol.parent))
    return not owner or owner.kind is SymbolKind.NAMESPACE


def _of_hub(index: Index, path: str, main: list[Symbol]) -> list[Part]:
    foreign = index.links[path].reexports
    is_mostly_its_own = 4 * sum(map(_length, main)) > index.facts[path].line_count
    if len(foreign) <= 3 * len(main) or is_mostly_its_own:
        return []

    def popularity(name: str) -> int:
        target = foreign[name]
        return index.views.use_count(target).bit_length()

    best = [named(foreign[name], name) for name in first_few(sorted(foreign, key=popularity, reverse=True))]
    return ["Re-exports ", *listed_with_rest(best, len(foreign), Place(PlaceKind.FILE, path, "source")), "."]


def _of_definitions(path: str, facts: Facts, main: list[Symbol]) -> list[Part]:
    if not main:
        return []
    first, verb = main[0], _verb(first_few(main))
    names = [definition_link(path, symbol) for symbol in first_few(main)]
    about = _description(first)
    if about and _length(first) > _DOMINANT_SHARE * sum(map(_length, main)):
        if len(main) > 1:
            verb = f"Mainly {verb.lower()}"
        return [verb, names[0], ". ", *about]
    if facts.gap:
        noun = "keys" if first.kind is SymbolKind.KEY else "definitions"
        return [f"Its {noun} include ", *listed(names), "."]
    # Once the rest is counted, all of it is, the slight values too.
    total = len(_outermost(facts)) if len(main) > len(names) else len(names)
    return [verb, *listed_with_rest(names, total, Place(PlaceKind.FILE, path, "analysis")), "."]


def definition_link(path: str, symbol: Symbol) -> Node:
    """Under the name by which a summary calls it."""
    return named(Target(path, symbol.name), _label(symbol))


def _description(symbol: Symbol) -> tuple[Part, ...]:
    """Its comment's first sentence. One that opens in lower case is mostly a note on some detail."""
    about = as_sentence(symbol.doc.summary) if symbol.doc else ()
    text = plain(about)
    if text.count(" ") < 2:
        return ()
    if isinstance(about[0], str) and text[0].islower() and not text.startswith(f"{symbol.short_name} "):
        return ()
    return about


def _verb(symbols: Sequence[Symbol]) -> str:
    if symbols[0].kind is SymbolKind.KEY:
        return "Has "
    if any(symbol.declaration for symbol in symbols):
        return "Declares "
    return "Defines "


def _of_imports(path: str, facts: Facts) -> list[Part]:
    names = list(dict.fromkeys(written.name for written in facts.imports))
    style = language_by_id(facts.language).import_style
    if not any(name.strip(".") for name in names) or style is ImportStyle.LINK:
        return []
    verb = "Imports " if style is ImportStyle.IMPORT else "Includes "
    shown = [Node(Tag.CODE, (name,)) for name in first_few(names)]
    return [verb, *listed_with_rest(shown, len(names), Place(PlaceKind.FILE, path, "dependencies")), "."]
