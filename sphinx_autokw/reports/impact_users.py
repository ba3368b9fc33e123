"""The users that the graph cannot show: of a deleted override, and of a file that code opens by name."""

from collections.abc import Iterator
from typing import NamedTuple

from ..index.index import Index
from ..model.facts import Symbol
from ..model.links import Target
from ..paths import name_of, parent
from .named_files import namers_in, namers_of_file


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
    """The code that has a file's name in a string."""
    name = name_of(path)
    # A string such as "__init__.py" means no one file, unless it has a folder or stands beside the file.
    is_common = any(other != path and index.language(other).follows_uses for other in index.facts.named(name))
    namers = namers_of_file(index, path, needs_folder=is_common, only_code=True)
    if "." not in name:
        code = (user for user in index.files.code() if index.language(user).follows_uses)
        namers = (
            each
            for user in code
            for each in namers_in(index, user, path, is_common and parent(user) != parent(path))
        )
    return (User(each.source, f"names {path}", each.line) for each in namers)
