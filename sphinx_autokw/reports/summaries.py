"""One sentence on each file: its own, or else what its code shows it to be for."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from ..index.hops import NOT_RUN
from ..index.index import Index
from ..index.views import is_document
from ..languages.conventions import is_program
from ..languages.protocol import ImportStyle
from ..languages.table import language_by_id
from ..model.facts import Facts, Symbol
from ..model.kinds import FileKind, ImportMark, MachineMade, Origin, Role, SymbolKind
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag, plain
from ..paths import name_of
from ..store.results import for_each, stored, stored_by_key
from .actions import of_file_effects, of_starts, of_steps
from .main_definitions import definition_link, has_one_lead, main_symbols, outermost
from .maps import driven_files
from .purposes import bases_of, described
from .starts import starts_in
from .wording import (
    as_sentence,
    counted,
    description_of,
    first_few,
    listed,
    listed_with_rest,
    named,
    own_name,
)
from .work import code_lines, is_error

_NAMED = 3
#: A package that more library files import says nothing of any one.
_RARE_PACKAGE = 3
_REGISTRY = 20
#: Bases that only tell the language how to treat a class.
_SAYS_NOTHING = re.compile(r"(?:\w+\.)?(?:object|ABC|Generic|Protocol|Exception)\b|.*[<:=]").match
_MACHINE_MADE = {MachineMade.MINIFIED: "Minified code.", MachineMade.LOCK_FILE: "A lock file."}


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
        or of_starts(starts_in(index, path))
        or _of_definitions(index, path, main)
        or _of_top_level(index, path)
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
    is_mostly_its_own = 4 * sum(map(code_lines, main)) > index.facts[path].line_count
    if len(foreign) <= 3 * len(main) or is_mostly_its_own:
        return []

    def popularity(name: str) -> int:
        target = foreign[name]
        return index.views.use_count(target).bit_length()

    best = [named(foreign[name], name) for name in first_few(sorted(foreign, key=popularity, reverse=True))]
    return ["Re-exports ", *listed_with_rest(best, len(foreign), Place(PlaceKind.FILE, path, "source")), "."]


def _of_definitions(index: Index, path: str, main: list[Symbol]) -> list[Part]:
    if not main:
        return []
    facts, first = index.facts[path], main[0]
    verb = "Declares " if any(symbol.declaration for symbol in first_few(main)) else "Defines "
    names = [definition_link(path, symbol) for symbol in first_few(main)]
    if not facts.gap and has_one_lead(index, path):
        about: Sequence[Part] = (
            description_of(first) or described(index, path, first) or _of_libraries(index, path, "It")
        )
        if about:
            verb = f"Mainly {verb.lower()}" if len(main) > 1 else verb
            return [verb, names[0], *_kinship(index, path, [first]), ". ", *about]
    # Once the rest is counted, all of it is, the slight values too.
    total = len(outermost(facts)) if len(main) > len(names) else len(names)
    opening = [verb, *listed_with_rest(names, total, Place(PlaceKind.FILE, path, "analysis"))]
    if facts.gap:
        opening = ["Its definitions include ", *listed(names)]
    elif len(main) == total:
        opening += _kinship(index, path, main)
    about = _of_collection(index, path, main) or _of_users(index, path, main)
    return [*opening, ". ", *about] if about else [*opening, "."]


def _kinship(index: Index, path: str, symbols: Sequence[Symbol]) -> list[Part]:
    """The base that all of these share, if it is not one of them."""
    first, *others = (bases_of(index, path, symbol) for symbol in symbols)
    shared = [base for base in first if all(base in each for each in others)]
    kind = ", kinds of " if others else ", a kind of "
    if shared:
        return [kind, named(shared[0], own_name(shared[0].symbol))]
    written = [base for base in symbols[0].bases if all(base in each.bases for each in symbols)]
    # A trait of Rust's library, such as `Display`, is no kind of thing.
    is_class = symbols[0].label in ("", "class")
    outside = [base for base in written if is_class and not first and not _SAYS_NOTHING(base)]
    return [kind, Node(Tag.CODE, (outside[0],))] if outside else []


def _of_collection(index: Index, path: str, main: Sequence[Symbol]) -> Sequence[Part]:
    """For a file that no one definition speaks for."""
    if all(map(is_error, main)):
        return _of_raisers(index, path, main)
    if effects := of_file_effects(index, path):
        return effects
    for symbol in first_few(main):
        if about := description_of(symbol):
            is_named = plain(about).startswith(f"{symbol.short_name} ")
            return about if is_named else [Node(Tag.CODE, (symbol.short_name,)), ": ", *about]
    return described(index, path, main[0], by_name=True) or _of_libraries(index, path, "Its code")


def _of_users(index: Index, path: str, main: Sequence[Symbol]) -> list[Part]:
    """The definitions of other files that it serves, where they are few."""
    users: dict[Target, int] = {}
    for use in chain.from_iterable(index.views.uses(path).get(each.name, ()) for each in main):
        if not use.test and use.path != path:
            for site in use.sites:
                if site.owner and site.role not in NOT_RUN:
                    users.setdefault(Target(use.path, site.owner), site.line)
    # What a registry of many files uses is true of all those files.
    if not 0 < len(users) <= _NAMED or any(len(driven_files(index, each.path)) > _REGISTRY for each in users):
        return []
    links = [
        Node(Tag.LINK, (Node(Tag.CODE, (user.symbol,)),), place=Place(PlaceKind.FILE, user.path, f"L{line}"))
        for user, line in users.items()
    ]
    return ["It serves ", *listed(links), "."]


def _of_raisers(index: Index, path: str, errors: Sequence[Symbol]) -> list[Part]:
    uses = (use for error in errors for use in index.views.uses(path).get(error.name, ()))
    makers = Counter(
        use.path
        for use in uses
        if not use.test
        and use.path != path
        and any(site.role in (Role.CALL, Role.CONSTRUCT) for site in use.sites)
    )
    files = [
        Node(Tag.LINK, (name_of(each),), place=Place(PlaceKind.FILE, each))
        for each, _ in makers.most_common(2)
    ]
    if not files:
        return []
    return [
        "They arise in " if errors[1:] else "It arises in ",
        *listed([*files, "elsewhere"] if len(makers) > len(files) else files),
        ".",
    ]


def _of_libraries(index: Index, path: str, doer: str) -> list[Part]:
    """The third-party packages that few other files import."""
    rare = [each for each in _packages(index, path) if _package_counts(index).get(each, 0) <= _RARE_PACKAGE]
    lines = dict(reversed(_package_imports(index, path)))
    links = [
        Node(Tag.LINK, (Node(Tag.CODE, (name,)),), place=Place(PlaceKind.FILE, path, f"L{lines[name]}"))
        for name in rare[:_NAMED]
    ]
    return [f"{doer} builds on ", *listed(links), "."] if links else []


def _package_imports(index: Index, path: str) -> list[tuple[str, int]]:
    return [
        (index.language(path).package_of(found.name), found.written.line)
        for found in index.links[path].dependencies
        if found.origin is Origin.THIRD_PARTY and ImportMark.TYPING_ONLY not in found.written.marks
    ]


@stored
def _packages(index: Index, path: str) -> list[str]:
    return list(dict(_package_imports(index, path)))


@stored_by_key
def _package_counts(index: Index) -> dict[str, int]:
    return dict(Counter(chain.from_iterable(for_each(_packages, index, index.imports.scores).values())))


def _of_top_level(index: Index, path: str) -> list[Part]:
    """For a script without definitions."""
    if not is_program(index.facts[path]):
        return []
    return of_file_effects(index, path) or of_steps(index, path, [""], "Running it")


def _of_imports(path: str, facts: Facts) -> list[Part]:
    names = list(dict.fromkeys(written.name for written in facts.imports if written.name != "__future__"))
    style = language_by_id(facts.language).import_style
    if not any(name.strip(".") for name in names) or style is ImportStyle.LINK:
        return []
    verb = "Imports " if style is ImportStyle.IMPORT else "Includes "
    shown = [Node(Tag.CODE, (name,)) for name in first_few(names)]
    return [verb, *listed_with_rest(shown, len(names), Place(PlaceKind.FILE, path, "dependencies")), "."]
