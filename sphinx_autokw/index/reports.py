"""All that each page shows. A page is rewritten when the hash of its report changes."""

from __future__ import annotations

from ..markup import Part
from ..model import Note, Prose, Record, Term
from .links import Links, Target


class Site(Record, order=True):
    """A line of a file, or the whole file if `line` is 0."""

    path: str
    line: int = 0


class Use(Record):
    """Where one file uses one definition."""

    path: str
    test: bool
    #: Each line, with the definition that encloses it.
    lines: tuple[tuple[int, str], ...]


class Importer(Record):
    path: str
    line: int
    kind: str
    #: It is a document that links to the file, not code.
    document: bool
    marks: tuple[str, ...]


class Family(Record):
    """A class's subclasses, or what a method overrides and is overridden by."""

    overrides: Target | None = None
    heirs: tuple[Target, ...] = ()


class Role(Record):
    """A file's place in the graph of imports."""

    fan_in: int = 0
    fan_out: int = 0
    #: Its PageRank position among library files, or 0.
    rank: int = 0
    #: How many files import it, directly or through others.
    reach: int = 0
    #: The imports of the shortest cycle through it, its own first.
    cycle: tuple[Site, ...] = ()
    #: The strongest of its importers and imports.
    users: tuple[str, ...] = ()
    used: tuple[str, ...] = ()


class Script(Record):
    """A command that installing the project provides."""

    name: str
    target: Target
    declared: Site


class TestUse(Record):
    path: str
    #: Its functions that use the file, each with the line of its first use.
    functions: tuple[tuple[str, int], ...]


class Example(Record):
    """A call, split around the name that is called."""

    site: Site
    symbol: str
    code: tuple[str, str, str]


class Relative(Record):
    path: str
    reason: tuple[Part, ...]


class FileReport(Record):
    path: str
    #: Stands for the file's facts in the hash.
    key: str
    size: int
    kind: str
    module: str | None
    summary: tuple[Part, ...]
    #: The files before and after it in its folder.
    siblings: tuple[str | None, str | None]
    concepts: tuple[Term, ...]
    notes: tuple[Note, ...]
    links: Links
    importers: tuple[Importer, ...]
    uses: dict[str, tuple[Use, ...]]
    families: dict[str, Family]
    #: In step with `Facts.mentions`.
    mentions: tuple[Target | str | None, ...]
    role: Role
    scripts: tuple[Script, ...]
    tests: tuple[TestUse, ...]
    examples: tuple[Example, ...]
    related: tuple[Relative, ...]


class Item(Record):
    """A row of a folder's listing."""

    path: str
    #: `folder`, `binary`, or the kind of the file.
    kind: str
    #: Files for a folder, bytes for a binary file or one that was not read, else lines.
    amount: int
    unit: str
    summary: tuple[Part, ...] = ()
    #: It is a folder with a keyword index.
    indexed: bool = False


class Map(Record):
    """Parts of the tree, users before what they use, and the strongest imports between them."""

    items: tuple[Item, ...] = ()
    #: Each from a position in `items` to another, with the number of imports.
    edges: tuple[tuple[int, int, int], ...] = ()


class Reading(Record):
    """A file worth reading early, with the grounds."""

    path: str
    summary: tuple[Part, ...]
    lines: int
    #: How many library files use its definitions, and the definition that most of them use.
    users: int
    best_known: str


class Posting(Record, order=True):
    """One place that a keyword leads to. Definitions sort first."""

    order: int
    path: str
    kind: str
    #: The definition there, or else the line. Neither, for a concept of the whole file.
    symbol: str = ""
    line: int = 0


class Heading(Record):
    """A term of a keyword index."""

    term: str
    postings: tuple[Posting, ...]
    #: How many further places only the look-up shows.
    more: int = 0


class FolderReport(Record):
    path: str
    summary: tuple[Part, ...]
    #: What its README or package docstring says, and which file that is.
    introduction: tuple[str, Prose] | None
    siblings: tuple[str | None, str | None]
    #: Each language's name, files and lines.
    languages: tuple[tuple[str, int, int], ...]
    concepts: tuple[str, ...]
    items: tuple[Item, ...]
    key_files: tuple[Reading, ...]
    map: Map
    #: Other folders, each with the number of imports.
    uses: tuple[tuple[str, int], ...]
    used_by: tuple[tuple[str, int], ...]
    #: How many outside files import from it, how many it imports, and how many a change can reach.
    role: Role
    cycles: tuple[tuple[Site, ...], ...]
    scripts: tuple[Script, ...]
    keywords: tuple[Heading, ...]
    #: `keywords` holds only the leading definitions.
    abridged: bool


class Row(Record):
    """A row of an inventory."""

    term: str
    sites: tuple[Site, ...]
    #: The definition that the term names.
    target: Target | None = None
    number: int = 0


class InventoryReport(Record):
    name: str
    rows: tuple[Row, ...]


class KeywordReport(Record):
    """One page of the index of the whole tree. The first has no headings."""

    name: str
    #: Every page of the index: its name and its label.
    pages: tuple[tuple[str, str], ...]
    headings: tuple[Heading, ...] = ()
    #: The tree's concepts, on the first page.
    concepts: tuple[str, ...] = ()


class FrontReport(Record):
    folder: FolderReport
    #: The inventories that have rows, with their counts.
    inventories: tuple[tuple[str, int], ...]
    #: Files that could not be analysed.
    flawed: tuple[Site, ...]


class LookupReport(Record):
    """The look-up page, which shows nothing until it is asked."""


Report = FileReport | FolderReport | FrontReport | InventoryReport | KeywordReport | LookupReport
