"""What a search is asked, what it should answer, and how an answer is scored."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log2
from pathlib import Path

#: A hit has `path`, `line`, `name` and `kind`, as in `autokw find --json`.
Hits = list[dict]
Search = Callable[[str], Hits]
Ranker = Callable[[Path], Search]


@dataclass(frozen=True)
class FileCase:
    """Scored by NDCG@10. Any one of the right files answers it, so only the first to appear counts."""

    style: str
    query: str
    right: tuple[str, ...]

    def score(self, hits: Hits) -> float:
        paths = list(dict.fromkeys(hit["path"] for hit in hits))
        for rank, path in enumerate(paths[:10], 1):
            if path in self.right:
                return 1 / log2(rank + 1)
        return 0.0


@dataclass(frozen=True)
class MessageCase:
    """One of the first three hits must lie in a statement that makes it: (path, first line, last line)."""

    style: str
    query: str
    right: tuple[tuple[str, int, int], ...]

    def score(self, hits: Hits) -> float:
        for hit in hits[:3]:
            for path, first, last in self.right:
                if hit["path"] == path and first <= (hit["line"] or 0) <= last:
                    return 1.0
        return 0.0


@dataclass(frozen=True)
class NameCase:
    """One of the first five hits must have the name, qualified or not."""

    style: str
    query: str
    right: str

    def score(self, hits: Hits) -> float:
        names = [(hit["name"] or "").rpartition(".")[2] for hit in hits[:5]]
        return float(self.right in names)


Case = FileCase | MessageCase | NameCase
