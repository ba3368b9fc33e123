"""The records of `files.jsonl`, and the entries that `autokw show` gives, which add to them.

Each field has the name that it has in the JSON.
"""

from __future__ import annotations

from enum import StrEnum, auto
from typing import dataclass_transform

from msgspec import Struct

from ..model.kinds import FileKind, NoteKind, Role, SymbolKind

FORMAT = 1


@dataclass_transform(frozen_default=True)
class JsonRecord(Struct, frozen=True, gc=False):
    """A record that is written as a JSON object."""


class PlaceRecord(JsonRecord):
    """Where a definition stands."""

    path: str
    name: str
    line: int


class UseRecord(JsonRecord):
    path: str
    line: int
    role: Role
    #: The definition that it stands in.
    owner: str | None


class CallRecord(PlaceRecord):
    #: The value of a `Hop`. It starts with `may_` if the call is not sure.
    how: str


class EndpointRecord(JsonRecord):
    """A route or a command that leads to a definition, and where it is declared."""

    #: `route` or `command`.
    kind: str
    name: str
    path: str
    line: int


class DefinitionFields(JsonRecord):
    """What a definition's own text says, and the routes and commands that it serves."""

    name: str
    kind: SymbolKind
    line: int
    end_line: int
    complexity: int | None
    signature: str
    summary: str
    bases: tuple[str, ...]
    endpoints: list[EndpointRecord]


class SymbolRecord(DefinitionFields):
    used_by: list[UseRecord]
    calls: list[CallRecord]


class ImportRecord(JsonRecord):
    name: str
    line: int
    path: str | None


class KeywordRecord(JsonRecord):
    term: str
    kind: str
    lines: tuple[int, ...]


class NoteRecord(JsonRecord):
    section: NoteKind
    rule: str
    line: int
    message: str


class PartnerRecord(JsonRecord):
    path: str
    commits: int


class HistoryRecord(JsonRecord):
    last_changed: str
    commits: int
    recent_commits: int
    changes_with: list[PartnerRecord]


class FileRecord(JsonRecord):
    """A line of `files.jsonl`. Its lists are complete."""

    format: int
    path: str
    page: str
    language: str
    kind: FileKind
    module: str | None
    summary: str
    error: str | None
    symbols: tuple[SymbolRecord, ...]
    imports: list[ImportRecord]
    imported_by: list[str]
    keywords: list[KeywordRecord]
    concepts: list[str]
    notes: list[NoteRecord]
    tests: list[str]
    related: list[str]
    history: HistoryRecord | None


class EntryUse(UseRecord):
    in_test: bool
    #: Its line. It is empty where the source is withheld.
    text: str


class Context(StrEnum):
    """What a name stands in. The earlier ones are likelier to be uses."""

    CODE = auto()
    #: It is the name of an argument, as in `call(name=1)`.
    ARGUMENT = auto()
    STRING = auto()
    DOCS = auto()
    COMMENT = auto()


class UnresolvedUse(JsonRecord):
    """A line that spells a definition's name, and is linked to no definition."""

    path: str
    line: int
    where: Context
    text: str


class EntryCall(CallRecord):
    #: Another call stands for it, as that of a constructor does for its class.
    is_implied: bool


class Member(PlaceRecord):
    kind: SymbolKind
    label: str
    signature: str


class Dispatcher(PlaceRecord):
    """A caller of the overridden method `via`, which may get the override."""

    via: str


class ReasonedPlace(PlaceRecord):
    """A definition with the reason for naming it: a test, an end of an unsure call, or a lost call."""

    reason: str


class Importer(JsonRecord):
    path: str
    line: int


class DefinitionEntry(DefinitionFields):
    """A definition with its users, its relatives and its tests."""

    used_by: list[EntryUse]
    calls: list[EntryCall]
    path: str
    short_name: str
    label: str
    top_level: bool
    members: list[Member]
    uses_are_followed: bool
    is_test: bool
    ancestors: list[PlaceRecord]
    overrides: list[PlaceRecord]
    heirs: list[PlaceRecord]
    implemented_by: list[PlaceRecord]
    declared_by: list[PlaceRecord]
    called_via: list[Dispatcher]
    #: Each with the line of its call.
    may_be_called_by: list[ReasonedPlace]
    #: Those of `calls` that are not sure, again.
    may_call: list[ReasonedPlace]
    #: The base outside the tree that calls it, with the reason for saying so.
    called_from_outside: str | None
    lost: list[ReasonedPlace]
    tests: list[ReasonedPlace]
    test_commands: list[str]


class WholeEntry(DefinitionEntry):
    """The entry of the one definition that was asked for."""

    #: Its code, which starts at `source_line`. It is None where the source is withheld.
    source: str | None
    source_line: int
    unresolved: list[UnresolvedUse]
    #: How many more files spell its name, and were not searched for `unresolved`.
    unsearched_files: int


class FileEntry(FileRecord):
    """A file's record, in which each definition has its whole entry."""

    symbols: tuple[DefinitionEntry, ...]  # type: ignore[assignment]
    language_name: str
    lines: int
    importers: list[Importer]
    first_tests: list[ReasonedPlace]
    source: str | None
    test_commands: list[str]
