"""What a class or a function without a docstring does, told from the evidence of its code."""

import re
from collections import Counter
from collections.abc import Sequence

from ..index.hops import Hop
from ..index.index import Index
from ..languages.effects import Effect, EffectKind
from ..model.facts import Symbol
from ..model.kinds import CODE_KINDS, FUNCTION_KINDS, FileKind, Role, SymbolKind
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag
from .doc_sentences import doc_sentence
from .starts import Start, StartKind
from .testing import subject
from .wording import as_sentence, counted, description_of, listed, named, own_name
from .work import effects_in, run_in_file, work_in, work_sizes

_STEPS_NAMED = 3
_FIELDS_NAMED = 4
_TESTS_NAMED = 2
_MOST_FOLLOWED = 40
#: A method speaks for its class if it runs this many times as much code as the other public ones have.
_LEADS_BY = 2
#: A step that is this many times smaller than the largest is a helper.
_LESSER_BY = 8
#: Every class of its language may have these, so they say nothing of any one.
_IS_PLUMBING = re.compile(
    r"__(?!call__)\w+|operator\W.*|~.*|new|fmt|clone|default|drop|eq|hash|from|String|toString|hashCode|equals"
).fullmatch
#: A test's name says something from this many words of its own.
_TELLING_WORDS = 2
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")

Sentence = list[Part]


def described(index: Index, path: str, symbol: Symbol, doer: Part = "It") -> Sentence:
    """What is known of a definition, in at most two sentences that call it `doer`. It may be nothing."""
    if symbol.kind not in CODE_KINDS and not members_of(index, path, symbol):
        return []
    if from_docs := doc_sentence(index, symbol.name):
        return from_docs
    main = symbol if symbol.kind in FUNCTION_KINDS else main_method(index, path, symbol)
    steps = _of_main_function(index, path, main, None if main is not symbol else doer) if main else []
    effects = of_effects(
        path, effects_within(index, path, symbol), "It" if steps and main is symbol else doer
    )
    if steps and effects:
        return [*steps, " ", *effects]
    return (
        steps
        or effects
        or _of_fields(index, path, symbol, doer)
        or _of_methods(index, path, symbol, doer)
        or _of_test_names(index, path, symbol)
    )


def of_starts(starts: Sequence[Start]) -> Sentence:
    """For the code that handles these commands or routes. Of both kinds, it names the commoner."""
    kinds = Counter(start.kind for start in starts if start.kind is not StartKind.PROGRAM)
    if not kinds:
        return []
    kind = kinds.most_common(1)[0][0]
    own = list({start.label: start for start in starts if start.kind is kind}.values())
    verb = "Runs" if kind is StartKind.COMMAND else "Answers"
    links = [named(start.function, start.label) for start in own[:_STEPS_NAMED]]
    if len(own) > _STEPS_NAMED:
        return [f"{verb} {counted(len(own), kind)}, such as ", *listed(links), "."]
    about = as_sentence([own[0].help]) if len(own) == 1 else ()
    return [f"{verb} ", *listed(links), ".", *((" ", *about) if about else ())]


def bases_of(index: Index, path: str, symbol: Symbol, direct: bool = True) -> list[Target]:
    """The classes, interfaces and traits of the tree that a type builds on, the nearest first."""
    links, own = index.links[path], Target(path, symbol.name)
    inherited = links.bases.get(symbol.name, ()) if direct else links.ancestors.get(symbol.name, ())
    implemented = (interface for heir, interface in links.implementations if heir == own)
    return list(dict.fromkeys([*filter(None, inherited), *implemented]))


def members_of(index: Index, path: str, owner: Symbol) -> list[Symbol]:
    """What stands directly in a class, or is declared apart from it as its method."""
    return [each for each in index.calls.symbols(path).values() if each.parent == owner.name]


def _offered_methods(index: Index, path: str, owner: Symbol) -> list[Symbol]:
    """Those that other code can call or that a base calls, without constructors and operators."""
    is_constructor, overrides = index.language(path).is_constructor, index.links[path].overrides
    return [
        each
        for each in members_of(index, path, owner)
        if each.kind is SymbolKind.METHOD
        and (not each.private or each.name in overrides)
        and not (is_constructor(each) or each.test_only or _IS_PLUMBING(each.short_name))
    ]


def main_method(index: Index, path: str, owner: Symbol) -> Symbol | None:
    """The method through which most of a class's code runs, if there is one."""
    works, sizes = work_in(index, path), work_sizes(index, path)
    offered = [each for each in _offered_methods(index, path, owner) if not works[each.name].is_accessor]
    if len(offered) <= 1:
        return next(iter(offered), None)
    best = max(offered, key=lambda each: sizes[each.name])
    its_own = run_in_file(works, path, best.name)
    apart = sum(works[each.name].size for each in offered if each.name not in its_own)
    return best if sizes[best.name] > _LEADS_BY * apart and sizes[best.name] > 1 else None


def _of_main_function(index: Index, path: str, function: Symbol, doer: Part | None) -> Sentence:
    """Without a `doer`, it is the main method of the definition that is described."""
    name = named(Target(path, function.name), function.short_name)
    if not doer and (about := description_of(function)):
        return [name, ": ", *about]
    return of_steps(index, path, function.name, doer or name)


def of_steps(index: Index, path: str, function: str, doer: Part) -> Sentence:
    """The main steps of a function, or of a file's top level."""
    steps = _main_steps(index, path, function)
    return [doer, " leads to ", *listed(steps), "."] if steps else []


def _main_steps(index: Index, path: str, function: str) -> list[Part]:
    """The largest functions of other files that it runs, or else of its own, in the order of the code."""
    sizes: dict[Target, int] = {}
    seen = {function}

    def visit(name: str) -> None:
        for hop, target in work_in(index, path)[name].callees:
            if hop is Hop.HAS_METHOD or (target.path == path and target.symbol in seen):
                continue
            sizes.setdefault(target, _size_as_step(index, target))
            if target.path == path and len(seen) < _MOST_FOLLOWED:
                seen.add(target.symbol)
                visit(target.symbol)

    if function in work_in(index, path):
        visit(function)
    least = max(2, max(sizes.values(), default=0) // _LESSER_BY)
    steps = [target for target, size in sizes.items() if size >= least]
    steps = [target for target in steps if target.path != path] or (steps if len(steps) > 1 else [])
    largest = sorted(steps, key=lambda target: -sizes[target].bit_length())[:_STEPS_NAMED]
    return [named(target, _step_name(target, path)) for target in steps if target in largest]


def _size_as_step(index: Index, function: Target) -> int:
    """With what it calls, as a short function may be the door to much. It is 0 for what is no step."""
    work, symbol = work_in(index, function.path).get(function.symbol), index.calls.definition(function)
    if not work or not symbol or work.is_aside or symbol.local:
        return 0
    if index.language(function.path).is_constructor(symbol):
        return 0
    below = {function, *work.overrides[:1], *(each for _, each in work.callees if each.path != function.path)}
    return 1 + sum(work_sizes(index, each.path).get(each.symbol, 0) for each in sorted(below))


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
    running = {name for function in functions for name in run_in_file(work_in(index, path), path, function)}
    return [effect for effect in effects if effect.owner in running]


def of_effects(path: str, effects: Sequence[Effect], doer: Part) -> Sentence:
    """Each kind of effect, with a link to the first call that has it."""
    first = {effect.kind: effect for effect in reversed(effects)}
    phrases: list[Part] = [effect_link(path, first[kind]) for kind in EffectKind if kind in first]
    return [doer, " ", *listed(phrases), "."] if phrases else []


def effect_link(path: str, effect: Effect) -> Node:
    """Says what a call does, and leads to its line."""
    words: tuple[Part, ...] = (str(effect.kind),)
    if effect.kind is EffectKind.NETWORK and "." in effect.call:
        words += " through ", Node(Tag.CODE, (effect.call.partition(".")[0],))
    return Node(Tag.LINK, words, place=Place(PlaceKind.FILE, path, f"L{effect.line}"))


def _of_fields(index: Index, path: str, owner: Symbol, doer: Part) -> Sentence:
    """For a class that is mostly data."""
    if owner.kind is not SymbolKind.CLASS:
        return []
    members, works = members_of(index, path, owner), work_in(index, path)
    # The fields of a struct are private in many languages, but an underscore says that they are details.
    fields = [each for each in members if each.kind is SymbolKind.VARIABLE and each.short_name[0] != "_"]
    if len(fields) < 2 or any(works[each.name].size > 2 for each in members if each.name in works):
        return []
    shown: list[Part] = [named(Target(path, each.name), each.short_name) for each in fields[:_FIELDS_NAMED]]
    if len(fields) > len(shown):
        shown.append(f"{len(fields) - len(shown)} more")
    return [doer, " holds ", *listed(shown), "."]


def _of_methods(index: Index, path: str, owner: Symbol, doer: Part) -> Sentence:
    """What a class offers, where no one method leads."""
    works, methods = work_in(index, path), _offered_methods(index, path, owner)
    overriding = [each for each in methods if each.name in index.links[path].overrides]
    verb = " offers "
    if 2 * len(overriding) > len(methods):
        verb, methods = " has its own ", overriding
    elif len(methods) < 2:
        return []

    def weight(method: Symbol) -> tuple[bool, int]:
        users = index.views.user_count(Target(path, method.name))
        return works[method.name].is_accessor, -users.bit_length() - work_sizes(index, path)[
            method.name
        ].bit_length()

    shown: list[Part] = [
        named(Target(path, each.name), each.short_name) for each in sorted(methods, key=weight)
    ]
    if len(shown) > _FIELDS_NAMED:
        shown[_STEPS_NAMED:] = [f"{len(shown) - _STEPS_NAMED} more"]
    return [doer, verb, *listed(shown), "."]


def _of_test_names(index: Index, path: str, symbol: Symbol) -> Sentence:
    """Only from a file of tests that is named after this one, since others use it in passing."""
    said: dict[str, Target] = {}
    own = {word.lower() for word in _WORD.findall(symbol.name)}
    for use in index.views.uses(path).get(symbol.name, ()):
        if index.kinds[use.path] is FileKind.TEST and subject(use.path) == subject(path):
            tests = index.links[use.path].tests
            for site in use.sites:
                words = [word.lower() for word in _WORD.findall(own_name(site.owner))]
                words = words[1:] if words[:1] == ["test"] else words
                if (
                    site.owner in tests
                    and site.role is not Role.ANNOTATE
                    and len(set(words) - own) >= _TELLING_WORDS
                ):
                    said.setdefault(" ".join(words), Target(use.path, site.owner))
    quoted: list[Part] = [
        Node(Tag.LINK, (f"“{words}”",), place=named(test, "").place)
        for words, test in list(said.items())[:_TESTS_NAMED]
    ]
    return ["Tests check ", *listed(quoted), "."] if quoted else []
