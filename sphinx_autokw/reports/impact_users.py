"""The users that today's graph cannot show: of what is deleted, and of a file that code opens by name."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..index.index import Index
from ..index.views import is_document
from ..languages.table import language_by_id, workspace_of
from ..model.facts import NO_OWNER, Facts, Symbol
from ..model.links import Links, Target
from ..paths import name_of, parent
from ..scan.spans import line_owners
from ..text.tokens import Style, unpack
from .impact_changes import Change, ChangeKind, own_lines
from .testing import subject

#: The one comment that is a use of a file.
_EMBEDS = "//go:embed"


class User(NamedTuple):
    """A definition or a top level of today's tree, and how it depends on a change."""

    source: Target
    reason: str
    #: Where a top level does so.
    line: int = 1
    #: What it uses is gone, so it is worth listing even if it is test code.
    is_broken: bool = False


def users_of_deleted(index: Index, changes: Sequence[Change], before: Mapping[str, Facts]) -> Iterator[User]:
    """Whatever used a deleted definition, or a file that is gone from its path, and still spells its name.

    Only the files that spell such a name are linked again, against the tree as it was.
    """
    old_paths = {change.target.path: change.old_path for change in changes if change.old_path}
    new_paths = {old: new for new, old in old_paths.items()}
    gone = set(map(Target, new_paths))
    for change in changes:
        if change.kind is ChangeKind.DELETED:
            gone.add(Target(old_paths.get(change.target.path, change.target.path), change.target.symbol))
    stranded = _importers_of_dropped(index, before)
    suspects = {*stranded, *_spelling(index, _names_of(gone, before))}
    if not suspects:
        return
    kept = {path: facts for path, facts in index.facts.items() if path not in old_paths}
    old_tree = workspace_of(dict(sorted((kept | dict(before)).items())), index.workspace.root_name)
    for path in sorted(suspects):
        old_path = old_paths.get(path, path)
        was = old_tree.files[old_path]
        links = old_tree.link(old_path)
        reasons = {
            target: f"used {target.symbol}, which is gone" for target in gone.intersection(links.references)
        }
        if path not in before:
            for target in _unlinked(links, index.links[path]):
                if target.path in new_paths:
                    reasons.setdefault(
                        target, f"used {target.symbol}, which is now in {new_paths[target.path]}"
                    )
                elif path in stranded:
                    reasons.setdefault(
                        target, f"used {target.symbol}, which {stranded[path]} no longer offers"
                    )
        yield from _still_importing(path, index.facts[path], links, gone)
        yield from _still_using(path, index.facts[path], was, links, reasons)
        for name, body in links.counterparts.items():
            if body in gone and name in index.calls.symbols(path):
                yield User(
                    Target(path, name), f"declares {body.symbol}, which is gone from {body.path}", 1, True
                )


def users_of_deleted_override(index: Index, deleted: Target, was: Symbol) -> Iterator[User]:
    """The callers of the inherited method that takes a deleted one's place."""
    for ancestor in index.links[deleted.path].ancestors.get(was.parent, ()):
        for symbol in index.calls.symbols(ancestor.path).values():
            if (symbol.parent, symbol.short_name) == (ancestor.symbol, was.short_name):
                for caller in index.calls.direct_callers(Target(ancestor.path, symbol.name)):
                    if caller.source.symbol and not index.calls.is_constructor(caller.source):
                        yield User(caller.source, f"uses {symbol.name}, whose override {was.name} is gone")


def _unlinked(was: Links, now: Links) -> Iterator[Target]:
    """What an unchanged file's names led to, and no longer do."""
    for target, today in zip(was.references, now.references, strict=False):
        if target and not today:
            yield target


def _importers_of_dropped(index: Index, before: Mapping[str, Facts]) -> dict[str, str]:
    """The unchanged files that spell a name which a file no longer imports, each with that file."""
    found = {}
    for path in before:
        if path not in index.facts or index.facts[path].problem:
            continue
        was, now = (
            {name for each in facts.imports for name in each.members}
            for facts in (before[path], index.facts[path])
        )
        for name in was - now:
            for importer in index.views.importers(path):
                if importer.path not in before and name in index.facts[importer.path].text:
                    found[importer.path] = path
    return found


def _spelling(index: Index, names: Collection[str]) -> Iterator[str]:
    """The code and the configuration that have one of these words."""
    if not names:
        return
    spells = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names)))})\b").search
    for path, facts in index.facts.items():
        # A plain search is many times quicker, and rules out most files.
        if (
            any(name in facts.text for name in names)
            and (index.language(path).follows_uses or (facts.references and not is_document(facts)))
            and spells(facts.text)
        ):
            yield path


def _names_of(gone: Collection[Target], before: Mapping[str, Facts]) -> set[str]:
    """A method that runs without being named, as a constructor does, is found by its class."""
    names = {subject(target.path) for target in gone if not target.symbol}
    for path, facts in before.items():
        if not is_document(facts) and (facts.references or facts.linking):
            for symbol in facts.symbols:
                if not symbol.local and Target(path, symbol.name) in gone:
                    names.update((symbol.short_name, re.split(r"\W", symbol.parent)[-1]))
    return names - {""}


def _still_importing(path: str, now: Facts, links: Links, gone: Collection[Target]) -> Iterator[User]:
    imports = {each.name: each.line for each in now.imports}
    for each in links.dependencies:
        if each.path and Target(each.path) in gone and each.written.name in imports:
            yield User(Target(path), f"imports {each.path}, which is gone", imports[each.written.name], True)


def _still_using(
    path: str, now: Facts, was: Facts, links: Links, reasons: Mapping[Target, str]
) -> Iterator[User]:
    #: Each the name of a user, what it used, and how it spelled that.
    uses: dict[tuple[str, Target, str], None] = {}
    for reference, target in zip(was.references, links.references, strict=False):
        if target and target.symbol and target in reasons:
            for offset, _, owner in reference.spots:
                name = "" if owner == NO_OWNER else was.symbols[owner].name
                uses[name, target, was.text[offset : offset + reference.length]] = None
    if not uses:
        return
    lines = own_lines(now)
    if not language_by_id(now.language).follows_uses:
        # Its references belong to the file, though they stand under keys.
        lines[""] = dict(enumerate(now.text.split("\n"), 1))
    for name, target, spelling in uses:
        spells = re.compile(rf"(?<!\w){re.escape(spelling)}(?!\w)").search
        line = next((number for number, text in lines.get(name, {}).items() if spells(text)), 0)
        if line:
            yield User(Target(path, name), reasons[target], line, True)


def users_by_name(index: Index, path: str) -> Iterator[User]:
    """The code that has a file's name in a string, after nothing but folders that the file stands in."""
    name = name_of(path)
    written = re.compile(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)")
    # A string such as "__init__.py" means no one file, unless it has a folder or stands beside the file.
    is_common = any(
        other != path and name_of(other) == name and index.language(other).follows_uses
        for other in index.facts
    )
    for user, facts in index.facts.items():
        if user == path or name not in facts.text or not index.language(user).follows_uses:
            continue
        needs_folder = is_common and parent(user) != parent(path)
        offsets = [
            found.start()
            for start, end, style in unpack(facts.tokens)
            if style == Style.STRING or facts.text.startswith(_EMBEDS, start)
            for found in written.finditer(facts.text, start, end)
            if _may_lead_to(facts.text[start : found.end()], path, needs_folder)
        ]
        owners = line_owners(facts.symbols, facts.text.split("\n")) if offsets else []
        for offset in offsets:
            line = facts.text.count("\n", 0, offset)
            yield User(index.calls.owners(user)[owners[line]], f"names {path}", line + 1)


def _may_lead_to(string: str, path: str, needs_folder: bool) -> bool:
    written = re.split(r"[^\w./-]", string.replace("\\", "/"))[-1]
    folders = [part for part in written.split("/")[:-1] if part.strip(".")]
    if needs_folder and not folders:
        return False
    return all(mine == its for mine, its in zip(folders[::-1], path.split("/")[-2::-1], strict=False))
