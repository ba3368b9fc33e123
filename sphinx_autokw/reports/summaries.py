"""One sentence on each file: its own, or else what its code shows it to be for."""

from collections import defaultdict
from collections.abc import Sequence

from ..index.index import Index
from ..index.views import is_document
from ..languages.protocol import ImportStyle
from ..languages.table import language_by_id
from ..model.facts import Facts, Symbol
from ..model.kinds import FileKind, MachineMade, SymbolKind
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag, plain
from ..store.results import stored
from .code_summaries import code_summary
from .main_definitions import main_symbols, sizes_of
from .wording import (
    as_sentence,
    counted,
    first_few,
    listed,
    listed_with_rest,
    named,
)

_NAMED = 3
_MACHINE_MADE = {
    MachineMade.MINIFIED: "Minified code.",
    MachineMade.LOCK_FILE: "A lock file.",
    MachineMade.LFS_POINTER: "A pointer to a file in Git LFS.",
}


@stored
def summary_of(index: Index, path: str) -> tuple[Part, ...]:
    """A file of which nothing is known has no summary."""
    facts = index.facts[path]
    if facts.problem:
        return (facts.problem.message,)
    own = as_sentence(facts.doc.summary) if facts.doc else ()
    if facts.title and (is_document(facts) or facts.language == "notebook"):
        return tuple(_of_document(path, facts, own))
    if facts.title:
        return (facts.title, *_of_named_parts(path, facts))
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
        or code_summary(index, path)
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


def _of_named_parts(path: str, facts: Facts) -> list[Part]:
    """What tells one workflow, or one set of services, from the next."""
    for key in ("jobs", "services"):
        if parts := [each for each in facts.symbols if each.parent == key]:
            links = [
                Node(
                    Tag.LINK,
                    (Node(Tag.CODE, (each.short_name,)),),
                    place=Place(PlaceKind.FILE, path, f"L{each.line}"),
                )
                for each in first_few(parts)
            ]
            return [
                " It runs ",
                *listed_with_rest(links, len(parts), Place(PlaceKind.FILE, path, "source")),
                ".",
            ]
    return []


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
    sizes = sizes_of(index, path)
    is_mostly_its_own = 4 * sum(sizes[each.name] for each in main) > index.facts[path].line_count
    if len(foreign) <= 3 * len(main) or is_mostly_its_own:
        return []

    def popularity(name: str) -> int:
        target = foreign[name]
        return index.views.use_count(target).bit_length()

    best = [named(foreign[name], name) for name in first_few(sorted(foreign, key=popularity, reverse=True))]
    return ["Re-exports ", *listed_with_rest(best, len(foreign), Place(PlaceKind.FILE, path, "source")), "."]


def _of_imports(path: str, facts: Facts) -> list[Part]:
    names = list(dict.fromkeys(written.name for written in facts.imports if written.name != "__future__"))
    style = language_by_id(facts.language).import_style
    if not any(name.strip(".") for name in names) or style is ImportStyle.LINK:
        return []
    verb = "Imports " if style is ImportStyle.IMPORT else "Includes "
    shown = [Node(Tag.CODE, (name,)) for name in first_few(names)]
    return [verb, *listed_with_rest(shown, len(names), Place(PlaceKind.FILE, path, "dependencies")), "."]
