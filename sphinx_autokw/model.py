"""The records that every language fills alike.

Lines count from 1 and end at `\\n` only. Offsets count characters of `Facts.text`.
"""

from __future__ import annotations

from typing import dataclass_transform

from msgspec import Struct

from .markup import Node, Part


@dataclass_transform(frozen_default=True)
class Record(Struct, frozen=True, array_like=True, gc=False):
    """Immutable, compact in memory, and quick to store and to hash."""


class Prose(Record):
    """A docstring, doc comment or introduction, parsed."""

    #: The first sentence, as inline parts.
    summary: tuple[Part, ...]
    #: The blocks that follow that sentence.
    rest: tuple[Node, ...] = ()
    line: int = 1


class Symbol(Record):
    """A definition. Overloads and conditional definitions are several symbols of one name."""

    #: Qualified within its file: `Flask.run`, `torch::autograd::Node`.
    name: str
    #: class, function, method, constant, variable, type, namespace, enum, macro, heading, key, target.
    kind: str
    #: The line of its name.
    line: int
    end_line: int
    #: The qualified name of what encloses it, and the last part of its own.
    parent: str
    short_name: str
    #: Where `short_name` stands in the text, or -1 if it is not written there as such.
    offset: int = -1
    #: What its language calls it, where that says more than `kind`: `struct`, `property`.
    label: str = ""
    #: What follows the name, on one line: `(self, host=None) -> None`, ` = 4`.
    signature: str = ""
    doc: Prose | None = None
    complexity: int | None = None
    #: As written.
    bases: tuple[str, ...] = ()
    decorators: tuple[str, ...] = ()
    private: bool = False
    #: It has no body here: a prototype or an overload.
    declaration: bool = False
    #: It lives inside a function.
    local: bool = False


class Import(Record):
    """An import, an include, or a document's link to a file."""

    #: As written: `..sessions`, `ATen/Tensor.h`, `../api.md`.
    name: str
    line: int
    #: What it takes from there.
    members: tuple[str, ...] = ()
    #: Any of `optional`, `lazy` and `typing only`.
    marks: tuple[str, ...] = ()
    #: The stretch of text that links to the imported file, if any.
    offset: int = -1
    length: int = 0
    #: The syntax that was used, where a language's linker must tell several apart.
    form: str = ""


class Reference(Record):
    """All the places in a file where one expression names something."""

    #: Whatever the language's linker needs to find the definition.
    expression: str
    #: The length of the name as written, the same at every offset.
    length: int
    offsets: tuple[int, ...]
    lines: tuple[int, ...]


class Keyword(Record):
    """A term to look up. Scanners give those that are no symbol or import; the index adds the rest."""

    term: str
    #: exception, env, option, key, binding (a Python name bound in C++) or code (a document's code span).
    kind: str
    lines: tuple[int, ...]


class Note(Record):
    """A finding about one line."""

    #: patterns, performance, security, architecture (an entry point) or analysis (a TODO).
    section: str
    rule: str
    line: int
    #: Plain text. Notes of one rule and message are shown as one row.
    message: str


class Term(Record):
    """A word or phrase of a file that may become one of its concepts."""

    #: The same for all its inflections.
    key: str
    #: A spelling that occurs in the file.
    form: str
    weight: float
    lines: tuple[int, ...]


class Problem(Record):
    """Why a file could not be analysed."""

    #: A whole sentence.
    message: str
    line: int | None = None


class PythonNames(Record):
    """What other Python files need in order to follow a name into this one.

    Values are expressions, in the notation of `scan.python.expressions`.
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


class Facts(Record):
    """All that is known from one file's name and content. Scanners fill in what they find."""

    language: str = "text"
    #: The language as people write it.
    language_name: str = "Text"
    text: str = ""
    #: Highlighting, packed by `scan.tokens.Tokens`. Pygments supplies it where a scanner does not.
    tokens: bytes = b""
    problem: Problem | None = None
    #: `generated`, `minified` or `lock file`, for a file that nobody writes by hand.
    machine_made: str = ""
    #: A document's title, or what a well-known file is for.
    title: str = ""
    #: Its docstring or introduction. The leading comment stands in where a scanner gives none.
    doc: Prose | None = None
    symbols: tuple[Symbol, ...] = ()
    imports: tuple[Import, ...] = ()
    references: tuple[Reference, ...] = ()
    keywords: tuple[Keyword, ...] = ()
    notes: tuple[Note, ...] = ()
    terms: tuple[Term, ...] = ()
    #: The code that its docstrings name: each the symbol whose docstring it is, and the name.
    mentions: tuple[tuple[str, str], ...] = ()
    python: PythonNames | None = None

    @property
    def line_count(self) -> int:
        return self.text.count("\n") + (self.text[-1:] not in ("", "\n"))


class Source(Record):
    """What a scanner is given. Without the folder, its result stays valid when the file moves."""

    #: The file's name.
    name: str
    language: str
    #: Decoded, with `\\n` for every line break.
    text: str
