"""The records that every language fills alike.

Lines count from 1 and end at `\\n` only. Offsets count characters of `Facts.text`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import starmap
from struct import Struct

from .kinds import CitationKind, ImportMark, KeywordKind, MachineMade, NoteKind, Role, SymbolKind
from .markup import Node, Part
from .record import Record
from .wiring import NO_WIRING, Wiring

#: The owner of a reference that stands in no definition.
NO_OWNER = -1
#: A reference's offset, its line, and the innermost definition that it stands in, by its position in
#: `Facts.symbols` or as `NO_OWNER`.
Spot = tuple[int, int, int]
_SPOT = Struct("iii")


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
    kind: SymbolKind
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
    #: Its module exports other names and not this one, in a language in which that makes nothing private.
    unexported: bool = False
    #: It has no body here: a prototype or an overload.
    declaration: bool = False
    #: It lives inside a function.
    local: bool = False
    #: It exists only for tests, though its file is no test.
    test_only: bool = False
    #: It is a fixture that tests get without asking.
    autouse: bool = False

    @property
    def is_fixture(self) -> bool:
        """Whether the test runner calls it, and hands its value to the tests that ask for it."""
        return any(each.endswith("fixture") for each in self.decorators)


class Import(Record):
    """An import, an include, or a document's link to a file."""

    #: As written: `..sessions`, `ATen/Tensor.h`, `../api.md`.
    name: str
    line: int
    #: What it takes from there.
    members: tuple[str, ...] = ()
    marks: tuple[ImportMark, ...] = ()
    #: The stretch of text that links to the imported file, if any.
    offset: int = -1
    length: int = 0
    #: The syntax that was used, where a language's linker must tell several apart.
    form: str = ""


class Reference(Record):
    """All the places in a file where one expression names something, in one role."""

    #: Whatever the language's linker needs to find the definition.
    expression: str
    #: The length of the name as written, the same at every offset. It is 0 where code runs
    #: without being named, as a constructor or an operator does.
    length: int
    role: Role
    #: From `pack_spots`. As tuples, they would be a quarter of all the facts' memory.
    packed: bytes

    @property
    def spots(self) -> Iterator[Spot]:
        return _SPOT.iter_unpack(self.packed)

    @property
    def count(self) -> int:
        return len(self.packed) // _SPOT.size

    @property
    def offsets(self) -> tuple[int, ...]:
        return tuple(memoryview(self.packed).cast("i")[::3])

    @property
    def lines(self) -> tuple[int, ...]:
        return tuple(memoryview(self.packed).cast("i")[1::3])

    @property
    def owners(self) -> tuple[int, ...]:
        return tuple(memoryview(self.packed).cast("i")[2::3])


def pack_spots(spots: Iterable[Spot]) -> bytes:
    return b"".join(starmap(_SPOT.pack, spots))


class Citation(Record):
    """A place where a document names code."""

    #: As written. With a dot in front, it is only the end of a qualified name.
    name: str
    kind: CitationKind
    line: int
    #: The current module, or for a part of an included file that file's path as written.
    scope: str = ""
    #: The class in whose description it stands.
    cls: str = ""
    is_call: bool = False
    #: It stands in a note on an earlier version.
    is_historical: bool = False


class Keyword(Record):
    """A term to look up. It is no definition, and no imported module."""

    term: str
    kind: KeywordKind
    lines: tuple[int, ...]


class Option(Record):
    """An option of a command."""

    #: Its spellings, such as `-v` and `--verbose`, or the name of a positional argument.
    flags: tuple[str, ...]
    line: int
    #: The parser or command that it belongs to, as the code names it, and the line that makes that.
    parser: str = ""
    parser_line: int = 0
    help: str = ""
    #: The qualified name of the definition that it stands in.
    owner: str = ""
    is_positional: bool = False


class Note(Record):
    """A finding about one line."""

    section: NoteKind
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
    """Why a file, or a part of it, could not be analysed."""

    #: A whole sentence.
    message: str
    line: int | None = None


class Facts(Record):
    """All that is known from one file's name and content. Scanners fill in what they find."""

    language: str = "text"
    #: The language as people write it.
    language_name: str = "Text"
    text: str = ""
    #: Highlighting, packed by `text.tokens.Tokens`. Pygments supplies it where a scanner does not.
    tokens: bytes = b""
    problem: Problem | None = None
    #: It was analysed, but some of its definitions may be missing.
    gap: Problem | None = None
    machine_made: MachineMade | None = None
    #: A document's title, or what a well-known file is for.
    title: str = ""
    #: Its docstring or introduction. The leading comment stands in where a scanner gives none.
    doc: Prose | None = None
    symbols: tuple[Symbol, ...] = ()
    imports: tuple[Import, ...] = ()
    references: tuple[Reference, ...] = ()
    keywords: tuple[Keyword, ...] = ()
    notes: tuple[Note, ...] = ()
    #: The code that its docstrings name: each the symbol whose docstring it is, and the name.
    mentions: tuple[tuple[str, str], ...] = ()
    citations: tuple[Citation, ...] = ()
    options: tuple[Option, ...] = ()
    wiring: Wiring = NO_WIRING
    #: The lines that read an environment variable whose name is only known when they run.
    computed_variables: tuple[int, ...] = ()
    #: Whatever else its language's linker needs, packed by its scanner.
    linking: bytes = b""
    #: The hash of `Language.interface`. Empty for a file that was not analysed.
    interface: str = ""
    #: What the ranking of tests needs of its words, packed by `scan.reach_words`.
    reach_words: bytes = b""

    @property
    def line_count(self) -> int:
        breaks = self.text.count("\n")
        if self.text and not self.text.endswith("\n"):
            return breaks + 1
        return breaks


class Source(Record):
    """What a scanner is given. Without the folder, its result stays valid when the file moves."""

    #: The file's name.
    name: str
    language: str
    #: Decoded, with `\\n` for every line break.
    text: str
