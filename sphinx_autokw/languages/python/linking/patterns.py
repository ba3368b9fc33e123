"""What a name with computed parts may mean, as in `getattr(self, f"do_{verb}")`."""

from __future__ import annotations

from fnmatch import fnmatchcase

from ....model.kinds import Gap
from .callers import Callers
from .evaluator import Evaluator, module_value
from .tree_names import is_test_file
from .values import HAVE_MEMBERS, Value, ValueKind

#: A pattern with fewer fixed letters fits too much by chance.
_LEAST_LETTERS = 2


def attributes_named(owner: Value, pattern: str, evaluator: Evaluator, callers: Callers) -> list[Value]:
    """The attributes whose names fit a pattern, also those of subclasses. Without any, the gap."""
    found: list[Value | None] = []
    if _is_telling(pattern) and owner.kind in HAVE_MEMBERS:
        classes = evaluator.classes
        for cls in (owner.of, *callers.subclasses(owner.of)):
            names = classes.members(cls) if cls == owner.of else classes.own_members(cls)
            found += [
                evaluator.attribute(Value(owner.kind, cls), name) for name in names if _fits(name, pattern)
            ]
    elif _is_telling(pattern) and owner.kind is ValueKind.MODULE and owner.of.path:
        offered = evaluator.names[owner.of.path].globals
        found += [evaluator.attribute(owner, name) for name in offered if _fits(name, pattern)]
    return list(filter(None, found)) or [Value(ValueKind.UNKNOWN, Gap.COMPUTED_NAME)]


def modules_named(pattern: str, evaluator: Evaluator) -> list[Value]:
    """The modules whose dotted names fit a pattern. Without any, the gap."""
    modules = evaluator.modules
    paths = []
    if "." in pattern and not pattern.startswith(".") and _is_telling(pattern):
        paths = [path for path, name in modules.names.items() if fnmatchcase(name, pattern)]
    found = [module_value(modules.of_file(path)) for path in paths if not is_test_file(path)]
    return found or [Value(ValueKind.UNKNOWN, Gap.COMPUTED_IMPORT)]


def _is_telling(pattern: str) -> bool:
    return sum(map(str.isalpha, pattern)) >= _LEAST_LETTERS


def _fits(name: str, pattern: str) -> bool:
    return fnmatchcase(name, pattern) and (pattern.startswith("__") or not name.startswith("__"))
