"""`autokw find`: what the look-up finds, in the same order."""

from __future__ import annotations

from ..index.index import Index
from ..index.search.finder import Finder
from ..model.markup import plain
from ..store.results import stored


def finder_of(index: Index, with_source: bool = True) -> Finder:
    return Finder(_shards(index, "source" * with_source))


@stored
def _shards(index: Index, source: str) -> dict[str, bytes]:
    from ..reports.search import search_data, search_files

    def about(path: str) -> tuple[str, str]:
        facts = index.facts.get(path)
        return "", plain(facts.doc.summary) if facts and facts.doc else ""

    return dict(search_data(search_files(index, about), index, bool(source)))
