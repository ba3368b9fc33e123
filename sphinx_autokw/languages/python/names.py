"""What the scanner hands to the linker, packed in `Facts.linking`. It holds no line or offset."""

import re
import sys
from collections.abc import Iterable
from enum import IntEnum, auto

from msgspec import field, msgpack
from msgspec.structs import replace

from ...model.facts import Facts
from ...model.kinds import SymbolKind
from ...model.record import Record
from .expressions import SYMBOL

#: The languages whose files are Python modules.
MODULE_LANGUAGES = ("python", "cython")
_OWN_SYMBOLS = re.compile(rf"{SYMBOL}([\w.]+)").findall


class Trait(IntEnum):
    """What a definition's place, decorators or value say of it."""

    LOCAL = auto()
    #: It stands under a condition, so it may not exist.
    CONDITIONAL = auto()
    PROPERTY = auto()
    ABSTRACT = auto()
    FIXTURE = auto()
    AUTOUSE = auto()
    #: A class whose decorator writes its `__init__`.
    GENERATED_INIT = auto()
    #: A class body assigns it with no annotation, so a metaclass may replace it.
    CLASS_LEVEL = auto()
    #: A method sets it on `self`.
    INSTANCE_LEVEL = auto()
    #: A variable that is `False`, where that matters.
    FALSE = auto()


class Shape(Record):
    """A definition as other files see it. Its values are in the notation of `expressions`."""

    kind: SymbolKind
    #: What a variable holds, what a function returns, or a class's metaclass.
    value: str = ""
    traits: tuple[Trait, ...] = ()
    #: In the order of `Symbol.bases`.
    bases: tuple[str, ...] = ()
    #: A method's parameters after the first.
    parameters: tuple[str, ...] = ()
    #: The name that a fixture is given in place of its own.
    alias: str = ""


class PythonNames(Record):
    """What other files need in order to follow a name into this one."""

    #: What each module-level name stands for.
    globals: dict[str, str] = field(default_factory=dict)
    #: The modules of its `import *` statements.
    stars: tuple[str, ...] = ()
    #: `__all__`, where it is spelled out.
    exports: tuple[str, ...] | None = None
    #: By qualified name.
    shapes: dict[str, Shape] = field(default_factory=dict)
    #: The modules that its `pytest_plugins` names.
    plugins: tuple[str, ...] = ()
    #: Loading it may skip or delete its tests, so they cannot be asked for by name.
    hides_tests: bool = False
    #: It is a `setup.py`, which is read as text.
    is_packaging: bool = False


_DECODER = msgpack.Decoder(PythonNames)
NO_NAMES = PythonNames()


def names_of(facts: Facts) -> PythonNames:
    """`NO_NAMES` for a file of another language, or one that did not parse."""
    if facts.language not in MODULE_LANGUAGES or not facts.linking:
        return NO_NAMES
    return _DECODER.decode(facts.linking)


def is_standard(name: str) -> bool:
    """Whether a module is in the standard library of any Python that we run on."""
    top = name.partition(".")[0]
    return top in sys.stdlib_module_names or top in ("_typeshed", "__main__", "annotationlib", "compression")


def interface_of(facts: Facts) -> object:
    """All that linking another file reads of a module."""
    names = names_of(facts)
    if names.is_packaging:
        return facts.text
    # Any import but the standard library's may show a folder to be a namespace package.
    imported = {(each.name, each.members) for each in facts.imports if not is_standard(each.name)}
    return replace(names, shapes=_reachable(names)), sorted(imported)


def _reachable(names: PythonNames) -> dict[str, Shape]:
    """The definitions outside functions, and the local ones that their values lead to."""
    shapes = {name: shape for name, shape in names.shapes.items() if Trait.LOCAL not in shape.traits}
    if len(shapes) == len(names.shapes):
        return shapes
    waiting = [*_named_by(shapes.values()), *_OWN_SYMBOLS(" ".join(names.globals.values()))]
    while waiting:
        name = waiting.pop()
        if name in names.shapes and name not in shapes:
            found = {
                other: shape for other, shape in names.shapes.items() if f"{other}.".startswith(f"{name}.")
            }
            shapes.update(found)
            waiting += _named_by(found.values())
    return shapes


def _named_by(shapes: Iterable[Shape]) -> list[str]:
    return _OWN_SYMBOLS(" ".join(" ".join((shape.value, *shape.bases)) for shape in shapes))
