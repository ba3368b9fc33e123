"""The notation in which the scanner tells the linker what a name stands for.

An expression is a root and then steps, with spaces between. In `app = Flask(); app.run`, with
`Flask` imported from `flask`, the name `run` is `<flask Flask () run`. A step that is not listed
here is an attribute. The empty expression is unknown.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

# Roots, each followed at once by a name.
SYMBOL = "@"  # defined in this file
MODULE = "<"  # imported, with leading dots if relative, and `*` for a part that is computed
UNBOUND = "*"  # from an `import *`, or else a builtin
PARAMETER = "/"  # `function/name/position`. The position is empty if only a keyword can give it
FIXTURE = "!"  # `Class.name` that a test asks for, then `/function` unless that is plainly a test
SET_UP = "&"  # `Class.2`, the third thing that runs unasked around a test, then `/function` likewise
PATH = "$"  # a dotted path in a string
SEE_ALSO = "~"  # `Owner:name`, an entry in that section of a docstring
STRING = "'"  # a literal without spaces
PATTERN = '"'  # a string with `*` for each computed part. As a step, the attributes whose names fit
MODEL = "`"  # a model class as a framework names it in a string

# Roots that are made of several expressions: see `group`.
EITHER = "?"  # one of these. An empty one stands for something unknown
TUPLE = "#"
GENERIC = "+"  # an instance of the first, whose type arguments are the others
DECLARED = "-"  # what an annotation says, and then what is really given
TYPE_VARIABLE = ";"  # its qualified name, and then an instance of its bound

# Whole roots.
#: Something of which nothing is known. It keeps the name of a method that is called on it.
ANYTHING = "_"
#: An instance of the class that a method was called on.
RECEIVER = "="
#: The module that the file is.
OWN_MODULE = "<__name__"
#: These two are no rivals to a variable's other values.
NONE = "None"
EMPTY = "Empty"

#: The `Import.form` of Cython's own import. Its `include` has a name that starts with a slash.
CIMPORT = "cimport"

# Steps.
#: Where they may decide the result, the first arguments stand between the brackets, as in a `group`.
CALL = "()"
INSTANCE = ":"
CLASS = "class"  # the class of an instance
SUPER = "^"
#: `super()` in a class that extends an earlier one of the same name.
NAMESAKE = "^^"
SEQUENCE = "[..]"  # a list, iterator or the like, of these
MAPPING = "{..}"  # a dict whose values are these
CALLABLE = "->"  # a function that returns this
#: A position that is written out stands between the brackets.
ITEM = "[]"
SLICE = "[:]"
ITERATE = "for"
ENTER = "with"
#: Followed at once by special methods, with `/` between: the first of them that an instance has.
SPECIAL = "%"
#: What a call runs: a class's initialiser, or an instance's `__call__`.
RUN = "%()"
NEW = "%new"
#: What `with` runs.
ENTRIES = ("%__enter__", "%__exit__", "%__aenter__", "%__aexit__")
#: Followed at once by an attribute's name: what an assignment to it runs, if that is a property.
SET = "%set"
#: The functions that are registered with a `singledispatch` function.
REGISTERED = "%registered"
#: Followed at once by a keyword of a call or of a pattern: the class's field of that name.
FIELD = "="

_PUNCTUATION = re.compile(r"[(),|]").finditer
_ARGUMENTS = re.compile(r" \([^ ]+\)")


def group(mark: str, parts: Iterable[str]) -> str:
    """Several expressions as one word, such as `?(@Cart,()|@Bag,())`. Groups may nest."""
    return f"{mark}({'|'.join(parts).replace(' ', ',')})"


@lru_cache(4096)
def parts_of(word: str) -> tuple[str, ...]:
    """The expressions in a `group`."""
    inner = word[word.index("(") + 1 : -1]
    if "(" not in inner.replace(CALL, ""):
        return tuple(inner.replace(",", " ").split("|"))
    characters, depth = list(inner), 0
    for found in _PUNCTUATION(inner):
        if found[0] in "()":
            depth += 1 if found[0] == "(" else -1
        elif not depth:
            characters[found.start()] = " " if found[0] == "," else "\n"
    return tuple("".join(characters).split("\n"))


def alternatives(expression: str) -> list[str]:
    """The expressions without `EITHER` that one stands for."""
    if not expression.startswith(EITHER):
        return [expression]
    root, space, steps = expression.partition(" ")
    return [option and option + space + steps for option in parts_of(root)]


def sources(expression: str) -> list[str]:
    """As `alternatives`, and with what is really given in place of what is declared."""
    root, space, steps = expression.partition(" ")
    if root.startswith(DECLARED):
        return [each + space + steps for each in sources(parts_of(root)[1]) if each]
    options = alternatives(expression)
    return options if len(options) == 1 else [each for option in options for each in sources(option)]


def has_arguments(expression: str) -> bool:
    """Whether it has a call whose result may be one of its arguments."""
    return expression.count("(") > expression.count(CALL)


def is_attribute(how: str) -> bool:
    """Whether a step takes an attribute."""
    return how.isidentifier() and how not in (CLASS, ITERATE, ENTER)


def last_name(expression: str) -> str:
    """The name that an expression ends in, or the empty string."""
    root, _, last = expression.rpartition(" ")
    if root:
        return last if is_attribute(last) else ""
    return last[1:].rpartition(".")[2] if last.startswith((SYMBOL, UNBOUND)) else ""


def dotted(expression: str) -> str:
    """An imported or builtin name as people write it: `os.environ.get`, `threading.Thread()`."""
    if expression[:1] not in (MODULE, UNBOUND):
        return ""
    if "(" in expression:
        expression = _ARGUMENTS.sub(CALL, expression).replace(" " + CALL, CALL)
    return expression[1:].replace(" ", ".")
