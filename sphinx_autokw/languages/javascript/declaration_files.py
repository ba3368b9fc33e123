"""A declaration file and the script beside it, whose code runs when TypeScript imports the first."""

import re

from ...model.kinds import Companion
from ...model.links import Target
from ..syntax.expressions import Space
from ..syntax.values import Meaning, Sort
from .library import EXPORTS
from .members import behind_value
from .names import ScriptNames
from .specifiers import declaration_file_of

_DECLARES = re.compile(r"\.d\.([cm]?)ts$")


def companions(path: str, names: ScriptNames) -> dict[str, Companion]:
    script, types = _DECLARES.sub(r".\1js", path), declaration_file_of(path)
    if script != path:
        return {script: Companion.IMPLEMENTATION} if script in names.files else {}
    return {types: Companion.STUB} if types in names.files else {}


def counterparts(path: str, names: ScriptNames) -> dict[str, Target]:
    """By declaration: what the script exports under its name, or a member of that."""
    script = _DECLARES.sub(r".\1js", path)
    if script == path or script not in names.files:
        return {}
    found = {}
    for name in names.names(path).by_name:
        top, dot, member = name.partition(".")
        exported = names.module_member(Meaning(Sort.MODULE, script, EXPORTS), top, Space.ANY)
        behind = behind_value(exported)
        if behind and behind.sort is Sort.DEFINITION and behind.path != path:
            symbol = behind.target.symbol + dot + member
            if symbol in names.names(behind.path).by_name:
                found[name] = Target(behind.path, symbol)
    return found
