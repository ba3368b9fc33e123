"""Imports a release from the folder that it is given, and describes the dotted names on standard input."""

import dis
import inspect
import json
import pkgutil
import sys
import warnings
from contextlib import redirect_stdout, suppress


def is_set_on_instances(cls, name):
    for owner in cls.__mro__:
        functions = (each for each in vars(owner).values() if inspect.isfunction(each))
        steps = (step for each in functions for step in dis.get_instructions(each))
        if name in vars(owner).get("__annotations__", ()) or any(
            (step.opname, step.argval) == ("STORE_ATTR", name) for step in steps
        ):
            return True
    return False


def describe(name):
    """None if there is no such thing."""
    found = {"is_callable": False, "is_property": True, "bases": [], "parameters": None}
    try:
        value = pkgutil.resolve_name(name)
    except Exception:
        with suppress(Exception):
            holder, _, last = name.rpartition(".")
            return found if is_set_on_instances(pkgutil.resolve_name(holder), last) else None
        return None
    found |= {"is_callable": callable(value), "is_property": inspect.isdatadescriptor(value)}
    if inspect.isclass(value):
        found["bases"] = [each.__name__ for each in value.__mro__[1:] if not each.__name__.startswith("_")]
        found["bases"] = [each for each in found["bases"] if each not in ("Generic", "ABC", "Protocol")]
    with suppress(TypeError, ValueError):
        found["parameters"] = [
            (each.name, each.kind.name, each.default is each.empty and not each.kind.name.startswith("VAR_"))
            for position, each in enumerate(inspect.signature(value).parameters.values())
            if position or each.name not in ("self", "cls")
        ]
    return found


if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])
    warnings.simplefilter("ignore")
    with redirect_stdout(sys.stderr):
        described = {name: describe(name) for name in json.load(sys.stdin)}
    print(json.dumps(described))
