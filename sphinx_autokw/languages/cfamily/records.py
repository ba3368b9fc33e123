"""What the scanner hands to the linker.

A *type text* has no spaces: `!std::vector<Item*>&`. `!` is `const`, `?` is unknown, `$0` is the first
parameter of the enclosing template, and `unsigned-long` is one built-in type.

A *chain* says how to get at a value, as `ChainStep`s with spaces between. With `Cart* cart`, the chain of
`cart->top().price` is `tCart* >top c0 .price`.

A reference's *expression* is a `Form` and the enclosing scope, then a chain, then one chain for each
argument, with tabs between.
"""

from __future__ import annotations

from enum import StrEnum

from msgspec import msgpack

from ...model.record import Record

UNKNOWN = "?"
CONST = "!"
TEMPLATE_PARAMETER = "$"
#: Like that, for a function template's own parameter where it is all of the result's type.
OWN_PARAMETER = "%"
#: As an argument: any number of them.
PACK = "..."
#: In a scope, it stands before each namespace that the function is `using`.
ALSO_USING = "\n"


class Form(StrEnum):
    """How a name is used."""

    PLAIN = "u"
    CALL = "c"
    #: The constructor of what the chain names.
    CONSTRUCTOR = "k"
    #: `struct name` or `name::`, which no function or variable of that name hides.
    TAG = "s"
    #: A name in a directive, which is a macro or nothing.
    MACRO = "m"
    #: A member of a class of the standard library. It has no scope, so all of one name are one reference.
    STANDARD = "o"


class ChainStep(StrEnum):
    """The first character of each step of a chain."""

    NAME = "n"
    #: A name in a `const` method.
    NAME_IN_CONST = "N"
    #: A value of the type whose text follows.
    TYPED = "t"
    THIS = "@"
    DOT = "."
    ARROW = ">"
    #: The number of arguments follows.
    CALL = "c"
    INDEX = "["
    DEREFERENCE = "*"
    ADDRESS = "&"
    #: What a range `for` takes from it.
    ELEMENT = "e"
    #: What `auto` makes of it.
    COPY = "="


class CFamilyLabel(StrEnum):
    """The labels of symbols that the linker tells apart."""

    CONSTRUCTOR = "constructor"
    DESTRUCTOR = "destructor"
    ENUMERATOR = "enumerator"
    FIELD = "field"
    KERNEL = "kernel"
    NAMESPACE_ALIAS = "namespace alias"
    TEST = "test"


class TypeInfo(Record, omit_defaults=True):
    """The types of one definition, as type texts."""

    #: Of a variable, of a function's result, or what an alias stands for.
    type: str = ""
    #: Of a function's parameters, or a class's bases.
    parts: tuple[str, ...] = ()
    #: How many parameters have no default.
    required: int = 0
    is_const: bool = False
    is_virtual: bool = False
    is_template: bool = False
    is_variadic: bool = False
    #: It says so, with `override` or `final`.
    is_override: bool = False
    is_explicit: bool = False
    #: A macro that only some builds define.
    is_conditional: bool = False


class UsingLine(Record):
    """`using a::name;` or `using namespace a;`, outside any function."""

    scope: str
    name: str
    is_namespace: bool


class PythonPlace(Record, order=True):
    """A module, submodule or class that names are bound in."""

    #: The module's name, or the function that is given it.
    root: str
    #: Which of that function's parameters it is. None for a module.
    parameter: int | None = None
    #: The dotted way from there.
    path: str = ""

    def inner(self, name: str) -> PythonPlace:
        """The place of a submodule or class that is bound in this one."""
        return PythonPlace(self.root, self.parameter, ".".join(filter(None, (self.path, name))))


class BoundName(Record):
    """A name that is given to Python."""

    place: PythonPlace
    #: The expression of the definition that it is bound to by name, if any.
    expression: str
    #: The symbol at the binding's line, if any.
    symbol: str


class Handover(Record):
    """A call that passes a module or class on, as in `init_ops(m)`."""

    place: PythonPlace
    expression: str
    argument: int


class FileSummary(Record, omit_defaults=True):
    """What linking needs of a file, as kept in `Facts.linking`. It holds no line or offset."""

    #: Packed apart, as most are never needed: a `TypeInfo` for each of `Facts.symbols`.
    type_infos: bytes = b""
    #: The qualified names of those that it opens.
    namespaces: tuple[str, ...] = ()
    usings: tuple[UsingLine, ...] = ()
    #: The qualified names of the classes that it declares without defining them.
    forwards: tuple[str, ...] = ()
    bound: tuple[BoundName, ...] = ()
    handovers: tuple[Handover, ...] = ()
    #: The classes whose bodies call a macro.
    with_macros: tuple[str, ...] = ()
    #: The `lib` of `#define LIB_NAMESPACE lib`, and of `#define LIB_BEGIN_NAMESPACE namespace lib {`.
    macro_namespaces: tuple[str, ...] = ()
    is_in_macro_namespace: bool = False


unpack_summary = msgpack.Decoder(FileSummary).decode
unpack_type_infos = msgpack.Decoder(tuple[TypeInfo, ...]).decode


def expression_of(form: Form, scope: str, chain: str, *arguments: str) -> str:
    """Encode a use of a name as a `Reference.expression`."""
    return "\t".join((form + scope, chain, *arguments))
