"""Sentences on what code does: its main steps, its effects, and the commands or routes that it handles."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from ..index.hops import Hop
from ..index.index import Index
from ..index.wiring.addresses import UNKNOWN
from ..languages.effects import Effect, EffectKind
from ..model.links import Location, Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag, plain
from ..paths import name_of
from .starts import Start, StartKind
from .steps import overload_called
from .wording import as_sentence, counted, listed, named, own_name, told_apart, with_file, with_owner
from .work import effects_in, size_behind, work_in

_NAMED = 3
_IS_A_VERB = re.compile(
    r"add|find|get|set|run|create|update|remove|delete|load|save|init|start|main|cli"
).fullmatch
_METHODS = re.compile(r"^(?:[A-Z]+,? )*").findall
_MOST_FOLLOWED = 40
#: A step that counts this many times less than the first is a helper.
_LESSER_BY = 6
_ALWAYS_A_STEP = _SHORT = 3
_CONSTRUCTORS = ("__init__", "constructor", "::new")

Sentence = list[Part]


def of_starts(starts: Sequence[Start]) -> Sentence:
    """For the code that handles these commands or routes. Of both kinds, it names the commoner."""
    kinds = Counter(start.kind for start in starts if start.kind is not StartKind.PROGRAM)
    if not kinds:
        return []
    kind = kinds.most_common(1)[0][0]
    own = list({start.label: start for start in starts if start.kind is kind}.values())
    if kind is StartKind.ROUTE:
        own = _one_for_each_line(own)
    # A group only leads to its commands.
    own = [start for start in own if not any(each.label.startswith(f"{start.label} ") for each in own)]
    # That a file can be run by its own name says nothing.
    if all(not each.help and each.label in (name_of(each.declared.path), UNKNOWN) for each in own):
        return []
    verb = "Runs" if kind is StartKind.COMMAND else "Answers"
    links = [named(start.receiver or start.function, start.label) for start in own[:_NAMED]]
    if len(own) > _NAMED:
        return [f"{verb} at least {counted(len(own), kind)}, such as ", *listed(links), "."]
    about = as_sentence([own[0].help]) if len(own) == 1 else ()
    if not about:
        return [f"{verb} ", *listed(links), "."]
    if own[0].label == UNKNOWN:
        return ["Reads the arguments of a program: ", *about]
    if own[0].label == name_of(own[0].declared.path):
        return ["The program ", *links, ": ", *about]
    return [f"{verb} ", *links, ": " if plain(about)[0].islower() else ". ", *about]


def _one_for_each_line(routes: Sequence[Start]) -> list[Start]:
    """A line declares one route, however many methods its class has and however often it is mounted."""
    by_line: dict[Location, list[Start]] = defaultdict(list)
    for route in routes:
        by_line[route.declared].append(route)
    merged = []
    for same in by_line.values():
        heads = [_METHODS(each.label)[0].strip() for each in same]
        methods = ", ".join(dict.fromkeys(method for head in heads for method in head.split(", ") if method))
        address = same[0].label.removeprefix(heads[0]).strip()
        merged.append(replace(same[0], label=f"{methods} {address}".lstrip()))
    return merged


def of_steps(index: Index, path: str, functions: Sequence[str], doer: Part) -> Sentence:
    """The main steps of some functions of a file: those in other files, or else in its own."""
    scores: dict[Target, float] = {}
    seen, sure = set(functions), set()
    callers: dict[Target, Target] = {}

    def visit(name: str, is_sure: bool) -> None:
        work = work_in(index, path)[name]
        for hop, target in () if work.has_variants else work.callees:
            is_own = target.path == path
            # A function of another file that is only passed on is mostly registered for later.
            if hop in (Hop.HAS_METHOD, Hop.IMPLEMENTED_BY) or (
                target.symbol in seen if is_own else hop is Hop.REFERS_TO
            ):
                continue
            scores.setdefault(target, _score(index, target))
            callers.setdefault(target, Target(path, name))
            if is_sure and hop is not Hop.MAY_DISPATCH_TO:
                sure.add(target)
            if is_own and len(seen) < _MOST_FOLLOWED:
                seen.add(target.symbol)
                visit(target.symbol, target in sure)

    for function in functions:
        visit(function, is_sure=True)
    least = max(1, min(_ALWAYS_A_STEP, max(scores.values(), default=0) / _LESSER_BY))
    steps = [target for target, score in scores.items() if score >= least]
    # Within a file, the helpers of its steps would hide the steps themselves.
    direct = {target for each in functions for _, target in work_in(index, path)[each].callees}
    own = ([target for target in steps if target in direct], steps)
    # What a program's `main` calls itself is its outline, in whichever file that is.
    outline = own[0] if [*functions] == ["main"] and own[0][1:] else []
    steps = (
        outline
        or [target for target in steps if target.path != path]
        or next((each for each in own if each[1:]), [])
    )
    best = sorted(steps, key=lambda target: -int(scores[target]).bit_length())[:_NAMED]
    chosen = {each: overload_called(index, callers[each], each) for each in steps if each in best}
    links = _step_links(chosen, path, functions)
    # One step cannot stand for several functions, or for a function that does much else in other files.
    others = [target for target in scores if target.path != path and target not in steps]
    is_long = any(work_in(index, path)[each].size > _SHORT for each in functions)
    is_partial = len(links) == 1 and (
        len(functions) > 1 or is_long or any(_is_a_peer(index, each) for each in others)
    )
    verb = " leads to " if sure.issuperset(best) else " may lead to "
    # Steps of the same weight are as much its work as those that are named.
    lowest = min((int(scores[each]).bit_length() for each in best), default=0)
    has_peers = sum(int(scores[each]).bit_length() >= lowest for each in steps) > len(best)
    return (
        [doer, verb, *listed([*links, "others"] if has_peers else links), "."]
        if links and not is_partial
        else []
    )


def _is_a_peer(index: Index, function: Target) -> bool:
    work = work_in(index, function.path).get(function.symbol)
    return work is not None and not work.is_aside and not function.symbol.endswith(_CONSTRUCTORS)


def _score(index: Index, function: Target) -> float:
    """How much a step tells: more for its size, and less for its other users."""
    work, symbol = work_in(index, function.path).get(function.symbol), index.calls.definition(function)
    if not work or not symbol or work.is_aside or symbol.local:
        return 0
    if index.language(function.path).is_constructor(symbol) or symbol.short_name == "new":
        return 0
    return 1.5 * (1 + size_behind(index, function)) / (1 + index.views.user_count(function).bit_length())


def _step_links(steps: Mapping[Target, int | None], here: str, callers: Sequence[str]) -> list[Node]:
    """Each comes with its overload. Those that would read alike have their whole names."""
    names = [_step_name(each, here, callers) for each in steps]
    return [
        named(step, whole if names.count(name) > 1 else name, steps[step])
        for step, name, whole in zip(steps, names, told_apart([*steps]), strict=True)
    ]


def _step_name(target: Target, here: str, callers: Sequence[str]) -> str:
    """With its class, unless it stands in the same file. A caller's namesake has its file's name."""
    # A verb alone, such as `add`, says little without its file.
    if target.symbol in callers or (target.path != here and _IS_A_VERB(target.symbol)):
        return with_file(target)
    own = own_name(target.symbol)
    return own if target.path == here and own not in map(own_name, callers) else with_owner(target.symbol)


def of_file_effects(index: Index, *paths: str, doer: str = "Its code") -> Sentence:
    """What the code of some files does to the world."""
    effects = [(path, each) for path in paths for each in effects_in(index, path)]
    # Code that only deletes files is mostly tidying up after its real work.
    is_tidying = all(each.kind is EffectKind.DELETE for _, each in effects)
    return [] if is_tidying else of_effects(effects, doer)


def of_effects(effects: Iterable[tuple[str, Effect]], doer: Part) -> Sentence:
    """Each effect comes with its file."""
    phrases = effect_phrases(effects)
    return [doer, " ", *phrases, "."] if phrases else []


def effect_phrases(effects: Iterable[tuple[str, Effect]]) -> list[Part]:
    """Each kind of effect, with a link to the first call that has it."""
    effects = list(effects)
    first = {effect.kind: (path, effect) for path, effect in reversed(effects)}
    libraries = {each.call.partition(".")[0] for _, each in effects if each.kind is EffectKind.NETWORK}
    phrases: list[Part] = []
    for kind in (kind for kind in EffectKind if kind in first):
        path, effect = first[kind]
        words: tuple[Part, ...] = (str(kind),)
        if (
            kind is EffectKind.NETWORK
            and "." in effect.call
            and len(libraries) == 1
            and "net" not in libraries
        ):
            words += " through ", Node(Tag.CODE, (effect.call.partition(".")[0],))
        elif kind is EffectKind.WRITE and EffectKind.DELETE in first:
            words = (kind.removesuffix(" files"),)
        phrases.append(Node(Tag.LINK, words, place=Place(PlaceKind.FILE, path, f"L{effect.line}")))
    return listed(phrases)
