"""A hash of all that the ranking of tests reads. It holds no line or offset."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from ..model.facts import Facts
from ..model.kinds import FileKind
from ..model.links import Links
from ..model.record import digest
from .views import is_document

_OF_SYMBOL = attrgetter("name", "kind", "parent", "short_name", "label", "declaration", "local", "test_only")
_OF_REFERENCE = attrgetter("role", "owners")
_OF_LINKS = attrgetter("references", "ancestors", "overrides", "counterparts", "companions", "tests")


def inputs_digest(
    facts: Mapping[str, Facts],
    links: Mapping[str, Links],
    kinds: Mapping[str, FileKind],
    partners: Mapping[str, Sequence[str]],
) -> str:
    """`partners` has each file to rank, with the test files that change with it."""
    files = [
        (path, kinds[path], _file_digest(own, links[path]))
        for path, own in facts.items()
        if not is_document(own)
    ]
    return digest(files, partners)


def _file_digest(facts: Facts, links: Links) -> str:
    return digest(
        facts.language,
        facts.test_words,
        list(map(_OF_SYMBOL, facts.symbols)),
        list(map(_OF_REFERENCE, facts.references)),
        [dependency.path for dependency in links.dependencies],
        _OF_LINKS(links),
    )
