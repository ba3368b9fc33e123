"""From all that the walk saw named or called, the references that may lead into the tree."""

from __future__ import annotations

from collections.abc import Iterator

from ....model.facts import Source
from ....model.kinds import Role, SymbolKind
from ...collect import Occurrence
from .. import expressions as step
from ..expressions import EMPTY, NONE
from ..libraries import EVERYDAY_NAMES
from ..names import is_standard
from .interface import is_property
from .records import Mention, WalkResult
from .see_also import see_also
from .testing import hidden_calls

_RUN = f" {step.RUN}"
_LITERALS = step.STRING + step.PATTERN
#: Python's own containers run nothing of the tree when they are iterated or indexed.
_CONTAINERS = (step.SEQUENCE, step.MAPPING)


def references(found: WalkResult, source: Source) -> Iterator[Occurrence]:
    """Each reference with its expression resolved."""
    defined_at = {definition.offset for definition in found.definitions}
    plain_calls = set(_plain_calls(found))
    for mention in _mentions(found, source):
        root, steps = mention.chain
        start, direct = (root, True) if isinstance(root, str) else root.meaning()
        if not (steps or direct or not mention.length) or start in (NONE, EMPTY):
            continue
        if mention.length and mention.offset in defined_at:
            continue
        mark = start[:1]
        if mark and mark in _LITERALS:
            continue
        if mark == step.UNBOUND and not found.stars and not step.has_arguments(start):
            # A builtin, or a member of what one gives.
            if not mention.length or not steps:
                continue
            start = ""
        if not start or start in (step.ANYTHING, step.RECEIVER):
            expression = _on_anything(steps, mention)
        elif mention.length:
            expression = start + steps
        else:
            expression = "" if start + steps in plain_calls else _unwritten(start, steps)
        if expression:
            yield expression, mention.offset, mention.length, mention.role, mention.owner


def _mentions(found: WalkResult, source: Source) -> Iterator[Mention]:
    yield from found.mentions
    yield from hidden_calls(found, source.name)
    yield from see_also(source.text, found.docstring, "")
    for definition in found.definitions:
        yield from see_also(source.text, definition.docstring, definition.name)


def _plain_calls(found: WalkResult) -> Iterator[str]:
    """Nothing runs unnamed in a call of one of the file's own functions, and most calls are such."""
    for each in found.definitions:
        if each.kind is SymbolKind.FUNCTION:
            yield f"{step.SYMBOL}{each.name}{_RUN}"
        elif each.kind is SymbolKind.METHOD and not is_property(each):
            yield f"{step.SYMBOL}{each.scope.name} {step.INSTANCE} {each.short_name}{_RUN}"


def _on_anything(steps: str, mention: Mention) -> str:
    """What is kept where the object is unknown: a telling name of a member, or that the object is called."""
    before, _, last = steps.rpartition(" ")
    if mention.length:
        is_telling = last not in EVERYDAY_NAMES and not last.startswith(("__", step.FIELD))
        return f"{step.ANYTHING} {last}" if is_telling and mention.role in (Role.CALL, Role.READ) else ""
    if last == step.RUN and not step.is_attribute(before.rpartition(" ")[2]):
        return step.ANYTHING + _RUN
    return ""


def _unwritten(start: str, steps: str) -> str:
    """The expression of a call that is not written out, unless it is sure to run nothing of the tree."""
    expression = start + steps
    if start[0] == step.MODULE and is_standard(start[1:].partition(" ")[0]) and not step.has_arguments(start):
        return ""
    subject, special, _ = expression.partition(f" {step.SPECIAL}")
    if not special:
        return expression
    # The linker does not follow an argument just to find its operators.
    if start[0] == step.PARAMETER and not expression.endswith((step.RUN, *step.ENTRIES)):
        return ""
    last = subject.rpartition(" ")[2]
    if last in _CONTAINERS or last[0] == step.TUPLE:
        return ""
    return "" if last in EVERYDAY_NAMES and start[0] == step.PARAMETER else expression
