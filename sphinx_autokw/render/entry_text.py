"""The entries of `autokw show` as text, within a budget."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..model.kinds import CODE_KINDS, FUNCTION_KINDS, Role
from ..queries.entries import (
    DefinitionEntry,
    EntryUse,
    FileEntry,
    HistoryRecord,
    Member,
    PlaceRecord,
    ReasonedPlace,
    WholeEntry,
)
from ..text.lines import one_line
from .budget import code_line, most_that_fit, tokens_in

#: What a use is called, where its role is no noun.
_USES = {
    Role.CONSTRUCT: "construction",
    Role.INHERIT: "base",
    Role.DECORATE: "decorator",
    Role.ANNOTATE: "annotation",
}
_LONGEST_SIGNATURE = 160
#: How much of a tight budget these get, where any other list gets 1.
_CODE_WEIGHT, _USERS_WEIGHT, _MEMBERS_WEIGHT, _UNRESOLVED_WEIGHT = 12, 5, 4, 2


class _Section(NamedTuple):
    """Rows that are cut from the end. Code and sentences have no title."""

    title: str
    rows: Sequence[str]
    weight: float = 1
    #: For code: the number of its first line.
    first_line: int = 0


def entry_text(entry: WholeEntry | FileEntry, tokens: int | None) -> str:
    """Without a budget, nothing is cut. With one, the sections share it, and the end says what shows all."""
    is_whole = tokens is None
    if isinstance(entry, FileEntry):
        head, found = _file_head(entry), _file_sections(entry, is_whole)
    else:
        head, found = _definition_head(entry), _definition_sections(entry, is_whole)
    sections = [each for each in found if each.rows]
    whole = _written(head, sections, [len(each.rows) for each in sections])
    if tokens is None or tokens_in(whole) <= tokens:
        return whole
    turns = _turns(sections)
    advice = f"\n\nCut to {tokens} tokens. --tokens {tokens_in(whole)} or --all gives the rest."

    def text_of(count: int) -> str:
        taken = turns[:count]
        return _written(head, sections, [taken.count(number) for number in range(len(sections))]) + advice

    return text_of(most_that_fit(text_of, len(turns), tokens))


def place_line(record: PlaceRecord) -> str:
    """`path:line  name`, which a terminal makes a link of."""
    return f"{record.path}:{record.line}  {record.name}".rstrip()


def _turns(sections: Sequence[_Section]) -> list[int]:
    """For each row, in the order in which they are admitted: the number of its section."""
    turns = []
    for number, section in enumerate(sections):
        size = len(section.title)
        for row in section.rows:
            size += len(row)
            turns.append((size / section.weight, number))
    return [number for _, number in sorted(turns)]


def _written(head: str, sections: Sequence[_Section], counts: Sequence[int]) -> str:
    blocks, left_out = [head], []
    for section, count in zip(sections, counts, strict=True):
        rows, total = list(section.rows[:count]), len(section.rows)
        if not section.title:
            if section.first_line and count < total:
                rows.append(f"… up to line {section.first_line + total - 1}")
        elif count:
            more = [f"… and {total - count:,} more"] * (count < total)
            rows = [f"{section.title} ({total:,}):", *(f"  {row}" for row in rows + more)]
        else:
            left_out.append(f"{section.title} ({total:,})")
        blocks.append("\n".join(rows))
    if left_out:
        blocks.append(f"Left out: {'; '.join(left_out)}.")
    return "\n\n".join(filter(None, blocks))


def _definition_head(entry: WholeEntry) -> str:
    qualifier = entry.name.removesuffix(entry.short_name)
    return f"{entry.path}:{entry.line}  {entry.label} {qualifier}{entry.signature}\n{entry.summary}".rstrip()


def _file_head(entry: FileEntry) -> str:
    # Importing `counted` would load the readers of prose, and slow every answer.
    length = "1 line" if entry.lines == 1 else f"{entry.lines:,} lines"
    return f"{entry.path}:1  {entry.language_name}, {entry.kind}, {length}\n{entry.error or entry.summary}"


def _definition_sections(entry: WholeEntry, is_whole: bool) -> Iterator[_Section]:
    # The list of a long class's members says more than its first lines.
    weight = _CODE_WEIGHT if entry.kind in FUNCTION_KINDS or not entry.members else _MEMBERS_WEIGHT
    yield _code(entry.source, entry.source_line, weight, is_whole)
    yield _Section(
        "Handles", [f"{each.path}:{each.line}  {each.kind} {each.name}" for each in entry.endpoints]
    )
    yield _places("Implemented by", entry.implemented_by)
    yield _places("Declared by", entry.declared_by)
    yield _places("Overrides", entry.overrides)
    yield _places("Overridden by" if entry.kind == "method" else "Extended or implemented by", entry.heirs)
    yield _members("Members", entry.members)
    yield from _users(entry)
    dispatched = [f"{place_line(each)}  calls {each.via}" for each in entry.called_via]
    yield _Section("May be called through what it overrides", dispatched)
    yield _reasoned("May be called by", entry.may_be_called_by)
    if entry.called_from_outside:
        yield _sentence(f"Called by {entry.called_from_outside}.")
    yield from _unresolved(entry)
    sure = (each for each in entry.calls if not each.is_implied and not each.how.startswith("may_"))
    yield _places("Calls", sure)
    yield _reasoned("May call", entry.may_call)
    yield _Section("The trail is lost", [f"{each.path}:{each.line}  {each.reason}" for each in entry.lost])
    yield from _tests(entry.tests, entry.test_commands)


def _file_sections(entry: FileEntry, is_whole: bool) -> Iterator[_Section]:
    outermost = [each for each in entry.symbols if each.top_level]
    yield _members("Defines", outermost)
    if not any(each.kind in CODE_KINDS for each in outermost):
        yield _code(entry.source, 1, _MEMBERS_WEIGHT, is_whole)
    yield _Section("Imports", list({each.path: None for each in entry.imports if each.path}))
    yield _Section("Imported by", [f"{each.path}:{each.line}" for each in entry.importers])
    yield from _history(entry.history)
    yield from _tests(entry.first_tests, entry.test_commands)


def _code(source: str | None, start: int, weight: int, is_whole: bool) -> _Section:
    lines = enumerate(source.removesuffix("\n").split("\n") if source else (), start)
    return _Section("", [code_line(number, line, is_whole) for number, line in lines], weight, start)


def _sentence(text: str) -> _Section:
    return _Section("", [text], _USERS_WEIGHT)


def _places(title: str, records: Iterable[PlaceRecord]) -> _Section:
    return _Section(title, list(map(place_line, records)))


def _reasoned(title: str, records: Iterable[ReasonedPlace]) -> _Section:
    return _Section(title, [f"{place_line(each)}  {each.reason}" for each in records])


def _users(entry: DefinitionEntry) -> Iterator[_Section]:
    may_run = entry.is_test or entry.endpoints or entry.may_be_called_by or entry.called_from_outside
    if entry.uses_are_followed and not (entry.used_by or may_run):
        yield _sentence("No use was found. One by a computed name or an unknown type would not be.")
    # Imports only lead up to a use, tests have their own list, and annotations run nothing.
    uses = sorted(
        entry.used_by,
        key=lambda use: (use.role == Role.IMPORT, use.in_test, use.role == Role.ANNOTATE),
    )
    yield _Section("Used by at least", list(map(_use, uses)), _USERS_WEIGHT)


def _use(use: EntryUse) -> str:
    row = f"{use.path}:{use.line}  {_USES.get(use.role, use.role)}"
    return _with_text(f"{row} in {use.owner}" if use.owner else row, use.text)


def _unresolved(entry: WholeEntry) -> Iterator[_Section]:
    rows = [_with_text(f"{each.path}:{each.line}  {each.where}", each.text) for each in entry.unresolved]
    yield _Section(
        f"Unresolved: lines that say {entry.short_name}, and may mean it", rows, _UNRESOLVED_WEIGHT
    )
    if entry.unsearched_files:
        yield _sentence(f"The name is also in {entry.unsearched_files:,} more files, which --all searches.")


def _with_text(row: str, text: str) -> str:
    return f"{row}\n    {text}" if text else row


def _history(past: HistoryRecord | None) -> Iterator[_Section]:
    if past:
        yield _sentence(f"Last changed on {past.last_changed}.")
        yield _Section(
            "Changes with", [f"{each.path}  in {each.commits} commits" for each in past.changes_with]
        )


def _tests(tests: Iterable[ReasonedPlace], commands: Sequence[str]) -> Iterator[_Section]:
    yield _reasoned("Tests to run first", tests)
    yield _Section("", commands)


def _members(title: str, records: Iterable[Member | DefinitionEntry]) -> _Section:
    """Functions and classes before variables, and of each the public ones first."""
    ordered = sorted(records, key=lambda each: (each.kind not in CODE_KINDS, _is_private(each)))
    rows = [
        f"{each.path}:{each.line}  {each.label} {one_line(each.signature, _LONGEST_SIGNATURE)}"
        for each in ordered
    ]
    return _Section(title, rows, _MEMBERS_WEIGHT)


def _is_private(record: Member | DefinitionEntry) -> bool:
    return bool(record.signature.startswith("_") and not record.name.endswith("__"))
