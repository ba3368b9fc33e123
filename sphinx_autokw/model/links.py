"""What a language's linker finds out about one file."""

from msgspec import field

from .facts import Import
from .kinds import Companion, FileKind, Gap, Indirection, Origin
from .record import Record


class Target(Record, order=True):
    """A file, or a definition in it by its qualified name."""

    path: str
    symbol: str = ""


class Location(Record, order=True):
    """A line of a file, or the whole file if `line` is 0."""

    path: str
    line: int = 0


class Dependency(Record):
    """An import, followed. One import may give several."""

    written: Import
    #: The name to show: absolute, where it was written relative.
    name: str
    origin: Origin
    #: The file that it leads to, when that is in the project.
    path: str | None = None
    #: The file is used without an import, and `name` is the first that is taken from it.
    is_implicit: bool = False


class PossibleCall(Record):
    """The definitions that a reference may run, besides any that it is sure to name. They are no uses."""

    #: In `Facts.references`.
    position: int
    how: Indirection
    targets: tuple[Target, ...]


class Links(Record):
    """Where one file's names lead. It holds no line or offset of any other file."""

    dependencies: tuple[Dependency, ...] = ()
    #: In step with `Facts.references`, or empty. None where the answer is not certain.
    references: tuple[Target | None, ...] = ()
    #: By position in `references`: which of the definitions of that name is meant, where that is certain.
    #: They count from 0, in the order of `Facts.symbols`.
    overloads: dict[int, int] = field(default_factory=dict)
    possible: tuple[PossibleCall, ...] = ()
    #: By position in `references`: the calls at which the trail is lost.
    lost: dict[int, Gap] = field(default_factory=dict)
    #: The members that it takes from something outside the tree, packed by `languages.outside`.
    outside_members: bytes = b""
    #: By class, in step with `Symbol.bases`.
    bases: dict[str, tuple[Target | None, ...]] = field(default_factory=dict)
    #: The same for those outside the tree: their dotted names, or the empty string.
    base_names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    #: By class: all that it inherits from in the tree, in the order in which members are sought.
    ancestors: dict[str, tuple[Target, ...]] = field(default_factory=dict)
    #: Each a type and an interface or trait that this file shows it to implement without `Symbol.bases`.
    implementations: tuple[tuple[Target, Target], ...] = ()
    #: By method: the methods that it overrides or implements, the nearest first.
    overrides: dict[str, tuple[Target, ...]] = field(default_factory=dict)
    #: By class: the dotted names of the classes outside the tree that it inherits from.
    outside_bases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    #: By method: the one of those whose method it is known to override.
    outside_overrides: dict[str, str] = field(default_factory=dict)
    #: By definition that only declares, as in a stub: the definition behind it.
    counterparts: dict[str, Target] = field(default_factory=dict)
    #: By definition: the files that define it in this one's place, in a build for another platform or tag.
    alternatives: dict[str, tuple[str, ...]] = field(default_factory=dict)
    #: Files that are its other half.
    companions: dict[str, Companion] = field(default_factory=dict)
    #: In step with `Facts.mentions`, or empty: a definition, or a dotted name outside the tree.
    mentions: tuple[Target | str | None, ...] = ()
    #: The name that it is imported by, in a language that has such names.
    module: str | None = None
    #: It stands for its folder, as `__init__.py` does.
    is_package: bool = False
    #: The names that hold across the tree under which it offers definitions, such as `flask.Flask`.
    names: tuple[tuple[str, Target], ...] = ()
    #: By name: the definitions of other files that it exists to pass on.
    reexports: dict[str, Target] = field(default_factory=dict)
    #: What it is for, where its language's rules say so and overrule its place and name.
    kind: FileKind | None = None
    #: Its definitions that a test runner runs.
    tests: tuple[str, ...] = ()


class Script(Record):
    """A command that installing the project provides."""

    name: str
    target: Target
    declared: Location


class ForeignName(Record):
    """A name under which native code offers a definition to Python."""

    #: The extension module, as far as the code and its packaging tell: `_core` or `shop._core`.
    module: str
    #: Within the module, such as `Cart.total`. Empty for the module itself.
    name: str
    target: Target
