"""A command line, before it is quoted for any shell."""

from .record import Record


class Command(Record):
    """A program with its arguments, and where to run it."""

    words: tuple[str, ...]
    #: The working folder, from the root of the tree. Paths among the words are relative to it.
    folder: str = ""
    #: The variables to set, each a name and a value.
    environment: tuple[tuple[str, str], ...] = ()
