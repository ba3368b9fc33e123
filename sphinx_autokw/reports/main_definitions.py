"""Which of a file's definitions do its work."""

import re
from functools import partial

from msgspec.structs import replace

from ..index.index import Index, top_level
from ..model.facts import Facts, Symbol
from ..model.kinds import FUNCTION_KINDS, VALUE_KINDS, FileKind, SymbolKind
from ..model.links import Target
from ..model.markup import Node
from ..store.results import stored
from .testing import subject
from .wording import is_boilerplate, named
from .work import code_lines, is_error, run_in_file, work_in, work_sizes

#: The kinds that a file is known for, and those that follow them.
_LEADING = (SymbolKind.CLASS, SymbolKind.FUNCTION, SymbolKind.METHOD, SymbolKind.ENUM, SymbolKind.TARGET)
_VALUES = (SymbolKind.TYPE, SymbolKind.CONSTANT, SymbolKind.VARIABLE, SymbolKind.MACRO)
_MOST_MEMBERS = 5
_MANY, _MOST_PEERS = 8, 3
_LEAST_SHARE = 0.25
_LEADING_SHARE = 0.62


@stored
def main_symbols(index: Index, path: str) -> list[Symbol]:
    """What a file mainly defines: public before private, errors last, then by size and by use."""
    facts = index.facts[path]
    owners = {symbol.parent for symbol in facts.symbols if symbol.kind is SymbolKind.METHOD}
    sizes = sizes_of(index, path)
    candidates = [replace(each, private=True) if each.unexported else each for each in outermost(facts)]
    # A test's code may patch what is not its own, as `Date.now = …` does.
    if index.kinds[path] is FileKind.TEST:
        candidates = [each for each in candidates if "." not in each.name]
    candidates.sort(key=partial(_weight, index, path, sizes, owners), reverse=True)
    leading = [each for each in candidates if each.kind in _LEADING or each.name in owners]
    values = [each for each in candidates if each.kind in _VALUES and each.name not in owners]
    # Where all its functions are private, they serve a large or an exported value, such as a plugin.
    if leading and all(each.private for each in leading):
        least = 2 * max(sizes[each.name] for each in leading)
        is_for_export = all(each.unexported for each in leading)
        large = [
            each
            for each in values
            if sizes[each.name] > least or (is_for_export and each.kind in VALUE_KINDS and not each.private)
        ]
        leading, values = large + leading, [each for each in values if each not in large]
    if leading:
        return leading + [each for each in values if _is_offered(index, path, each)]
    return values


def has_one_lead(index: Index, path: str) -> bool:
    """Whether the first of a file's main definitions is most of it, or is a function that runs most of it."""
    main, sizes = main_symbols(index, path), sizes_of(index, path)
    if len(main) <= 1 or all(map(is_error, main)):
        return len(main) == 1
    if (
        index.kinds[path] is FileKind.TEST
        and sum(index.views.use_count(Target(path, each.name)) > 1 for each in main) > 1
    ):
        return False
    users = [index.views.user_count(Target(path, each.name)) for each in main]
    if (
        main[0].kind is SymbolKind.CLASS
        and not users[0]
        and any(
            count and each.kind is SymbolKind.CLASS and not is_error(each)
            for each, count in zip(main, users, strict=True)
        )
    ):
        return False
    # No function speaks for a file that offers many, or whose users mostly want another.
    if main[0].kind in FUNCTION_KINDS and (
        sum(not each.private for each in main) > _MANY or 2 * users[0] <= max(users) > 1
    ):
        return False
    own = {main[0].name, *run_in_file(work_in(index, path), path, main[0].name)}
    peers = [
        each for each in main if each.name not in own and not each.private and each.kind in FUNCTION_KINDS
    ]
    if main[0].kind in FUNCTION_KINDS and len(peers) > _MOST_PEERS:
        return False
    offered = [each for each in main if each.name in own or not each.private or main[0].private]
    share = sum(sizes[each.name] for each in offered if each.name in own) / sum(
        sizes[each.name] for each in offered
    )
    # A small public helper does not speak for a file of private code.
    is_slight = _LEAST_SHARE * sum(sizes[each.name] for each in main) > sum(
        sizes[each.name] for each in main if each.name in own
    )
    return share > _LEADING_SHARE and not is_slight


def outermost(facts: Facts) -> list[Symbol]:
    """Its top level, and its methods of classes from elsewhere. Overloads and specializations count once."""
    own = {symbol.name for symbol in facts.symbols if symbol.kind is not SymbolKind.NAMESPACE}
    methods = [each for each in facts.symbols if each.kind is SymbolKind.METHOD and each.parent not in own]
    # A conversion that a file adds to a type from elsewhere only serves its own types.
    methods = [each for each in methods if not each.name.endswith(("::from", "::try_from"))]
    by_label: dict[str, Symbol] = {}
    for symbol in (*top_level(facts), *methods):
        if not symbol.name.startswith("__") and not symbol.test_only and symbol.name != "default":
            by_label.setdefault(label_of(symbol), symbol)
    return list(by_label.values())


def sizes_of(index: Index, path: str) -> dict[str, int]:
    """By definition: its lines, with those of its methods that stand apart from it, as in Go and Rust."""
    symbols = index.calls.symbols(path)
    sizes = {name: code_lines(symbol) for name, symbol in symbols.items()}
    for method in symbols.values():
        owner = symbols.get(method.parent)
        if owner and method.kind is SymbolKind.METHOD and not owner.line <= method.line <= owner.end_line:
            sizes[owner.name] += code_lines(method)
    return sizes


def _weight(
    index: Index, path: str, sizes: dict[str, int], owners: set[str], symbol: Symbol
) -> tuple[bool, bool, int]:
    """`owners` are the definitions that have methods."""
    users = index.views.user_count(Target(path, symbol.name))
    size = sizes[symbol.name]
    if symbol.kind in FUNCTION_KINDS and not _is_a_variant(index, path, symbol):
        size = max(size, 4 * work_sizes(index, path).get(symbol.name, 0))
    weight = 3 * size.bit_length() + 2 * users.bit_length()
    # What tests share is there for them to call.
    if index.kinds[path] is FileKind.TEST:
        weight += 4 * index.views.use_count(Target(path, symbol.name)).bit_length()
    if symbol.kind is SymbolKind.CLASS:
        weight += 1
    if _letters(symbol.short_name) == _letters(subject(path)):
        weight += 3
    # An interface without methods, such as that of some options, is long for its comments.
    if symbol.declaration or (symbol.label == "interface" and symbol.name not in owners):
        weight -= 4
    # In some languages, the other files of a package use its private names.
    is_offered = not symbol.private or (users > 0 and not symbol.short_name.startswith("_"))
    return is_offered, not is_error(symbol), weight


def _is_a_variant(index: Index, path: str, function: Symbol) -> bool:
    """`load_or_404` only wraps `load`, whose work is not its own."""
    work = work_in(index, path).get(function.name)
    callees = (each for _, each in work.callees if each.path == path) if work and work.size <= 1 else ()
    return any(function.name.startswith(each.symbol) for each in callees)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _is_offered(index: Index, path: str, value: Symbol) -> bool:
    """Whether a value or an alias is there for other files, unlike a logger or a type variable."""
    if value.private or is_boilerplate(value):
        return False
    uses = index.views.uses(path).get(value.name, ())
    return bool(value.doc) or any(use.path != path for use in uses)


def label_of(symbol: Symbol) -> str:
    """A method of a class from elsewhere goes by that class's name too."""
    if symbol.name == "exports":
        return "module.exports"
    if symbol.kind is not SymbolKind.METHOD or not symbol.name.startswith(symbol.parent):
        return symbol.short_name
    return re.split(r"::|\.", symbol.parent.partition("<")[0])[-1] + symbol.name.removeprefix(symbol.parent)


def definition_link(path: str, symbol: Symbol) -> Node:
    """Under the name by which a summary calls it."""
    return named(Target(path, symbol.name), label_of(symbol))


def working_methods(index: Index, path: str) -> list[Symbol]:
    """The methods of its classes that do most. A public one counts with what it runs, a private one alone."""
    works, symbols = work_in(index, path), index.calls.symbols(path)
    sizes = {}
    for name, symbol in symbols.items():
        if (
            symbol.kind is not SymbolKind.METHOD
            or symbol.parent not in symbols
            or symbol.local
            or symbol.test_only
        ):
            continue
        if (
            works[name].is_accessor
            or symbol.short_name[:2] == "__"
            or index.language(path).is_constructor(symbol)
        ):
            continue
        if symbol.private:
            sizes[name] = works[name].size // 3
        else:
            is_used = index.views.user_count(Target(path, name)) > 0
            sizes[name] = work_sizes(index, path)[name] * (2 if is_used else 1)
    ranked = sorted(filter(sizes.__getitem__, sizes), key=lambda name: -sizes[name].bit_length())
    return [symbols[name] for name in ranked[:_MOST_MEMBERS]]
