"""The dotted paths of a configuration file that lead nowhere."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from ...model.links import Target
from ..checking import Checker, Missing


class ConfigurationChecker(Checker):
    """Only `module:name` is sure to be loaded. Another dotted path may be a logger's name or a pattern."""

    def missing(self, path: str, names: Collection[str]) -> Iterator[Missing]:
        for reference in self.files[path].references:
            dotted = reference.expression
            found = None if {*re.split("[.:]", dotted)}.isdisjoint(names) else self.find(dotted, path)
            if isinstance(found, Missing) and found.name in names:
                doubt = found.doubt if ":" in dotted else "it may not be loaded by that name"
                yield from (replace(found, line=line, doubt=doubt) for line in reference.lines)

    def find(self, name: str, asker: str) -> Target | Missing | None:
        return self.tree.checker("python").find(name, asker)
