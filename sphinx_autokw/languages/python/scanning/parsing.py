"""libcst's parser, making plain records in place of its own nodes.

Filling and validating those frozen dataclasses takes more than half of a parse, and we only read them.
The parser finds each node's class by its name in the `libcst` package, so for the time of a parse a record
with the same name and fields stands there. The scanner takes the classes from `cst` below, and uses
nothing of a node but its fields.
"""

from __future__ import annotations

import dataclasses
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import libcst
import msgspec

__all__ = ["FIELDS", "PARSE_ERRORS", "cst", "parse"]

PARSE_ERRORS = (libcst.ParserSyntaxError, libcst.CSTValidationError, libcst.CSTLogicError, SyntaxError)


_NODE_CLASSES: dict[str, Any] = {
    name: value
    for name, value in vars(libcst).items()
    if isinstance(value, type) and issubclass(value, libcst.CSTNode) and value is not libcst.Module
}
#: By the name of a node's class: the names of its fields.
FIELDS = {name: [field.name for field in dataclasses.fields(each)] for name, each in _NODE_CLASSES.items()}
# Each field has a default, since the parser leaves out those with no value.
_RECORDS = {
    name: msgspec.defstruct(name, [(field, object, None) for field in fields], eq=False, gc=False)
    for name, fields in FIELDS.items()
}


def parse(text: str) -> libcst.Module:
    vars(libcst).update(_RECORDS)
    try:
        return libcst.parse_module(text)
    finally:
        vars(libcst).update(_NODE_CLASSES)


if TYPE_CHECKING:
    import libcst as cst
elif isinstance(parse("pass").body[0], libcst.CSTNode):
    # A release that finds its classes in another way only costs speed.
    cst = libcst
else:
    cst = SimpleNamespace(Module=libcst.Module, **_RECORDS)
