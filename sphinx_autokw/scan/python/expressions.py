"""The notation in which the scanner tells the linker what a name stands for.

An expression is a root and then steps, with spaces between. In `app = Flask(); app.run`, with
`Flask` imported from `flask`, the name `run` is `<flask Flask () run`. A step that is not listed
here is an attribute. The empty expression is unknown.
"""

# Roots, each followed at once by a name.
SYMBOL = "@"  # defined in this file
MODULE = "<"  # imported, with leading dots if relative
UNBOUND = "*"  # from an `import *`, or else a builtin
FIXTURE = "!"  # a parameter that pytest fills
STRING = "'"  # a literal without spaces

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


def dotted(expression: str) -> str:
    """An imported or builtin name as people write it: `os.environ.get`, `threading.Thread()`."""
    if expression[:1] not in (MODULE, UNBOUND):
        return ""
    return expression[1:].replace(" " + CALL, CALL).replace(" ", ".")
