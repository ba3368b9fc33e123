"""The dotted paths in a configuration or build file. Those that name something in the tree are linked."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ...model.facts import Reference
from ...model.kinds import Role
from ...model.links import Links
from ...text.lines import Lines
from ..collect import Occurrence, group_references
from ..dotted_paths import DottedPathLinker

#: A file with more is data.
_MAX_MENTIONS = 2_000
_COMMENT_OR_PATH = re.compile(
    # Comments, the headers of tables, and addresses name nothing.
    r"(?<!\S)#.*|^[ \t]*(?:;|//).*|^\[[\w.\[ -]+\]|://\S+"
    # A path is no part of a longer word or of a file's path, and no key of TOML.
    r"|(?<![\w./\\$@{-])(?P<path>[A-Za-z_]\w*+(?:[.:][A-Za-z_]\w*+)++)(?![/\\@-]|[ \t]+=[^=])",
    re.MULTILINE,
)
_FILE_NAME = re.compile(r"\w+\.(?:py|json|ya?ml|toml|ini|cfg|txt|md|rst|html|xml|csv|log|db|sh|js)").fullmatch


def dotted_paths(text: str) -> tuple[Reference, ...]:
    """The references that dotted names such as `shop.cart:main` make in a configuration file."""
    return group_references(islice(_occurrences(text), _MAX_MENTIONS), Lines(text), ())


def _occurrences(text: str) -> Iterator[Occurrence]:
    for found in _COMMENT_OR_PATH.finditer(text):
        if found["path"] and not _FILE_NAME(found["path"]):
            yield found["path"], found.start(), len(found["path"]), Role.MENTION, ""


class ConfigurationLinker(DottedPathLinker):
    """Links the dotted names in a configuration file to Python's definitions."""

    keeps_tables = False

    def link(self, path: str) -> Links:
        return Links(references=self.targets(path))
