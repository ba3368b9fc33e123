"""The entries of `autokw show` as lines for a terminal."""

from collections.abc import Iterable, Iterator

from ..model.kinds import CODE_KINDS, Role
from ..queries.entries import (
    DefinitionEntry,
    Doubt,
    EntryUse,
    FileEntry,
    HistoryRecord,
    ListedTest,
    Member,
    PlaceRecord,
)

_ROWS = 12
#: What a use is called, where its role is no noun.
_USES = {
    Role.CONSTRUCT: "construction",
    Role.INHERIT: "base",
    Role.DECORATE: "decorator",
    Role.ANNOTATE: "annotation",
}


def definition_lines(entry: DefinitionEntry, whole: bool) -> Iterator[str]:
    """With `whole`, no list is cut."""
    qualifier = entry.name.removesuffix(entry.short_name)
    yield f"{entry.path}:{entry.line}  {entry.label} {qualifier}{entry.signature}"
    if entry.summary:
        yield entry.summary
    served = (f"{each.path}:{each.line}  {each.kind} {each.name}" for each in entry.endpoints)
    yield from _section("Handles", served, whole)
    yield from _section("Implemented by", map(place_line, entry.implemented_by), whole)
    yield from _section("Declared by", map(place_line, entry.declared_by), whole)
    yield from _section("Overrides", map(place_line, entry.overrides), whole)
    heirs = "Overridden by" if entry.kind == "method" else "Extended or implemented by"
    yield from _section(heirs, map(place_line, entry.heirs), whole)
    yield from _section("Members", _members(entry.members), whole)
    yield from _users(entry, whole)
    dispatched = (f"{place_line(each)}  calls {each.via}" for each in entry.called_via)
    yield from _section("May be called through what it overrides", dispatched, whole)
    yield from _section("May be called by", map(_doubt, entry.may_be_called_by), whole)
    if entry.called_from_outside:
        yield from ("", f"Called by {entry.called_from_outside}.")
    sure = (each for each in entry.calls if not each.is_implied and not each.how.startswith("may_"))
    yield from _section("Calls", map(place_line, sure), whole)
    yield from _section("May call", map(_doubt, entry.may_call), whole)
    yield from _section(
        "The trail is lost", (f"{each.path}:{each.line}  {each.reason}" for each in entry.lost), whole
    )
    yield from _tests(entry.tests, entry.test_commands)


def file_lines(entry: FileEntry, whole: bool) -> Iterator[str]:
    # Importing `counted` would load the readers of prose, and slow every answer.
    length = "1 line" if entry.lines == 1 else f"{entry.lines:,} lines"
    yield f"{entry.path}:1  {entry.language_name}, {entry.kind}, {length}"
    yield entry.error or entry.summary
    outermost = [each for each in entry.symbols if each.top_level]
    yield from _section("Defines", _members(outermost), whole)
    imported = {each.path: None for each in entry.imports if each.path}
    yield from _section("Imports", imported, whole)
    importers = (f"{each.path}:{each.line}" for each in entry.importers)
    yield from _section("Imported by", importers, whole)
    yield from _history(entry.history, whole)
    yield from _tests(entry.first_tests, entry.test_commands)


def _users(entry: DefinitionEntry, whole: bool) -> Iterator[str]:
    may_run = entry.is_test or entry.endpoints or entry.may_be_called_by or entry.called_from_outside
    if entry.uses_are_followed and not (entry.used_by or may_run):
        yield from ("", "No use was found. One by a computed name or an unknown type would not be.")
    # Imports only lead up to a use, tests have their own list, and annotations run nothing.
    uses = sorted(
        entry.used_by,
        key=lambda use: (use.role == Role.IMPORT, use.in_test, use.role == Role.ANNOTATE),
    )
    yield from _section("Used by at least", map(_use, uses), whole)


def _doubt(record: Doubt) -> str:
    return f"{place_line(record)}  {record.reason}"


def _use(use: EntryUse) -> str:
    row = f"{use.path}:{use.line}  {_USES.get(use.role, use.role)}"
    if use.owner:
        return f"{row} in {use.owner}"
    return row


def _history(past: HistoryRecord | None, whole: bool) -> Iterator[str]:
    if not past:
        return
    yield from ("", f"Last changed on {past.last_changed}.")
    partners = (f"{each.path}  in {each.commits} commits" for each in past.changes_with)
    yield from _section("Changes with", partners, whole)


def _tests(tests: Iterable[ListedTest], commands: Iterable[str]) -> Iterator[str]:
    rows = (f"{place_line(test)}  {test.reason}" for test in tests)
    yield from _section("Tests to run first", rows, whole=True)
    for command in commands:
        yield from ("", command)


def _section(title: str, rows: Iterable[str], whole: bool) -> Iterator[str]:
    listed = list(rows)
    if not listed:
        return
    yield from ("", f"{title} ({len(listed):,}):")
    shown = listed if whole else listed[:_ROWS]
    yield from (f"  {row}" for row in shown)
    if len(shown) < len(listed):
        yield f"  … and {len(listed) - len(shown):,} more, which --all shows."


def place_line(record: PlaceRecord) -> str:
    """`path:line  name`, which a terminal makes a link of."""
    return f"{record.path}:{record.line}  {record.name}".rstrip()


def _members(records: Iterable[Member | DefinitionEntry]) -> Iterator[str]:
    """Functions and classes before variables, and of each the public ones first."""
    for each in sorted(records, key=lambda each: (each.kind not in CODE_KINDS, _is_private(each))):
        yield f"{each.path}:{each.line}  {each.label} {each.signature}"


def _is_private(record: Member | DefinitionEntry) -> bool:
    return bool(record.signature.startswith("_") and not record.name.endswith("__"))
