"""The records that the walk makes. The names in them are resolved afterwards."""

from __future__ import annotations

from msgspec import Struct, field

from ....model.facts import Import
from ....model.kinds import KeywordKind, Role, SymbolKind
from ..names import Trait
from .parsing import cst
from .scopes import Chain, Scope


class PendingSymbol(Struct, eq=False):
    """A class, function or variable on its way to becoming a `Symbol`."""

    kind: SymbolKind
    name: str
    short_name: str
    #: Where it is defined.
    scope: Scope
    offset: int
    end: int = 0
    local: bool = False
    traits: list[Trait] = field(default_factory=list)
    #: Of a class or a function, or a variable's first value.
    node: cst.CSTNode | None = None
    signature: str = ""
    #: Its text and offset.
    docstring: tuple[str, int] | None = None
    #: Each as written, and as a chain.
    decorators: list[tuple[str, Chain | None]] = field(default_factory=list)
    #: For each decorator, the chain of what is called with the definition.
    applied: list[Chain | None] = field(default_factory=list)
    bases: list[tuple[str, Chain | None]] = field(default_factory=list)
    complexity: int = 1
    is_async: bool = False
    #: By name: where each stands.
    parameters: dict[str, int] = field(default_factory=dict)
    #: The parameters with no default, which pytest would fill, each with its offset.
    requests: list[tuple[str, int]] = field(default_factory=list)
    #: The names that its `parametrize` marks give values to, and those of its classes.
    parametrized: tuple[str, ...] = ()
    #: Its declared type, or a function's declared result.
    annotation: Chain | None = None
    #: What a variable is given, or what a function returns.
    values: list[Chain | None] = field(default_factory=list)
    #: What is put into a variable, or given to it from outside its class.
    added: list[Chain | None] = field(default_factory=list)
    #: As in `Declaration`.
    generics: list[Chain | None] = field(default_factory=list)
    yields: list[Chain | None] = field(default_factory=list)
    #: Where it files one of its parameters in a table.
    registers_at: int | None = None

    def decorated(self, *names: str) -> bool:
        """Whether the last part of any decorator's name is among these."""
        if not self.decorators:
            return False
        return any(written.rpartition(".")[2] in names for written, _ in self.decorators)


class Mention(Struct, gc=False):
    """A name that may refer to a definition, or with no length a call that is not written out."""

    chain: Chain
    offset: int
    length: int
    role: Role
    #: The qualified name of the innermost definition that it stands in.
    owner: str


class Access(Struct, gc=False):
    """A call, subscript or `in` test, with its operands."""

    #: What is called or looked into.
    target: Chain | None
    #: Its last two names as written, such as `config` and `get`.
    owner: str
    action: str
    #: Each argument's keyword, value and offset.
    arguments: list[tuple[str, Chain | None, int]]
    #: The definition that owns it.
    within: str = ""
    call: cst.Call | None = None
    #: Where the name of what is called stands.
    offset: int = 0
    #: Where the names of a call are looked up.
    scope: Scope | None = None


class Call(Struct, gc=False):
    """What a call passes. Applying a decorator is a call too."""

    callee: Chain
    positional: list[Chain | None]
    keywords: dict[str, Chain | None] = field(default_factory=dict)
    #: It passes further arguments with `*` or `**`.
    unpacks: bool = False
    #: Where each positional argument ends.
    ends: list[int] = field(default_factory=list)


class WalkResult(Struct):
    """All that the walk of one file has found."""

    definitions: list[PendingSymbol] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    #: Each call's target and offset.
    calls: list[tuple[Chain, int]] = field(default_factory=list)
    accesses: list[Access] = field(default_factory=list)
    #: The calls that have arguments.
    passed: list[Call] = field(default_factory=list)
    #: Each an attribute that is no definition of the file, and the value that it is given.
    assignments: list[tuple[Chain, Chain | None]] = field(default_factory=list)
    #: Each a container, and a container of the same sort with what is put into the first.
    additions: list[tuple[Chain, Chain | None]] = field(default_factory=list)
    imports: list[Import] = field(default_factory=list)
    #: By the id of a call's node: what its result is assigned to.
    assigned: dict[int, cst.CSTNode] = field(default_factory=dict)
    #: A statement at the top level deletes a name.
    deletes: bool = False
    extends_path: bool = False
    stars: list[str] = field(default_factory=list)
    exports: list[str] | None = None
    #: Each a term, its kind and its offset.
    keywords: list[tuple[str, KeywordKind, int]] = field(default_factory=list)
    #: Each a rule of `findings.RULES` and an offset.
    findings: list[tuple[str, int]] = field(default_factory=list)
    docstring: tuple[str, int] | None = None
