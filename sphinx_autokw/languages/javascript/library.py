"""What is known of JavaScript's own types, and the words that the walk and the linker share."""

import re
from enum import StrEnum, auto

from ..syntax.library import Library

#: The scope whose bindings are what a file exports. No definition can have this name.
EXPORTS = "<exports>"
#: The scope inside a namespace that is not listed.
UNLISTED = "<unlisted>"
#: With a name after it, the scope of what is assigned to that name's members.
ATTACHED = "<attached>"
#: The export that is the module's whole value, as `module.exports = ...` makes it.
WHOLE = "="
#: The key in `Surface.details` of a file that imports, exports or is wrapped in a function.
#: The names of any other are global.
IS_MODULE = "module"
DEFAULT = "default"
COMPONENT_SUFFIXES = (".vue", ".svelte")
PROTOTYPE = ".prototype"
EXPORT_OBJECTS = ("exports", "module.exports")
#: `Import.form` of a `require`, for which a package may offer another file.
REQUIRE = "require"
CONSTRUCTOR = "constructor"
#: The label of `declare module "x"`.
DECLARED_MODULE = "module"
#: The labels of what a Vue or Svelte file defines, and of a store.
COMPONENT = "component"
STORE = "store"
#: The label of a route's handler that has no name of its own.
HANDLER = "handler"
HTTP_METHODS = ("get", "post", "put", "patch", "delete", "head", "options")
#: The scope of the components that a file registers for its whole application, and the start of a tag's name.
GLOBAL_COMPONENT = "<component>"
#: The labels of `describe` and `it` blocks.
SUITE = "suite"
TEST = "test"
#: Between a suite's title and the titles in it.
TITLE_SEPARATOR = " > "

#: The type of `null` and `undefined`.
NULL = "null"
#: The result of a type guard. Its argument is the type that it proves.
GUARD = "is"
#: An object type without a name is called `{a b`, and its arguments are the types of `a` and `b`.
OBJECT_PREFIX = "{"
#: The type of a Zustand store. Its argument is the state.
ZUSTAND_HOOK = "<zustand>"
PRIMITIVES = frozenset(("string", "number", "boolean", "bigint", "symbol", "literal"))


class ScriptRule(StrEnum):
    """The rules for `expressions.special`."""

    #: A module, as `require` gives it.
    REQUIRE = auto()
    #: A namespace that has no symbol of its own. Its name is given as that of a type.
    NAMESPACE = auto()
    #: What the file itself exports, as `exports` names it.
    OWN_EXPORTS = auto()
    AWAIT = auto()
    #: The type that a call asks of one argument: the callee, the position as a type's name, the arguments.
    WANTED = auto()
    #: The type that a function proves of its argument, if it is a type guard.
    PROVEN = auto()
    #: A value, then a type that it has turned out to have, or not to have.
    NARROW = auto()
    EXCLUDE = auto()
    #: A value that has become a member's or local's own, so that naming it names no definition.
    VALUE = auto()
    #: A member of a Vuex store. Its table and its name are given as the names of types.
    VUEX = auto()


def pascal_case(name: str) -> str:
    """`MyButton` for `my-button` or `myButton`."""
    return "".join(word[:1].upper() + word[1:] for word in name.split("-"))


def is_declaration_file(path: str) -> bool:
    """Whether a file is a `.d.ts` file, or one of its kin for other module formats."""
    return bool(script_of(path))


def script_of(declaration_file: str) -> str:
    """Where the code of a declaration file would be. Nothing for any other file."""
    path, count = re.subn(r"\.d\.([cm]?)ts$", r".\1js", declaration_file)
    return path if count else ""


def declared_module_name(specifier: str) -> str:
    """The name of the namespace that `declare module "x"` makes. Its quotes keep it from any identifier."""
    return f'"{specifier}"'


def declared_module_of(qualified: str) -> str:
    """The name of the `declare module` block that a definition stands in, if there is one."""
    if not qualified.startswith('"'):
        return ""
    return qualified[: qualified.find('"', 1) + 1]


_VISITOR = "fn<_, fn<_, $0>>"

LIBRARY = Library(
    {
        "Array ReadonlyArray": {
            "[] for 0 1 2 3": "$0",
            "at pop shift": "fn<$0>",
            "find findLast": "fn<$0, fn<_, $0>>",
            "filter": "fn<Self, fn<_, $0>>",
            "slice splice concat reverse toReversed values": "fn<Self>",
            "sort toSorted": "fn<Self, fn<_, $0, $0>>",
            "forEach some every findIndex findLastIndex flatMap": _VISITOR,
            "map": "fn<Array<$U>, fn<$U, $0>>",
            "reduce reduceRight": "fn<_, fn<_, _, $0>>",
            "entries": "fn<Array<tuple<number, $0>>>",
        },
        "Set ReadonlySet": {"for": "$0", "forEach": _VISITOR, "values keys": "fn<Array<$0>>"},
        "Map ReadonlyMap WeakMap": {
            "for": "tuple<$0, $1>",
            "get": "fn<$1>",
            "keys": "fn<Array<$0>>",
            "values": "fn<Array<$1>>",
            "entries": "fn<Array<tuple<$0, $1>>>",
            "forEach": "fn<_, fn<_, $1, $0>>",
        },
        "Iterable IterableIterator AsyncIterable AsyncIterableIterator Generator AsyncGenerator": {
            "for": "$0"
        },
        "Record": {"[]": "$1"},
        "Promise PromiseLike": {"then": _VISITOR, "finally": "fn<Self>"},
        ZUSTAND_HOOK: {"()": "fn<$U, fn<$U, $0>>", "getState": "fn<$0>"},
        "WeakRef": {"deref": "fn<$0>"},
        "Partial Required Readonly NonNullable Pick Omit": {"*": "$0"},
        "Object": {"freeze seal": "fn<$T, $T>"},
    }
)
