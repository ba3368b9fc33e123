"""A declaration file and the script beside it, whose code runs when TypeScript imports the first."""

from ...model.kinds import Companion
from ...model.links import Target
from ..syntax.expressions import Space
from ..syntax.values import Meaning, Sort
from .library import EXPORTS, script_of
from .members import behind_value
from .names import ScriptNames
from .specifiers import declaration_file_of


def companions(path: str, names: ScriptNames) -> dict[str, Companion]:
    halves = (script_of(path), Companion.IMPLEMENTATION), (declaration_file_of(path), Companion.STUB)
    return {other: half for other, half in halves if other in names.files}


def counterparts(path: str, names: ScriptNames) -> dict[str, Target]:
    """By declaration: what the script exports under its name, or a member of that."""
    script = script_of(path)
    if script not in names.files:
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
