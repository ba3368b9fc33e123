"""The users that the graph cannot show: of a deleted override, and of a file that code opens by name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..index.index import Index
from ..languages.files import FACTS_PASS
from ..model.facts import Facts, Symbol
from ..model.links import Target
from ..paths import name_of, parent
from ..scan.spans import line_owners
from ..store.tables import table
from ..text.tokens import Style, unpack

#: The one comment that is a use of a file.
_EMBEDS = "//go:embed"
_DOTTED = re.compile(r"(?<![\w-])[\w-]*+(?:\.[\w-]++)+")


class User(NamedTuple):
    """A definition or a top level of today's tree, and how it depends on a change."""

    source: Target
    reason: str
    #: Where a top level does so.
    line: int = 1
    #: What it uses is gone, so it is worth listing even if it is test code.
    is_broken: bool = False


def users_of_deleted_override(index: Index, deleted: Target, was: Symbol) -> Iterator[User]:
    """The callers of the inherited method that takes a deleted one's place."""
    for ancestor in index.links[deleted.path].ancestors.get(was.parent, ()):
        for symbol in index.calls.symbols(ancestor.path).values():
            if (symbol.parent, symbol.short_name) == (ancestor.symbol, was.short_name):
                for caller in index.calls.direct_callers(Target(ancestor.path, symbol.name)):
                    if caller.source.symbol and not index.calls.is_constructor(caller.source):
                        yield User(caller.source, f"uses {symbol.name}, whose override {was.name} is gone")


def users_by_name(index: Index, path: str) -> Iterator[User]:
    """The code that has a file's name in a string, after nothing but folders that the file stands in."""
    name = name_of(path)
    written = re.compile(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)")
    # A string such as "__init__.py" means no one file, unless it has a folder or stands beside the file.
    is_common = any(other != path and index.language(other).follows_uses for other in index.facts.named(name))
    keys = _DOTTED.findall(name)
    for user in _strings(index).paths(keys[-1]) if keys else index.files.code():
        facts = index.facts[user]
        if user == path or name not in facts.text or not index.language(user).follows_uses:
            continue
        needs_folder = is_common and parent(user) != parent(path)
        offsets = [
            found.start()
            for start, end in _string_spans(facts)
            for found in written.finditer(facts.text, start, end)
            if _may_lead_to(facts.text[start : found.end()], path, needs_folder)
        ]
        owners = line_owners(facts.symbols, facts.text.split("\n")) if offsets else []
        for offset in offsets:
            line = facts.text.count("\n", 0, offset)
            yield User(index.calls.owners(user)[owners[line]], f"names {path}", line + 1)


@FACTS_PASS.includes
@table(over=lambda index: index.files.code())
def _strings(index: Index, path: str) -> dict[str, None]:
    """The words with a suffix that a file's strings hold."""
    facts = index.facts[path]
    return dict.fromkeys(
        _DOTTED.findall("\n".join(facts.text[start:end] for start, end in _string_spans(facts)))
    )


def _string_spans(facts: Facts) -> list[tuple[int, int]]:
    tokens = unpack(facts.tokens)
    return [
        (start, end)
        for start, end, style in tokens
        if style == Style.STRING or facts.text.startswith(_EMBEDS, start)
    ]


def _may_lead_to(string: str, path: str, needs_folder: bool) -> bool:
    written = re.split(r"[^\w./-]", string.replace("\\", "/"))[-1]
    folders = [part for part in written.split("/")[:-1] if part.strip(".")]
    if needs_folder and not folders:
        return False
    return all(mine == its for mine, its in zip(folders[::-1], path.split("/")[-2::-1], strict=False))
