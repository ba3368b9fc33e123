"""What `autokw:changes` shows: the changes to the public interface, for a changelog."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..model.links import Target
from ..model.markup import Node, Part, Tag
from ..queries.compare.api import ApiChange, ApiChangeKind
from .parts import code, muted, node, paragraph, to_definition


def api_change_blocks(changes: Sequence[ApiChange], is_in_map: Callable[[Target], bool]) -> list[Node]:
    """A name leads to its definition if today's tree still has that."""
    blocks: list[Node] = []
    for kind in reversed(ApiChangeKind):
        rows = [node(Tag.LI, *api_change_parts(each, is_in_map)) for each in changes if each.kind is kind]
        if rows:
            blocks += node(Tag.RUBRIC, kind.capitalize()), node(Tag.UL, *rows)
    return blocks or [paragraph("The public interface did not change.")]


def api_change_parts(change: ApiChange, is_in_map: Callable[[Target], bool]) -> list[Part]:
    name: Part = code(change.name + change.new_signature)
    if change.kind is not ApiChangeKind.REMOVED and is_in_map(change.target):
        name = to_definition(change.target, name)
    parts = [name]
    if change.kind is ApiChangeKind.CHANGED:
        if change.old_signature and change.old_signature != change.new_signature:
            parts += ", was ", code(change.old_signature)
        if change.breaks:
            parts += ". ", node(Tag.STRONG, "Breaking:"), " ", *with_code("; ".join(change.breaks)), "."
    if change.doubt:
        parts += " ", muted("(", *with_code(change.doubt), ")")
    return parts


def with_code(sentence: str) -> list[Part]:
    """One of our sentences, whose names stand in backquotes."""
    return [code(piece) if position % 2 else piece for position, piece in enumerate(sentence.split("`"))]
