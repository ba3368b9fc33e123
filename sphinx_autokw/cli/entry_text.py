"""The records of `render.entries` as lines for a terminal."""

from collections.abc import Iterable, Iterator

from ..model.kinds import CODE_KINDS
from .entry_shelf import Entry

_ROWS = 12


def definition_lines(entry: Entry, whole: bool) -> Iterator[str]:
    """With `whole`, no list is cut."""
    qualifier = entry["name"].removesuffix(entry["short_name"])
    yield f"{entry['path']}:{entry['line']}  {entry['label']} {qualifier}{entry['signature']}"
    if entry["summary"]:
        yield entry["summary"]
    yield from _section("Implemented by", map(_place, entry["implemented_by"]), whole)
    yield from _section("Overrides", map(_place, entry["overrides"]), whole)
    heirs = "Overridden by" if entry["kind"] == "method" else "Extended or implemented by"
    yield from _section(heirs, map(_place, entry["heirs"]), whole)
    yield from _section("Members", map(_member, entry["members"]), whole)
    yield from _users(entry, whole)
    dispatched = (f"{_place(each)}  calls {each['via']}" for each in entry["called_via"])
    yield from _section("May be called through what it overrides", dispatched, whole)
    yield from _section("Calls", map(_place, entry["calls"]), whole)
    yield from _tests(entry["tests"], entry["test_commands"])


def file_lines(entry: Entry, whole: bool) -> Iterator[str]:
    yield f"{entry['path']}:1  {entry['language_name']}, {entry['kind']}, {entry['lines']:,} lines"
    yield entry["error"] or entry["summary"]
    outermost = [each for each in entry["symbols"] if each["top_level"]]
    outermost.sort(key=lambda each: (each["kind"] not in CODE_KINDS, each["short_name"].startswith("_")))
    yield from _section("Defines", map(_member, outermost), whole)
    imported = {each["path"]: None for each in entry["imports"] if each["path"]}
    yield from _section("Imports", imported, whole)
    importers = (f"{each['path']}:{each['line']}" for each in entry["importers"])
    yield from _section("Imported by", importers, whole)
    yield from _history(entry["history"], whole)
    yield from _tests(entry["first_tests"], entry["test_commands"])


def _users(entry: Entry, whole: bool) -> Iterator[str]:
    if not entry["uses_are_followed"]:
        return
    if not entry["used_by"]:
        yield from ("", "No use was found. One by a computed name or an unknown type would not be.")
    # Imports only lead up to a use, and tests have their own list.
    uses = sorted(entry["used_by"], key=lambda use: (use["role"] == "import", use["in_test"]))
    rows = (
        f"{use['path']}:{use['line']}  {use['role']} in {use['owner'] or 'the top level'}" for use in uses
    )
    yield from _section("Used by at least", rows, whole)


def _history(past: Entry | None, whole: bool) -> Iterator[str]:
    if not past:
        return
    yield from ("", f"Last changed on {past['last_changed']}.")
    partners = (f"{each['path']}  in {each['commits']} commits" for each in past["changes_with"])
    yield from _section("Changes with", partners, whole)


def _tests(tests: Iterable[Entry], commands: Iterable[str]) -> Iterator[str]:
    rows = (f"{_place(test)}  {test['reason']}" for test in tests)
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


def _place(record: Entry) -> str:
    return f"{record['path']}:{record['line']}  {record['name']}".rstrip()


def _member(record: Entry) -> str:
    return f"{record['path']}:{record['line']}  {record['label']} {record['signature']}"
