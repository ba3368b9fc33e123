"""The arguments that Python's calls give, as far as a flow needs them to rule a step out."""

import ast
import re
import warnings
from contextlib import suppress

from ..index.index import Index
from ..model.links import Target
from ..model.record import Record
from ..store.results import stored
from .steps import RUNS, uses_in

_LONGEST_CALL = 2000
_OPENS = re.compile(r"\w+\(").match


class Need(Record):
    """What some code asks of a parameter that has a default."""

    name: str
    #: Among those that a call gives by position.
    position: int | None
    #: Else the call must leave it out.
    is_given: bool


class Arguments(Record):
    """Those of one call."""

    positional: int
    keywords: tuple[str, ...]

    def meet(self, need: Need) -> bool:
        is_positional = need.position is not None and need.position < self.positional
        return need.is_given == (is_positional or need.name in self.keywords)


def need_of(name: str, signature: str, is_given: bool) -> Need:
    """For a parameter of the function with this signature."""
    function = _parsed(f"def f{signature}: pass")
    arguments = (
        (*function.args.posonlyargs, *function.args.args) if isinstance(function, ast.FunctionDef) else ()
    )
    names = [each.arg for each in arguments if each.arg not in ("self", "cls")]
    return Need(name, names.index(name) if name in names else None, is_given)


def arguments_given(index: Index, caller: Target, callee: Target) -> tuple[Arguments, ...]:
    """By each of one definition's calls of another. Nothing unless all are plain calls of Python."""
    return _given(index, caller.path, caller.symbol, callee.path, callee.symbol)


@stored
def _given(index: Index, path: str, caller: str, callees_path: str, callee: str) -> tuple[Arguments, ...]:
    facts = index.facts[path]
    found = [
        _arguments_at(facts.text, offset) if step.hop in RUNS else None
        for offset, name, step in (uses_in(index, path) if facts.language == "python" else ())
        if name == caller and step.target == Target(callees_path, callee)
    ]
    return tuple(filter(None, found)) if all(found) else ()


def _arguments_at(text: str, offset: int) -> Arguments | None:
    """Nothing where some are unpacked, or where one is `None`, which is as good as left out."""
    piece = text[offset : offset + _LONGEST_CALL]
    # The shortest text from its name to a closing bracket that parses is the call.
    ends = re.finditer(r"\)", piece) if _OPENS(piece) else ()
    statement = next(filter(None, (_parsed(piece[: each.end()]) for each in ends)), None)
    if not isinstance(statement, ast.Expr) or not isinstance(call := statement.value, ast.Call):
        return None
    values = [*call.args, *(each.value for each in call.keywords)]
    keywords = tuple(each.arg for each in call.keywords if each.arg)
    if len(keywords) < len(call.keywords) or any(
        isinstance(each, ast.Starred) or (isinstance(each, ast.Constant) and each.value is None)
        for each in values
    ):
        return None
    return Arguments(len(call.args), keywords)


def _parsed(statement: str) -> ast.stmt | None:
    with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
        return ast.parse(statement).body[0]
    return None
