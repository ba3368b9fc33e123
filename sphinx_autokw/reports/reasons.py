"""Why a test is named, in words and links."""

from ..index.hops import Hop, Step
from ..index.ranking import Basis, RankedTest
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag
from .addresses import anchor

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
    Hop.IMPLEMENTED_BY: "is implemented by",
    Hop.HAS_FIELD: "has",
    Hop.HAS_METHOD: "has",
    Hop.MAY_CALL: "may call",
}


def reason_of(ranked: RankedTest, *, names_goal: bool = True) -> tuple[Part, ...]:
    """What follows a test's name. Without `names_goal`, it stands in its goal's own entry."""
    goal: Part = "it"
    if names_goal:
        goal = _named(ranked.goal)
    elif len(ranked.steps) > 1:
        goal = Node(Tag.CODE, (ranked.goal.symbol,))
    parts: list[Part] = []
    if ranked.is_guess:
        parts.append("a guess: ")
    if ranked.basis is Basis.PATH:
        return (*parts, *_path(ranked.steps, goal))
    if ranked.basis is Basis.HISTORY:
        return (*parts, "its file often changes with that of ", _named(ranked.goal))
    parts.append("shares " + ", ".join(f"“{word}”" for word in ranked.words) + " with ")
    if ranked.caller:
        parts += _named(ranked.caller), ", which leads to "
    return (*parts, goal)


def path_in_words(steps: tuple[Step, ...]) -> list[Part]:
    """What follows the name of whatever takes these steps."""
    return _path(steps, _named(steps[-1].target))


def _path(steps: tuple[Step, ...], goal: Part) -> list[Part]:
    """After the first step, a call is only an arrow."""
    parts: list[Part] = []
    names = [*(_named(step.target) for step in steps[:-1]), goal]
    for step, name in zip(steps, names, strict=True):
        if not parts:
            parts.append(f"{_VERBS[step.hop]} ")
        elif step.hop in (Hop.CALLS, Hop.CONSTRUCTS):
            parts.append(" → ")
        else:
            parts.append(f", which {_VERBS[step.hop]} ")
        parts.append(name)
        # A body mostly has its declaration's name.
        if step.hop is Hop.IMPLEMENTED_BY and step.target.symbol:
            parts += " in ", _named(Target(step.target.path))
    return parts


def _named(target: Target) -> Node:
    if not target.symbol:
        return Node(Tag.LINK, (target.path,), place=Place(PlaceKind.FILE, target.path))
    place = Place(PlaceKind.FILE, target.path, anchor("def", target.symbol))
    return Node(Tag.LINK, (Node(Tag.CODE, (target.symbol,)),), place=place)
