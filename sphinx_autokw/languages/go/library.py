"""What is known of Go's own types, and the words that the walk and the linker share."""

from enum import StrEnum, auto

from ..syntax.expressions import Space
from ..syntax.library import Library

#: Go has one namespace.
NAMES = Space.TERM | Space.TYPE
POINTER, SLICE, MAP, CHANNEL = "*T", "[]T", "map", "chan"
#: The member that gives the first of what `range` yields.
KEY = "[key]"
#: Keys of `Surface.details`: the package's name, the build condition, and the imports without a name.
PACKAGE, CONSTRAINT, PLAIN_IMPORTS = "package", "constraint", "imports"
#: The name of a type that has no symbol starts so.
UNNAMED = "#"


class GoLabel(StrEnum):
    """The labels of declarations that the linker tells apart."""

    STRUCT = auto()
    INTERFACE = auto()
    ALIAS = auto()
    #: It has a type, but no symbol.
    FIELD = auto()


class GoRule(StrEnum):
    """The rules for `expressions.special`."""

    #: What stands before brackets, then what stands in them: type arguments, or an index.
    BRACKETS = auto()
    #: A literal's value, then what one of its keys means unless it is a field's name.
    LITERAL_KEY = auto()


#: Other names for the same type.
SYNONYMS = {"byte": "uint8", "rune": "int32"}

LIBRARY = Library(
    {
        POINTER: {"*": "$0"},
        SLICE: {"[]": "$0"},
        MAP: {"[]": "$1", KEY: "$0"},
        f"{CHANNEL} Seq": {f"[] {KEY}": "$0"},
        "Seq2": {KEY: "$0", "[]": "$1"},
        "Pointer": {"Load Swap": "fn<$0>"},
        "slices maps": {"Clone Clip Compact Delete DeleteFunc Insert Concat": "fn<$T, $T>"},
    }
)

_READ = {"Read": "fn<tuple<int, error>, []T<uint8>>"}
_WRITE = {"Write": "fn<tuple<int, error>, []T<uint8>>"}
_CLOSE = {"Close": "fn<error>"}
#: The methods of the standard interfaces that a project's own often embed.
STANDARD_INTERFACES: dict[str, dict[str, str]] = {
    "any": {},
    "error": {"Error": "fn<string>"},
    "Stringer": {"String": "fn<string>"},
    "Reader": _READ,
    "Writer": _WRITE,
    "Closer": _CLOSE,
    "ReadWriter": _READ | _WRITE,
    "ReadCloser": _READ | _CLOSE,
    "WriteCloser": _WRITE | _CLOSE,
    "ReadWriteCloser": _READ | _WRITE | _CLOSE,
}
