"""The notation in which the scanner tells the linker what a name stands for.

An expression is a root and then steps, with spaces between. In `app = Flask(); app.run`, with
`Flask` imported from `flask`, the name `run` is `<flask Flask () run`. A step that is not listed
here is an attribute. The empty expression is unknown.
"""

from collections.abc import Iterable

# Roots, each followed at once by a name.
SYMBOL = "@"  # defined in this file
MODULE = "<"  # imported, with leading dots if relative
UNBOUND = "*"  # from an `import *`, or else a builtin
FIXTURE = "!"  # `Class.name` that a test asks for, then `/function` unless that is plainly a test
SET_UP = "&"  # `Class.2`, the third thing that runs unasked around a test, then `/function` likewise
PATH = "$"  # a dotted path in a string
SEE_ALSO = "~"  # `Owner:name`, an entry in that section of a docstring
EITHER = "?"  # one of several expressions: see `either`
STRING = "'"  # a literal without spaces

#: The `Import.form` of Cython's own import. Its `include` has a name that starts with a slash.
CIMPORT = "cimport"

#: The whole value of a method that returns the object that it was called on.
RECEIVER = "="

# Steps.
CALL = "()"
INSTANCE = ":"
SUPER = "^"
SEQUENCE = "[..]"  # a list, iterator or the like, of these
MAPPING = "{..}"  # a dict whose values are these
ITEM = "[]"
ITERATE = "for"
ENTER = "with"
#: Followed at once by special methods, with `/` between: the first of them that an instance has.
SPECIAL = "%"
#: What a call runs: a class's initialiser, or an instance's `__call__`.
RUN = "%()"
NEW = "%new"
#: Followed at once by a keyword of a call or of a pattern: the class's field of that name.
FIELD = "="


def either(expressions: Iterable[str]) -> str:
    """One root for several expressions. Only the linker can tell whether they come to the same."""
    return EITHER + "|".join(sorted(expressions)).replace(" ", ",")


def alternatives(expression: str) -> list[str]:
    """The expressions without `either` that one stands for."""
    if not expression.startswith(EITHER):
        return [expression]
    root, space, steps = expression[1:].partition(" ")
    return [option + space + steps for option in root.replace(",", " ").split("|")]


def dotted(expression: str) -> str:
    """An imported or builtin name as people write it: `os.environ.get`, `threading.Thread()`."""
    if expression[:1] not in (MODULE, UNBOUND):
        return ""
    return expression[1:].replace(" " + CALL, CALL).replace(" ", ".")
