"""What a file of code is for, where it does not say so itself."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from ..index.files import LINKS_PASS
from ..index.hops import NOT_RUN
from ..index.index import Index
from ..languages.effects import EffectKind
from ..model.facts import Symbol
from ..model.kinds import CODE_KINDS, FUNCTION_KINDS, VALUE_KINDS, FileKind, Origin, Role
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag, plain
from ..store.results import for_each, stored, stored_by_key
from .actions import of_file_effects
from .main_definitions import definition_link, has_one_lead, main_symbols, outermost
from .maps import driven_files
from .program_summaries import is_script, of_handlers, of_program, of_routers, of_top_level
from .purposes import bases_of, described, of_members
from .used_names import of_used_names
from .wording import (
    at_line,
    description_of,
    first_few,
    listed,
    listed_first,
    listed_with_others,
    named,
    own_name,
    shown_name,
    to_place,
    with_file,
)
from .work import effects_in, is_error

#: It opens the sentence that names a file's users.
SERVES = "It is used by "
_NAMED, _LONG_VALUE = 3, 5
#: A package that more library files import says nothing of any one.
_RARE_PACKAGE = 3
#: A file that drives more files than this is a registry.
_REGISTRY = 20
#: They only stand in for parts of the standard library, or are as good as the language.
_BACKPORTS = (
    "tomli",
    "typing_extensions",
    "importlib_metadata",
    "importlib_resources",
    "exceptiongroup",
    "six",
    "react",
)
_IS_A_MODULE = re.compile(r"^(?:import|export) ", re.MULTILINE).search
_DEFINITIONS_AN_EFFECT = 6
#: Bases that only tell the language how to treat a class.
_SAYS_NOTHING = re.compile(r"(?:\w+\.)?(?:object|ABC|Generic|Protocol|Exception)\b|.*[<:=]").match


def code_summary(index: Index, path: str) -> list[Part]:
    """From its commands and routes, its main definitions or its top level. It may be nothing."""
    main = main_symbols(index, path)
    if about := of_handlers(index, path) or of_routers(index, path, main):
        return about
    default = index.calls.symbols(path).get("default")
    is_alone = default and not any(index.views.user_count(Target(path, each.name)) for each in main)
    if default and is_alone and default.kind in FUNCTION_KINDS:
        main = [default]
    if about := of_program(index, path, main):
        return about
    if not main or is_script(index, path, main):
        # A script's variables are not what it is for.
        code = [each for each in main if each.kind not in VALUE_KINDS]
        return of_top_level(index, path) or _of_definitions(
            index, path, code if index.facts[path].imports else main
        )
    return _of_definitions(index, path, main)


def _of_definitions(index: Index, path: str, main: list[Symbol]) -> list[Part]:
    if not main:
        return []
    own = [each for each in main if not _adds_to_another(index, path, each)]
    if not own:
        return [
            "Adds to ",
            *listed_first([named(Target(path, each.name), each.name) for each in main], _NAMED),
            ", declared elsewhere.",
        ]
    main = own
    facts, first = index.facts[path], main[0]
    verb = "Declares " if any(symbol.declaration for symbol in first_few(main)) else "Defines "
    names: list[Part] = [definition_link(path, symbol) for symbol in first_few(main)]
    # Another public definition may be the one that a reader has come for.
    has_peers = any(not each.private and each.kind in CODE_KINDS and not is_error(each) for each in main[1:])
    has_lead = has_one_lead(index, path)
    if not facts.gap and (len(main) == 1 or (has_lead and not has_peers)):
        about: Sequence[Part] = (
            description_of(first) or described(index, path, first) or _of_little(index, path, [first], "It")
        )
        if about and shown_name(Target(path, first.name)) != first.name:
            return ["Exports one ", named(Target(path, first.name), first.label or first.kind), ". ", *about]
        if shown_name(Target(path, first.name)) != first.name and len(main) == 1:
            return of_top_level(index, path)
        if about:
            verb = f"Mainly {verb.lower()}" if len(main) > 1 else verb
            return [verb, names[0], *_kinship(index, path, [first]), ". ", *about]
    if has_peers and has_lead:
        names = _lead_and_peers(index, path, main)
    # A long value counts, though no other file uses it.
    long = [each for each in outermost(facts) if each.end_line - each.line >= _LONG_VALUE]
    total = len({each.name for each in (*main, *long)})
    opening = [verb, *listed_with_others(names, total, Place(PlaceKind.FILE, path, "analysis"))]
    if facts.gap:
        opening = ["Its definitions include ", *listed(names)]
    elif len(main) == total and not (has_peers and has_lead):
        opening += _kinship(index, path, main)
    about = _of_lead(index, path, first) if has_lead else ()
    about = about or _of_collection(index, path, main) or _of_users(index, path, main)
    return [*opening, ". ", *about] if about else [*opening, "."]


def _lead_and_peers(index: Index, path: str, main: Sequence[Symbol]) -> list[Part]:
    """The leading definition with its base, and the public ones beside it."""
    lead, kinship = definition_link(path, main[0]), _kinship(index, path, main[:1])
    first = Node(Tag.SPAN, (lead, " (a kind of ", *kinship[1:], ")")) if kinship else lead
    peers = [each for each in main[1:] if not each.private][: _NAMED - 1]
    return [first, *(definition_link(path, each) for each in peers)]


def _of_lead(index: Index, path: str, lead: Symbol) -> Sequence[Part]:
    about = description_of(lead)
    if about and not plain(about).startswith(f"{lead.short_name} "):
        return [Node(Tag.CODE, (lead.short_name,)), ": ", *about]
    return about or described(index, path, lead, by_name=True)


def _kinship(index: Index, path: str, symbols: Sequence[Symbol]) -> list[Part]:
    """The base that all of these share, if it is not one of them."""
    first, *others = (bases_of(index, path, symbol) for symbol in symbols)
    shared = [base for base in first if all(base in each for each in others)]
    # A struct of Go only borrows from what it embeds.
    if symbols[0].label == "struct" and index.language(path).imports_implicitly:
        shared = [
            base
            for base in shared
            if _is_interface(index, base) and own_name(base.symbol) not in map(own_name, symbols[0].bases)
        ]
    kind = ", kinds of " if others else ", a kind of "
    if shared:
        is_namesake = any(each.short_name == own_name(shared[0].symbol) for each in symbols)
        return [kind, named(shared[0], with_file(shared[0]) if is_namesake else own_name(shared[0].symbol))]
    written = [base for base in symbols[0].bases if all(base in each.bases for each in symbols)]
    # A trait of Rust's library, such as `Display`, is no kind of thing.
    is_class = symbols[0].label in ("", "class")
    outside = [base for base in written if is_class and not first and not _SAYS_NOTHING(base)]
    # In `(str, Enum)`, the first only gives the values their type.
    outside = [base for base in outside if base not in ("str", "int")] or outside
    return [kind, Node(Tag.CODE, (outside[0],))] if outside else []


def _adds_to_another(index: Index, path: str, symbol: Symbol) -> bool:
    """A file of types may add to the global ones, or if it is a module to those of another package."""
    if not path.endswith(".d.ts"):
        return False
    is_in_a_module = symbol.name[0] in "\"'" and _IS_A_MODULE(index.facts[path].text)
    return bool(is_in_a_module) or symbol.name.startswith(("global.", "NodeJS."))


def _is_interface(index: Index, target: Target) -> bool:
    symbol = index.calls.definition(target)
    return bool(symbol and symbol.label == "interface" and not symbol.private)


def _of_collection(index: Index, path: str, main: Sequence[Symbol]) -> Sequence[Part]:
    """For a file that no one definition speaks for."""
    if all(map(is_error, main)):
        return _of_raisers(index, path, main)
    # One call among dozens of definitions is not what they are for.
    acting = {each.owner for each in effects_in(index, path) if each.kind is not EffectKind.DELETE}
    if acting and len(acting) * _DEFINITIONS_AN_EFFECT >= len(main):
        return of_file_effects(index, path)
    for symbol in (each for each in first_few(main) if not each.short_name.startswith("operator")):
        about = description_of(symbol)
        if plain(about).startswith(f"{symbol.short_name} ") and index.facts[path].language == "go":
            return about
        # A value's other comments are mostly on why it has that value.
        if about and (symbol.kind not in VALUE_KINDS or symbol is main[0]):
            return [Node(Tag.CODE, (symbol.short_name,)), ": ", *about]
    return described(index, path, main[0], by_name=True) or _of_little(index, path, main, "Its code")


def _of_little(index: Index, path: str, symbols: Sequence[Symbol], doer: str) -> list[Part]:
    """For code that has no main steps and no effects."""
    members = of_members(index, path, symbols[0]) if len(symbols) == 1 else []
    return members or _of_libraries(index, path) or of_used_names(index, path, symbols, doer)


def _of_users(index: Index, path: str, main: Sequence[Symbol]) -> list[Part]:
    """The definitions of other files that it serves, where they are few."""
    users: dict[Target, int] = {}
    own = {each.name for each in main if each.kind in VALUE_KINDS}
    for use in chain.from_iterable(index.views.uses(path).get(each.name, ()) for each in main):
        if not use.test and use.path != path and index.kinds[use.path] is not FileKind.DOCS:
            for site in use.sites:
                # A namesake of another file is mostly the variable that it is imported into.
                if site.owner and site.role not in NOT_RUN and site.owner not in own:
                    users.setdefault(Target(use.path, site.owner), site.line)
    # What a registry of many files uses is true of all those files.
    if not 0 < len(users) <= _NAMED or any(len(driven_files(index, each.path)) > _REGISTRY for each in users):
        return []
    names = {*(user.symbol for user in users), *(each.name for each in main)}
    label = with_file if len(names) < len(users) + len(main) else shown_name
    links = [at_line(user.path, line, label(user)) for user, line in users.items()]
    return [SERVES, *listed(links), "."]


def _of_raisers(index: Index, path: str, errors: Sequence[Symbol]) -> list[Part]:
    uses = (use for error in errors for use in index.views.uses(path).get(error.name, ()))
    makers = Counter(
        use.path
        for use in uses
        if not use.test
        and use.path != path
        and any(site.role in (Role.CALL, Role.CONSTRUCT) for site in use.sites)
    )
    files = [to_place(each) for each, _ in makers.most_common(2)]
    if not files:
        return []
    return [
        "They arise in " if errors[1:] else "It arises in ",
        *listed([*files, "elsewhere"] if len(makers) > len(files) else files),
        ".",
    ]


def _of_libraries(index: Index, path: str) -> list[Part]:
    """The third-party packages that few other files import."""
    rare = [each for each in _packages(index, path) if _package_counts(index).get(each, 0) <= _RARE_PACKAGE]
    lines = dict(reversed(_package_imports(index, path)))
    links = [at_line(path, lines[name], name) for name in rare]
    return ["The file's imports include ", *listed(links[:_NAMED]), "."] if links else []


def _package_imports(index: Index, path: str) -> list[tuple[str, int]]:
    return [
        (index.language(path).package_of(found.name), found.written.line)
        for found in index.links[path].dependencies
        if found.origin is Origin.THIRD_PARTY and not found.written.marks and found.name not in _BACKPORTS
    ]


@LINKS_PASS.includes
@stored
def _packages(index: Index, path: str) -> list[str]:
    return list(dict(_package_imports(index, path)))


@stored_by_key
def _package_counts(index: Index) -> dict[str, int]:
    return dict(Counter(chain.from_iterable(for_each(_packages, index, index.imports.scores).values())))
