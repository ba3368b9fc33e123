"""What the walk writes down. Names in it are resolved afterwards."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...model.facts import Import
from ...model.kinds import Role
from .scopes import Chain, Scope


@dataclass(slots=True)
class Definition:
    """A class, function or variable on its way to becoming a `Symbol`."""

    kind: str
    name: str
    short_name: str
    #: Where it is defined.
    scope: Scope
    offset: int
    end: int = 0
    local: bool = False
    label: str = ""
    signature: str = ""
    #: Its text and offset.
    docstring: tuple[str, int] | None = None
    #: Each as written, and as a chain.
    decorators: list[tuple[str, Chain | None]] = field(default_factory=list)
    bases: list[tuple[str, Chain | None]] = field(default_factory=list)
    complexity: int = 1
    is_async: bool = False
    parameters: list[str] = field(default_factory=list)
    #: Its declared type, or a function's declared result.
    annotation: Chain | None = None
    #: What a variable is given, or what a function returns.
    values: list[Chain | None] = field(default_factory=list)
    yields: list[Chain | None] = field(default_factory=list)
    #: Where it files one of its parameters in a table.
    registers_at: int | None = None

    def decorated(self, *names: str) -> bool:
        """Whether the last part of any decorator's name is among these."""
        return any(written.rpartition(".")[2] in names for written, _ in self.decorators)


@dataclass(slots=True)
class Mention:
    """A name that may refer to a definition, or with no length a call that is not written out."""

    chain: Chain
    offset: int
    length: int
    role: Role
    #: The qualified name of the innermost definition that it stands in.
    owner: str


@dataclass(slots=True)
class Access:
    """A call, subscript or `in` test that involves a string or a constant."""

    #: What is called or looked into.
    target: Chain | None
    #: Its last two names as written, such as `config` and `get`.
    owner: str
    action: str
    #: Each argument's keyword, value and offset.
    arguments: list[tuple[str, Chain | None, int]]


@dataclass(slots=True)
class Sightings:
    """Everything of one file."""

    definitions: list[Definition] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    #: Each call's target and offset.
    calls: list[tuple[Chain, int]] = field(default_factory=list)
    accesses: list[Access] = field(default_factory=list)
    imports: list[Import] = field(default_factory=list)
    stars: list[str] = field(default_factory=list)
    exports: list[str] | None = None
    #: Each a term, its kind and its offset.
    keywords: list[tuple[str, str, int]] = field(default_factory=list)
    #: Each a rule of `findings.RULES` and an offset.
    findings: list[tuple[str, int]] = field(default_factory=list)
    docstring: tuple[str, int] | None = None
