"""The innermost definitions that differ between two states of some files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from itertools import product

from ..index.index import Index
from ..model.facts import NO_OWNER, Facts, Symbol
from ..model.links import Target
from ..model.record import Record
from ..scan.reach_words import code_lines_of
from ..scan.spans import line_owners

#: The share of their lines that a deleted and an added file must have in common to be one, as in git.
_RENAMED = 0.5
_MAX_RENAME_PAIRS = 40_000
#: A line that imports, and also makes a second call or has a second statement.
_DOES_MORE = re.compile(r"[\w)\]]\(.*[\w)\]]\(|;\s*(?!import\b|use\b)\w").search


class ChangeKind(StrEnum):
    """What happened to a file or a definition."""

    MODIFIED = auto()
    ADDED = auto()
    DELETED = auto()
    RENAMED = auto()
    #: Nothing was compared: the user named it.
    ASKED = auto()
    #: Of a file: its code outside any definition changed, or only the imports and comments there.
    TOP_LEVEL = auto()
    PREAMBLE = auto()
    #: Of a file: only blank lines, or the order of its definitions.
    LAYOUT = auto()


class Change(Record):
    """What is deleted has the path and the line that it had."""

    target: Target
    line: int
    kind: ChangeKind
    #: The path that a renamed file had.
    old_path: str = ""
    #: It is added or deleted with the file or the definition around it.
    is_implied: bool = False


def changes_between(index: Index, paths: Sequence[str], before: Mapping[str, Facts]) -> list[Change]:
    """In path order. `paths` may differ from what they were, and `before` has those that were there."""
    present = [path for path in paths if path in index.entries]
    deleted = [path for path in before if path not in index.entries]
    renames = _renames(index, [path for path in present if path not in before], deleted, before)
    changes = []
    for path in sorted({*present, *deleted} - set(renames.values())):
        old, new = before.get(renames.get(path, path)), index.facts.get(path, Facts())
        if path in renames:
            changes.append(Change(Target(path), 1, ChangeKind.RENAMED, renames[path]))
        if not old:
            changes += _whole_file(path, new, ChangeKind.ADDED)
        elif path not in index.entries:
            changes += _whole_file(path, old, ChangeKind.DELETED)
        elif old.problem or new.problem or path not in index.facts:
            changes.append(Change(Target(path), 1, ChangeKind.MODIFIED))
        elif old.text != new.text:
            changes += _differences(path, old, new) or [Change(Target(path), 1, ChangeKind.LAYOUT)]
    return changes


def _renames(
    index: Index, added: Sequence[str], deleted: Sequence[str], before: Mapping[str, Facts]
) -> dict[str, str]:
    """By new path: the old one. Git cannot tell this of a file that is not yet tracked."""
    old = {path: frozenset(before[path].text.split("\n")) - {""} for path in deleted}
    new = {path: frozenset(index.facts.get(path, Facts()).text.split("\n")) - {""} for path in added}
    by_lines = {lines: path for path, lines in old.items()}
    pairs = [(path, by_lines[lines]) for path, lines in new.items() if lines in by_lines]
    if len(old) * len(new) <= _MAX_RENAME_PAIRS:
        pairs = list(product(new, old))
    likeness = {
        (path, was): len(new[path] & old[was]) / max(len(new[path]), len(old[was]), 1) for path, was in pairs
    }
    renames: dict[str, str] = {}
    for path, was in sorted(pairs, key=likeness.__getitem__, reverse=True):
        if likeness[path, was] >= _RENAMED and path not in renames and was not in renames.values():
            renames[path] = was
    return renames


def _whole_file(path: str, facts: Facts, kind: ChangeKind) -> list[Change]:
    symbols = _by_name(facts)
    return [
        Change(Target(path), 1, kind),
        *(
            Change(Target(path, name), symbols[name].line, kind, is_implied=True)
            for name in own_lines(facts)
            if name
        ),
    ]


def _differences(path: str, old: Facts, new: Facts) -> list[Change]:
    was, now = own_lines(old), own_lines(new)
    old_symbols, new_symbols = _by_name(old), _by_name(new)
    changes = []
    for name in filter(None, now):
        if name not in old_symbols:
            changes.append(_only_in(path, name, new_symbols, old_symbols, ChangeKind.ADDED))
        elif list(was.get(name, {}).values()) != list(now[name].values()):
            changes.append(
                Change(
                    Target(path, name),
                    _edited_line(new, name, was.get(name, {}), now[name]),
                    ChangeKind.MODIFIED,
                )
            )
    gone = [name for name in was if name and name not in new_symbols]
    changes += [_only_in(path, name, old_symbols, new_symbols, ChangeKind.DELETED) for name in gone]
    if list(was[""].values()) != list(now[""].values()):
        fresh = Counter(now[""].values()) - Counter(was[""].values())
        line = next((number for number, text in now[""].items() if text in fresh), 1)
        changes.insert(0, Change(Target(path), line, _top_level_change(old, new, was[""], now[""])))
    return changes


def _edited_line(facts: Facts, name: str, was: Mapping[int, str], now: Mapping[int, str]) -> int:
    """Of several definitions of one name, that of the first which differs."""
    pairs = zip(now, was.values(), strict=False)
    edited = next((number for number, text in pairs if now[number] != text), max(now))
    namesakes = [symbol for symbol in facts.symbols if symbol.name == name]
    return next((symbol.line for symbol in namesakes if symbol.end_line >= edited), namesakes[0].line)


def _only_in(
    path: str, name: str, own: Mapping[str, Symbol], other: Mapping[str, Symbol], kind: ChangeKind
) -> Change:
    symbol = own[name]
    is_implied = symbol.parent in own and symbol.parent not in other
    return Change(Target(path, name), symbol.line, kind, is_implied=is_implied)


def _top_level_change(old: Facts, new: Facts, was: Mapping[int, str], now: Mapping[int, str]) -> ChangeKind:
    if not new.references and not new.imports:
        return ChangeKind.MODIFIED
    if list(_statements(old, was)) == list(_statements(new, now)):
        return ChangeKind.PREAMBLE
    return ChangeKind.TOP_LEVEL


def own_lines(facts: Facts) -> dict[str, dict[int, str]]:
    """By definition, and under "" for the top level: the lines that no definition inside it holds."""
    lines = facts.text.split("\n")
    found: dict[str, dict[int, str]] = defaultdict(dict, {"": {}})
    for number, (line, owner) in enumerate(zip(lines, line_owners(facts.symbols, lines), strict=True), 1):
        if line.strip():
            name = "" if owner == NO_OWNER else facts.symbols[owner].name
            found[name][number] = line.rstrip()
    return found


def _by_name(facts: Facts) -> dict[str, Symbol]:
    """Of several definitions of one name, the first with a body counts."""
    symbols = sorted(facts.symbols, key=lambda symbol: symbol.declaration)
    return {symbol.name: symbol for symbol in reversed(symbols)}


def _statements(facts: Facts, top_level: Mapping[int, str]) -> Iterator[str]:
    """The top level's code, without comments, docstrings and imports."""
    lines = code_lines_of(facts)
    imports = {each.line for each in facts.imports}
    open_brackets = 0
    for number in top_level:
        code = lines[number - 1].strip()
        if (number in imports and not _DOES_MORE(code)) or open_brackets > 0:
            open_brackets += sum(map(code.count, "({")) - sum(map(code.count, ")}"))
        elif code:
            yield code
