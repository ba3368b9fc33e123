"""What a class or a function without a docstring does, told from the evidence of its code."""

import re
from collections.abc import Iterator, Sequence

from ..index.hops import Hop
from ..index.index import Index
from ..languages.effects import Effect, EffectKind
from ..model.facts import Symbol
from ..model.kinds import FUNCTION_KINDS, FileKind, Role, SymbolKind
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag
from .testing import subject
from .wording import description_of, listed, named
from .work import effects_in, work_in

_STEPS_NAMED = 3
_FIELDS_NAMED = 4
_TESTS_NAMED = 2
#: A method speaks for its class if this share of the class's code is its own or runs for it.
_LEADING_SHARE = 0.35
#: A test's name says something from this many words of its own.
_TELLING_WORDS = 3
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")

Sentence = list[Part]


def evidence(index: Index, path: str, symbol: Symbol) -> Iterator[Sentence]:
    """Sentences on a definition, the most telling first. "It" is the definition."""
    main = symbol if symbol.kind in FUNCTION_KINDS else main_method(index, path, symbol)
    sentences = (
        _of_main_function(index, path, main, is_method=main is not symbol) if main else [],
        of_effects(path, effects_within(index, path, symbol)),
    )
    if any(sentences):
        yield from filter(None, sentences)
    elif sentence := _of_fields(index, path, symbol) or _of_test_names(index, path, symbol):
        yield sentence


def members_of(index: Index, path: str, owner: Symbol) -> list[Symbol]:
    """What stands directly in a class, or is declared apart from it as its method."""
    return [each for each in index.calls.symbols(path).values() if each.parent == owner.name]


def work_size(index: Index, path: str, function: str) -> int:
    """The size of a function, with all that it runs in its own file."""
    works = work_in(index, path)
    return sum(works[name].size for name in _run_in_file(index, path, function))


def _run_in_file(index: Index, path: str, function: str) -> list[str]:
    works = work_in(index, path)
    names = [function] if function in works else []
    for name in names:
        own = [target.symbol for _, target in works[name].callees if target.path == path]
        names += [each for each in own if each in works and each not in names]
    return names


def main_method(index: Index, path: str, owner: Symbol) -> Symbol | None:
    """The method through which most of a class's code runs, if there is one."""
    works, links = work_in(index, path), index.links[path]
    methods = [each for each in members_of(index, path, owner) if each.name in works]
    is_constructor = index.language(path).is_constructor
    methods = [each for each in methods if not is_constructor(each)]
    offered = [
        each
        for each in methods
        if not works[each.name].is_accessor and (not each.private or each.name in links.overrides)
    ]
    sizes = {each.name: work_size(index, path, each.name) for each in offered}
    best = max(offered, key=lambda each: sizes[each.name], default=None)
    total = sum(works[each.name].size for each in methods)
    if best and (len(offered) == 1 or sizes[best.name] >= max(1, _LEADING_SHARE * total)):
        return best
    return None


def _of_main_function(index: Index, path: str, function: Symbol, is_method: bool) -> Sentence:
    name = named(Target(path, function.name), function.short_name)
    if is_method and (about := description_of(function)):
        return [name, ": ", *about]
    steps = _main_steps(index, path, function.name)
    if not steps:
        return []
    return [*(("Its ", name) if is_method else ("It",)), " leads to ", *listed(steps), "."]


def _main_steps(index: Index, path: str, function: str) -> list[Part]:
    """The largest functions of other files that it runs, or else of its own, in the order of the code."""
    sizes: dict[Target, int] = {}
    seen = {function}

    def visit(name: str) -> None:
        for hop, target in work_in(index, path)[name].callees:
            work = work_in(index, target.path).get(target.symbol)
            if not work or hop is Hop.HAS_METHOD or (target.path == path and target.symbol in seen):
                continue
            symbol = index.calls.definition(target)
            is_constructor = symbol and index.language(target.path).is_constructor(symbol)
            if not (work.is_accessor or work.is_common or is_constructor or (symbol and symbol.local)):
                # A short method that others override stands for their work.
                sizes.setdefault(target, work_size(index, target.path, target.symbol) + len(work.overrides[:2]))
            if target.path == path:
                seen.add(target.symbol)
                visit(target.symbol)

    if function in work_in(index, path):
        visit(function)
    steps = [target for target, size in sizes.items() if size and target.path != path]
    if len(steps) < 2:
        steps = [target for target, size in sizes.items() if size]
    largest = sorted(steps, key=lambda target: -sizes[target].bit_length())[:_STEPS_NAMED]
    return [named(target, _step_name(target, path)) for target in steps if target in largest]


def _step_name(target: Target, here: str) -> str:
    """With its class, unless it stands in the same file."""
    parts = re.split(r"(\.|::)", target.symbol)
    return "".join(parts[-1 if target.path == here else -3 :])


def effects_within(index: Index, path: str, symbol: Symbol) -> list[Effect]:
    """Those of a function or of a class's methods, and of all that these run in their file."""
    effects = effects_in(index, path)
    if not effects:
        return []
    functions = [each.name for each in (symbol, *members_of(index, path, symbol))]
    running = {name for function in functions for name in _run_in_file(index, path, function)}
    return [effect for effect in effects if effect.owner in running]


def of_effects(path: str, effects: Sequence[Effect], doer: str = "It") -> Sentence:
    """Each kind of effect, with a link to the first call that has it."""
    phrases: list[Part] = []
    for kind in EffectKind:
        if effect := next((each for each in effects if each.kind is kind), None):
            phrases.append(effect_link(path, effect))
    return [f"{doer} ", *listed(phrases), "."] if phrases else []


def effect_link(path: str, effect: Effect) -> Node:
    """Says what a call does, and leads to its line."""
    words: tuple[Part, ...] = (str(effect.kind),)
    if effect.kind is EffectKind.NETWORK and "." in effect.call:
        words += " through ", Node(Tag.CODE, (effect.call.partition(".")[0],))
    return Node(Tag.LINK, words, place=Place(PlaceKind.FILE, path, f"L{effect.line}"))


def _of_fields(index: Index, path: str, owner: Symbol) -> Sentence:
    """For a class that is mostly data."""
    if owner.kind is not SymbolKind.CLASS:
        return []
    members = members_of(index, path, owner)
    fields = [each for each in members if each.kind is SymbolKind.VARIABLE and each.short_name[:2] != "__"]
    works = work_in(index, path)
    if not fields or any(works[each.name].size > 2 for each in members if each.name in works):
        return []
    shown: list[Part] = [named(Target(path, each.name), each.short_name) for each in fields[:_FIELDS_NAMED]]
    if len(fields) > len(shown):
        shown.append(f"{len(fields) - len(shown)} more")
    return ["It holds ", *listed(shown), "."]


def _of_test_names(index: Index, path: str, symbol: Symbol) -> Sentence:
    """Only from a file of tests that is named after this one, since others use it in passing."""
    said: dict[str, Target] = {}
    for use in index.views.uses(path).get(symbol.name, ()):
        if index.kinds[use.path] is FileKind.TEST and subject(use.path) == subject(path):
            tests = index.links[use.path].tests
            for site in use.sites:
                words = [word.lower() for word in _WORD.findall(re.split(r"\.|::", site.owner)[-1])]
                words = words[1:] if words[:1] == ["test"] else words
                if site.owner in tests and site.role is not Role.ANNOTATE and len(words) >= _TELLING_WORDS:
                    said.setdefault(" ".join(words), Target(use.path, site.owner))
    quoted: list[Part] = [
        Node(Tag.LINK, (f"“{words}”",), place=named(test, "").place)
        for words, test in list(said.items())[:_TESTS_NAMED]
    ]
    return ["Its tests include ", *listed(quoted), "."] if quoted else []
