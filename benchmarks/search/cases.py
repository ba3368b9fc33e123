"""What a search is asked, what it should answer, and how an answer is scored."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

#: A hit has `path`, `line`, `name` and `kind`, as in `autokw find --json`.
Hits = list[dict]
Search = Callable[[str], Hits]
Ranker = Callable[[Path], Search]


@dataclass(frozen=True)
class CodeCase:
    """Any one of the right files answers it, and any one of the right definitions: (path, qualified name)."""

    style: str
    query: str
    right: tuple[str, ...]
    definitions: tuple[tuple[str, str], ...] = ()

    def scores(self, hits: Hits) -> dict[str, float]:
        """A file's rank is among the files of the hits. A right class's members are right too."""
        paths = list(dict.fromkeys(hit["path"] for hit in hits))
        found = [path in self.right for path in paths]
        scores = {"file first": any(found[:1]), "file in 5": any(found[:5])}
        if self.definitions:
            found = list(map(self.is_definition, hits))
            scores |= {"definition in 5": any(found[:5]), "in 10": any(found[:10])}
        return scores

    def is_definition(self, hit: dict) -> bool:
        return any(
            hit["path"] == path and f"{hit['name']}.".startswith(f"{name}.")
            for path, name in self.definitions
        )


@dataclass(frozen=True)
class MessageCase:
    """One of the first three hits must lie in a statement that makes it: (path, first line, last line)."""

    style: str
    query: str
    right: tuple[tuple[str, int, int], ...]

    def scores(self, hits: Hits) -> dict[str, float]:
        pairs = ((hit, *place) for hit in hits[:3] for place in self.right)
        return {
            "in 3": any(
                hit["path"] == path and first <= hit["line"] <= last for hit, path, first, last in pairs
            )
        }


@dataclass(frozen=True)
class NameCase:
    """One of the first five hits must have the name, qualified or not."""

    style: str
    query: str
    right: str

    def scores(self, hits: Hits) -> dict[str, float]:
        names = [(hit["name"] or "").rpartition(".")[2] for hit in hits[:5]]
        return {"in 5": self.right in names}


Case = CodeCase | MessageCase | NameCase
