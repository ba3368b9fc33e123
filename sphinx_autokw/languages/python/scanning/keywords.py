"""Environment variables, settings and imported names, once the walk's names are resolved."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ....model.kinds import KeywordKind
from .. import expressions as step
from .records import Access, WalkResult
from .scopes import Chain, expression_of

_ENVIRONMENT = {"os.getenv", "os.environ", "os.environ.get", "os.environ.setdefault"}
#: Objects of django-environ, environs, python-decouple and Starlette that read the environment.
_READER_MODULES = ("environ", "environs", "decouple", "starlette.config")
_READS_A_VARIABLE = re.compile(
    r"(?:(?:environ\.Env|environs\.Env|starlette\.config\.Config)\(\)|environs\.env|decouple\.config)"
    r"(?:\.(?!read_env|prefixed|add_parser|parser_for)\w+)?"
).fullmatch
_WRITES = ("__setitem__", "__delitem__")
_KEY_ACTIONS = {"__getitem__", *_WRITES, "in", "get", "setdefault", "pop", "getattr", "getenv"}
_TYPED_GETTER = re.compile(
    r"get_?(?:int|float|bool|boolean|str|string|list|dict|path|ini)\w*|getwithbase"
).fullmatch
_SETTINGS = re.compile(
    r"(?:\w*_)?(?:config|configuration|conf|cfg|settings)(?:_dict)?", re.IGNORECASE
).fullmatch
UPPER_KEY = re.compile(r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+").fullmatch


def keywords(found: WalkResult, values: dict[str, str]) -> Iterator[tuple[str, KeywordKind, int]]:
    """Each keyword's term, kind and offset."""
    yield from found.keywords
    has_reader = any(each.name in _READER_MODULES for each in found.imports)
    for access in found.accesses:
        for keyword, value, offset in access.arguments:
            if keyword == "envvar" and (text := string_in(value, values)):
                yield text, KeywordKind.ENV, offset
        if has_reader and access.call and access.arguments and _is_reader(access, values):
            _, value, offset = access.arguments[0]
            if text := string_in(value, values):
                yield text, KeywordKind.ENV, offset
        elif access.arguments and (access.action in _KEY_ACTIONS or _TYPED_GETTER(access.action)):
            yield from _key(access, values)


def _key(access: Access, values: dict[str, str]) -> Iterator[tuple[str, KeywordKind, int]]:
    _, value, offset = access.arguments[0]
    text = string_in(value, values)
    if not text:
        return
    if _is_environment(access):
        if access.action not in _WRITES:
            yield text, KeywordKind.ENV, offset
    elif _SETTINGS(access.owner) or (UPPER_KEY(text) and access.action != "in"):
        # configparser's getters take a section first.
        if access.action in ("getint", "getfloat", "getboolean") and len(access.arguments) > 1:
            keyword, second, second_offset = access.arguments[1]
            if not keyword and not text.isupper() and string_in(second, values):
                text, offset = string_in(second, values), second_offset
        yield text, KeywordKind.KEY, offset


def computed_variables(found: WalkResult, values: dict[str, str]) -> Iterator[int]:
    """Where an environment variable is read whose name is not written out."""
    for access in found.accesses:
        if access.arguments and access.action in _KEY_ACTIONS and access.action not in _WRITES:
            _, value, offset = access.arguments[0]
            if _is_environment(access) and not string_in(value, values):
                yield offset


def _is_reader(access: Access, values: dict[str, str]) -> bool:
    root, space, steps = expression_of(access.target).partition(" ")
    held = values.get(root[1:], "") if root.startswith(step.SYMBOL) else root
    return bool(_READS_A_VARIABLE(step.dotted(held + space + steps)))


def _is_environment(access: Access) -> bool:
    return step.dotted(expression_of(access.target)) in _ENVIRONMENT


def string_in(value: Chain | None, values: dict[str, str]) -> str:
    """The text of a plain string, also through a variable or a constant of this file."""
    expression = expression_of(value)
    if expression.startswith(step.SYMBOL):
        expression = values.get(expression[1:].replace(f" {step.INSTANCE} ", "."), "")
    if expression.startswith(step.STRING) and " " not in expression:
        return expression[1:]
    return ""
