"""Which parameters a call gives, as far as its text shows."""

import ast
import re

from .checking.source import parse

_LONGEST_CALL = 2000
_OPENS = re.compile(r"\w+\(").match


def parameters_given(text: str, offset: int, signature: str) -> tuple[str, ...] | None:
    """Nothing where some arguments are unpacked, or where one is `None`, which is as good as left out."""
    call, function = _call_at(text, offset), _statement(f"def f{signature}: pass")
    if not call or not isinstance(function, ast.FunctionDef):
        return None
    values = [*call.args, *(each.value for each in call.keywords)]
    keywords = [each.arg for each in call.keywords if each.arg]
    if len(keywords) < len(call.keywords) or any(
        isinstance(each, ast.Starred) or (isinstance(each, ast.Constant) and each.value is None)
        for each in values
    ):
        return None
    positional = (*function.args.posonlyargs, *function.args.args)
    names = [each.arg for each in positional if each.arg not in ("self", "cls")]
    return *names[: len(call.args)], *keywords


def _call_at(text: str, offset: int) -> ast.Call | None:
    """The shortest text from its name to a closing bracket that parses."""
    piece = text[offset : offset + _LONGEST_CALL]
    ends = re.finditer(r"\)", piece) if _OPENS(piece) else ()
    found = next(filter(None, (_statement(piece[: each.end()]) for each in ends)), None)
    return found.value if isinstance(found, ast.Expr) and isinstance(found.value, ast.Call) else None


def _statement(text: str) -> ast.stmt | None:
    module = parse(text)
    return module.body[0] if module else None
