"""What a scanner leaves in `Facts.linking`: what other files may read, and the file's own expressions."""

from __future__ import annotations

from msgspec import field, msgpack

from ...model.kinds import SymbolKind
from ...model.record import Record
from .expressions import UNKNOWN, Expression, Operation

#: The name of a binding that brings in every name of a module.
GLOB = "*"


class Declaration(Record, cache_hash=True):
    """A symbol as the resolver needs it. Every type in it is written as a value of that type."""

    name: str
    parent: str
    short_name: str
    kind: SymbolKind
    label: str
    #: Its place among the symbols of its name.
    overload: int
    space: int
    #: Other modules may see it.
    exported: bool = True
    #: A variable's type or value, a function's result, or what an alias stands for.
    type: Expression = UNKNOWN
    parameters: tuple[Expression, ...] = ()
    #: How many of the last parameters may be left out, and whether the very last may be repeated.
    optional: int = 0
    variadic: bool = False
    #: Each made by `variable`.
    type_parameters: tuple[Expression, ...] = ()
    #: In step with `Symbol.bases`. Any further ones are inherited from without being shown.
    bases: tuple[Expression, ...] = ()
    #: It belongs to its type, and not to the values of that type.
    static: bool = False


class Binding(Record):
    """A name that stands for something defined elsewhere: an import, an alias or a re-export."""

    scope: str
    name: str
    #: If this is a name or a member, that is sought in the namespace in which the binding is sought.
    expression: Expression
    exported: bool = False


class Extension(Record):
    """Members that are written outside their type: an `impl` block, or a method with a receiver."""

    subject: Expression
    #: What it makes the type implement.
    interface: Expression | None
    #: Each a qualified name and its `Declaration.overload`.
    members: tuple[tuple[str, int], ...]


class Surface(Record):
    """All that linking another file may read of this one. It holds no line or offset."""

    declarations: tuple[Declaration, ...] = ()
    bindings: tuple[Binding, ...] = ()
    extensions: tuple[Extension, ...] = ()
    #: Whatever else the language needs, such as the package's name.
    details: dict[str, tuple[str, ...]] = field(default_factory=dict)


class ExpressionRow(Record):
    """An expression whose operands are earlier rows. `Reference.expression` is a row's number."""

    operation: Operation
    name: str
    space: int
    operands: tuple[int, ...]


class ExpressionRows:
    """Numbers expressions, so that each part is stored and worked out once."""

    def __init__(self) -> None:
        self.rows: list[ExpressionRow] = []
        self._numbers: dict[Expression, int] = {}

    def number(self, expression: Expression) -> int:
        """The row of an expression, which is added if it is new."""
        number = self._numbers.get(expression)
        if number is None:
            operands = tuple(map(self.number, expression.operands))
            number = self._numbers[expression] = len(self.rows)
            self.rows.append(ExpressionRow(expression.operation, expression.name, expression.space, operands))
        return number


_PARTS = msgpack.Decoder(tuple[bytes, bytes])
_SURFACE = msgpack.Decoder(Surface)
_ROWS = msgpack.Decoder(list[ExpressionRow])


def pack(surface: Surface, rows: ExpressionRows) -> bytes:
    """Encode a file's surface and rows as `Facts.linking`."""
    return msgpack.encode((msgpack.encode(surface), msgpack.encode(rows.rows)))


def packed_surface(linking: bytes) -> bytes:
    """The surface in `Facts.linking`, still encoded."""
    if not linking:
        return b""
    return _PARTS.decode(linking)[0]


def unpack_surface(linking: bytes) -> Surface:
    """Decode the surface in `Facts.linking`."""
    if not linking:
        return Surface()
    return _SURFACE.decode(packed_surface(linking))


def unpack_rows(linking: bytes) -> list[ExpressionRow]:
    """Decode the file's own expressions in `Facts.linking`."""
    if not linking:
        return []
    return _ROWS.decode(_PARTS.decode(linking)[1])


def unpack_expression(linking: bytes, number: int) -> Expression:
    """The expression of one row."""
    rows = unpack_rows(linking)

    def rebuilt(row: ExpressionRow) -> Expression:
        return Expression(
            row.operation, row.name, row.space, tuple(rebuilt(rows[each]) for each in row.operands)
        )

    return rebuilt(rows[number])
