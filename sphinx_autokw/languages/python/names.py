"""What the scanner hands to the linker, packed in `Facts.linking`."""

from msgspec import msgpack

from ...model.facts import Facts
from ...model.record import Record


class PythonNames(Record):
    """What other Python files need in order to follow a name into this one.

    Values are in the notation of `expressions`.
    """

    #: What each module-level name stands for.
    globals: dict[str, str]
    #: The modules of its `import *` statements.
    stars: tuple[str, ...]
    #: `__all__`, where it is spelled out.
    exports: tuple[str, ...] | None
    #: By symbol: what a variable holds, or what a function returns.
    values: dict[str, str]
    #: By class: its bases, in the order of `Symbol.bases`.
    bases: dict[str, tuple[str, ...]]


_DECODER = msgpack.Decoder(PythonNames)


def names_of(facts: Facts) -> PythonNames | None:
    """Nothing for a file of another language, or one that did not parse."""
    if facts.language != "python" or not facts.linking:
        return None
    return _DECODER.decode(facts.linking)
