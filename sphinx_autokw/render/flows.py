"""A flow as a small diagram and a list of its steps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence

from ..index.hops import Hop
from ..model.links import Target
from ..model.markup import Look, Node, Part, Tag
from ..reports.actions import effect_phrases
from ..reports.call_paths import PathStep
from ..reports.conditions import When
from ..reports.flows import Flow, FlowStep
from ..reports.wording import counted, own_name, shown_name, with_file
from .diagrams import call_tree
from .parts import code, folded, joined, muted, node, paragraph, to_definition, to_file, to_line

#: A diagram of fewer boxes would only repeat the list.
_FEWEST_BOXES, _MOST_BOXES = 3, 12
#: How a step is reached, where that is not by a plain call.
_HOW = {
    Hop.REFERS_TO: "taken as a value",
    Hop.DEFINES: "defined there",
    Hop.OVERRIDDEN_BY: "one of the overrides, run only on objects of its class",
    Hop.MAY_DISPATCH_TO: "may be chosen at run time",
    Hop.HAS_METHOD: "a guess: its base's library calls it",
    Hop.MAY_CALL: "may be called",
}
BY_BUILD = "or another build's"
CAVEAT = paragraph(
    "In the order of the code. An arrow leads to the line of the call. "
    "These are the steps that can run, each shown once: a run need not take them all, "
    "and only one condition around a call is shown. Helpers are folded, "
    "and a call on a value of unknown type is not seen.",
    style="muted",
)


def flow_blocks(flow: Flow, is_folded: bool = False) -> list[Node]:
    """The diagram has the steps that enter another file. The list has all, and may be folded."""
    children = _children(flow.steps)
    listing = node(Tag.UL, _item(flow.steps, children, _shared_names(flow.steps), 0), style="flow")
    boxes, arrows = _crossings(flow.steps, children)
    if len(boxes) < _FEWEST_BOXES:
        return [listing, CAVEAT] if is_folded else [listing]
    if is_folded:
        listing = folded(f"All {counted(len(flow.steps), 'main step')}", listing, CAVEAT)
    return [call_tree(boxes, arrows), listing]


def path_blocks(steps: Sequence[PathStep]) -> list[Node]:
    """A chain from one definition to another, each with its file and how it follows from the one before."""
    rows = []
    for step in steps:
        row: list[Part] = [to_file(step.path)]
        if step.name:
            row = [to_definition(Target(step.path, step.name)), muted(" in ", to_file(step.path))]
        if step.site:
            row.append(muted(", ", to_line(step.site.path, step.site.line, step.reason)))
        rows.append(node(Tag.LI, *row))
    return [node(Tag.OL, *rows)]


def _children(steps: Sequence[FlowStep]) -> list[list[int]]:
    """By position: the positions of the steps that each runs."""
    children: list[list[int]] = [[] for _ in steps]
    way: list[int] = []
    for position, step in enumerate(steps):
        del way[step.depth :]
        if way:
            children[way[-1]].append(position)
        way.append(position)
    return children


def _crossings(
    steps: Sequence[FlowStep], children: list[list[int]]
) -> tuple[list[Target], list[tuple[int, int]]]:
    """The steps that enter a file, and for each the box that leads to it. The smallest branches go first."""
    above: dict[int, int] = {}
    box_of = {0: 0}
    for position, step in enumerate(steps):
        for child in children[position]:
            is_crossing = steps[child].target.path != step.target.path
            box_of[child] = child if is_crossing else box_of[position]
            if is_crossing:
                above[child] = box_of[position]
    # A file has a second box only where that leads on to a file that has none yet.
    first = {steps[at].target.path: at for at in sorted(box_of, reverse=True)}
    for at in sorted(above, reverse=True):
        if first[steps[at].target.path] != at and at not in above.values():
            del above[at]
    while len(above) >= _MOST_BOXES:
        leaves = above.keys() - above.values()
        del above[min(leaves, key=lambda at: (bool(steps[at].effects), len(children[at]), -at))]
    kept = [0, *sorted(above)]
    return [steps[at].target for at in kept], [
        (kept.index(upper), kept.index(at)) for at, upper in above.items()
    ]


def _item(
    steps: Sequence[FlowStep],
    children: list[list[int]],
    shared: Container[str],
    position: int,
    caller: str = "",
) -> Node:
    """Steps that only hand on to one other share a row with it."""
    step = steps[position]
    row = _name(step, caller, shared if position else ())
    while position and len(children[position]) == 1 and not (step.summary or step.effects or step.helpers):
        position = children[position][0]
        row += " ", *_name(steps[position], step.target.symbol, shared)
        step = steps[position]
    if step.summary:
        row += " ", *step.summary
    if step.effects:
        effects = effect_phrases((step.target.path, effect) for effect in step.effects)
        row += " ", node(Tag.SPAN, *effects, style=Look.MARK)
    row += _helpers(step, shared)
    if children[position]:
        row.append(
            node(
                Tag.UL, *(_item(steps, children, shared, at, step.target.symbol) for at in children[position])
            )
        )
    return node(Tag.LI, *row)


def _name(step: FlowStep, caller: str, shared: Container[str]) -> list[Part]:
    """Without its class, where that is its caller's. The arrow before it leads to the line of the call."""
    target, own = step.target, own_name(step.target.symbol)
    if not target.symbol:
        return [to_file(target.path)]
    is_same = caller and caller.removesuffix(own_name(caller)) == target.symbol.removesuffix(own)
    is_same = is_same and not own.startswith("__")
    label = with_file(target) if target.symbol in shared else own if is_same else target.symbol
    label = shown_name(target) if label == target.symbol else label
    parts: list[Part] = [to_definition(target, code(label), overload=step.overload)]
    if remarks := _remarks(step):
        parts.append(muted(" (", *remarks, ")"))
    if step.site:
        return [to_line(step.site.path, step.site.line, "→", style="arrow"), " ", *parts]
    return ["→ ", *parts] if caller else parts


def _remarks(step: FlowStep) -> list[Part]:
    """How and when a step is taken, where it is not simply called."""
    remarks: list[Part] = [", ", _HOW[step.hop]] if step.hop in _HOW else []
    if step.is_overridden:
        remarks += ", ", "or an override of it"
    if step.has_alternatives:
        remarks += ", ", BY_BUILD
    if step.has_variants:
        remarks += ", ", "one of several of this name, whose calls are shown together"
    if step.condition:
        remarks += ", ", step.condition.when.before(step.condition.test)
        remarks += (" ", code(step.condition.test)) if step.condition.test else ()
        remarks += [", among other conditions"] * step.condition.is_partial
        if step.is_shared and step.condition.when is not When.SOMETIMES:
            remarks.append("; other steps call it too")
    return remarks[1:]


def _shared_names(steps: Sequence[FlowStep]) -> set[str]:
    """Those that several of a flow's steps and helpers have."""
    targets = {each for step in steps for each in (step.target, *step.helpers)}
    return {name for name, count in Counter(each.symbol for each in targets).items() if count > 1}


def _helpers(step: FlowStep, shared: Container[str]) -> list[Part]:
    names: list[Part] = [
        to_definition(each, code(with_file(each) if each.symbol in shared else shown_name(each)), overload=at)
        for each, at in zip(step.helpers, step.helper_overloads, strict=True)
    ]
    if not names:
        return []
    if step.helpers_left_out:
        names.append("and more")
    return [" ", node(Tag.SPAN, Node(Tag.MORE, ("also ", *joined(names)), "other calls"), style="helpers")]
