"""Why a test is named, in words and links."""

from itertools import pairwise

from ..index.hops import CallStep, Hop
from ..index.ranking import Basis, RankedTest
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag
from .addresses import form_anchor
from .steps import RUNS
from .wording import shown_name

#: What a definition does to the next on a path.
_VERBS = {
    Hop.CONSTRUCTS: "constructs",
    Hop.CALLS: "calls",
    Hop.WRAPPED_BY: "is decorated with",
    Hop.REFERS_TO: "refers to",
    Hop.READS: "uses",
    Hop.NAMES: "names",
    Hop.INHERITS: "inherits from",
    Hop.DEFINES: "defines",
    Hop.STANDS_IN: "stands in",
    Hop.OVERRIDDEN_BY: "is overridden by",
    Hop.MAY_DISPATCH_TO: "may dispatch to",
    Hop.MAY_CALL_BACK: "may be handed and call",
    Hop.MAY_GO_THROUGH: "may go through",
    Hop.HAS_HOOK: "lets its outside base call",
    Hop.IMPLEMENTED_BY: "is implemented by",
    Hop.HAS_FIELD: "has",
    Hop.HAS_METHOD: "has",
    Hop.MAY_CALL: "may call",
}


def reason_of(ranked: RankedTest, *, names_goal: bool = True) -> tuple[Part, ...]:
    """What follows a test's name. Without `names_goal`, it stands in its goal's own entry."""
    goal: Part = "it"
    if names_goal:
        goal = _named(ranked.goal, overload=ranked.overload)
    elif len(ranked.steps) > 1:
        goal = Node(Tag.CODE, (ranked.goal.symbol,))
    parts: list[Part] = []
    if ranked.is_guess:
        parts.append("a guess: ")
    if ranked.basis is Basis.PATH:
        verb, *way = _path(ranked.test, ranked.steps, goal)
        if ranked.steps[0].hop in RUNS and (ranked.is_set_up or ranked.is_requested):
            verb = "is set up by " if ranked.is_set_up else "makes a request or gives a command for "
        return (*parts, verb, *way)
    if ranked.basis is Basis.HISTORY:
        return (*parts, "its file often changes with that of ", _named(ranked.goal))
    own = _named(Target(ranked.goal.path))
    if ranked.through:
        return (*parts, "its file uses ", _named(Target(ranked.through)), ", which loads ", own)
    if ranked.test.path == ranked.goal.path:
        return (*parts, "stands in the same file")
    return (*parts, "its file loads ", own)


def path_in_words(source: Target, steps: tuple[CallStep, ...]) -> list[Part]:
    """What follows the name of the `source` that takes these steps."""
    return _path(source, steps, _named(steps[-1].target))


def _path(source: Target, steps: tuple[CallStep, ...], goal: Part) -> list[Part]:
    """After the first step, a call is only an arrow."""
    parts: list[Part] = []
    before = None
    # A function in a function in a function is one step.
    inner = [step for step, after in pairwise(steps) if not step.hop is after.hop is Hop.DEFINES]
    names = [*(_named(step.target, seen_from=source) for step in inner), goal]
    for step, name in zip((*inner, steps[-1]), names, strict=True):
        if not parts:
            parts.append(f"{_VERBS[step.hop]} ")
        elif step.hop in (Hop.CALLS, Hop.CONSTRUCTS) and before is not Hop.STANDS_IN:
            parts.append(" → ")
        else:
            parts.append(f", which {_VERBS[step.hop]} ")
        parts.append(name)
        if source.symbol and step.target.symbol == source.symbol and name != "it":
            parts += " in ", _named(Target(step.target.path))
        source, before = step.target, step.hop
    return parts


def _named(target: Target, seen_from: Target | None = None, overload: int | None = None) -> Node:
    if not target.symbol:
        return Node(Tag.LINK, (target.path,), place=Place(PlaceKind.FILE, target.path))
    place = Place(PlaceKind.FILE, target.path, form_anchor("def", target.symbol, overload))
    name = shown_name(target)
    if seen_from and seen_from.path == target.path:
        name = name.removeprefix(f"{seen_from.symbol}.")
    return Node(Tag.LINK, (Node(Tag.CODE, (name,)),), place=place)
