"""Where Cython code names something of its module, or a member of `self`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from ...model.kinds import Role
from ..collect import Occurrence
from ..python import expressions as step
from .declarations import declared_by
from .statements import LogicalLine

_NAME = re.compile(r"[^\W\d]\w*")
_CHAIN = re.compile(r"(?<![\w.])[^\W\d]\w*(?:\.[^\W\d]\w*){0,8}")
_IS_CALLED = re.compile(r"\s*\(").match
_IS_ASSIGNED = re.compile(r"\s*=(?!=)").match
_BINDERS = re.compile(r"\bfor\b(.{1,200}?)\b(?:in|from)\b|\blambda\b([^:]{0,200}):|\bas\s+(\w+)|\b(\w+)\s*:=")
_ASSIGNED = re.compile(r"(?:.*:)?([^=]*)(?<![=!<>])=(?!=)").match
_PLAIN_TARGET = re.compile(r"(?<![\w.])[^\W\d]\w*+(?!\s*[.\[])")
_PARAMETER = re.compile(r"\b([^\W\d]\w*+)\s*+(?:\[[^\[\]]*\]\s*)?(?:(?:not|or)\s+None\s*)?[,)=:]")


def bound_in_expression(statement: LogicalLine) -> set[str]:
    """The names that loops, comprehensions, lambdas, `as` and `:=` bind."""
    return {name for found in _BINDERS.findall(statement.code) for name in _NAME.findall(" ".join(found))}


def local_names(function: LogicalLine) -> set[str]:
    """The names that may be local to a function.

    It errs towards too many, since a local that is taken for the module's name would be a wrong link.
    """
    names = set(_PARAMETER.findall(function.code))
    for statement in function.descendants():
        names |= bound_in_expression(statement)
        declared = declared_by(statement, in_c_block=False)
        names.update(each.name for each in declared)
        if declared and statement.body:
            names.update(_PARAMETER.findall(statement.code))
        if statement.outline == "cdef:":
            names.update(each.name for line in statement.body for each in declared_by(line, in_c_block=True))
        if not statement.outline.startswith("cdef") and (assigned := _ASSIGNED(statement.outline)):
            names.update(_PLAIN_TARGET.findall(statement.code, *assigned.span(1)))
    return names


def uses_in(statement: LogicalLine, meaning_of: Callable[[str], str], owner: str) -> Iterator[Occurrence]:
    """The uses of names in a statement.

    `meaning_of` gives the expression of a name, or nothing for one that is not followed.
    """
    code = statement.code
    for chain in _CHAIN.finditer(code):
        first, *attributes = chain[0].split(".")
        expression = meaning_of(first)
        is_assigned = _IS_ASSIGNED(code, chain.end())
        # A bare name before `=` is a keyword of a call, or is being defined.
        if not expression or (is_assigned and not attributes):
            continue
        last_role = Role.READ
        if statement.code.startswith("@") and chain.start() == 1:
            last_role = Role.DECORATE
        elif _IS_CALLED(code, chain.end()):
            last_role = Role.CALL
        elif is_assigned:
            last_role = Role.WRITE
        offset = statement.start + chain.start()
        for position, name in enumerate((first, *attributes)):
            if position:
                expression += f" {name}"
            role = last_role if position == len(attributes) else Role.READ
            if not expression.endswith(f" {step.INSTANCE}"):
                yield expression, offset, len(name), role, owner
            offset += len(name) + 1
