"""The sentences in which a project's documents say what one of its definitions is."""

import re

from ..index.index import Index
from ..model.kinds import FileKind
from ..model.markup import Part, plain
from ..store.tables import table
from ..text.prose import ProseSyntax, read_prose
from .wording import as_sentence, to_place

#: A paragraph that opens with a name as the subject of a verb in the present tense.
_ABOUT_A_NAME = re.compile(
    r"(?:\A|\n\n)(?P<paragraph>(?:(?:The|An?) )?(?::[\w:]+:|\{[\w:]+\})?"
    r"`+[~.]*(?:\w+\.)*(?P<name>\w+)(?:\(\))?`+"
    r"(?: (?:class|function|object|type|struct|component|hook))?\s+(?:is|[a-z]+[^\Ws]s)\s.*(?:\n.+)*)"
)
#: What such a sentence says of a change or a detail is no description.
_PASSING = re.compile(r"\b(?:also|now|no longer|not|deprecated|was|above|below)\b").search
#: A project often bears the name of its main class.
_OF_A_PROJECT = re.compile(r" is an? (?:\S+ ){0,3}(?:library|package|project|framework)\b").search
_HISTORY = re.compile(r"change|news|history|release|migrat|upgrad|whatsnew", re.IGNORECASE).search
#: A name of one word may well mean something else.
_DISTINCT = re.compile(r"[a-z][A-Z]|[a-z]_[a-z]").search


def doc_sentence(index: Index, name: str) -> list[Part]:
    """The first that any document has on a definition's own name, with a link to it. Mostly there is none."""
    if not _DISTINCT(name):
        return []
    return next((list(sentence) for sentence in _sentences(index)[name].values()), [])


def _documents(index: Index) -> list[str]:
    paths = index.facts.of_languages(["markdown", "rst"])
    return [path for path in paths if index.kinds[path] is FileKind.DOCS and not _HISTORY(path)]


@table(over=_documents)
def _sentences(index: Index, path: str) -> dict[str, tuple[Part, ...]]:
    facts = index.facts[path]
    syntax = ProseSyntax.RST if facts.language == "rst" else ProseSyntax.MARKDOWN
    sentences: dict[str, tuple[Part, ...]] = {}
    for found in _ABOUT_A_NAME.finditer(facts.text):
        line = facts.text.count("\n", 0, found.start("paragraph")) + 1
        prose = read_prose(found["paragraph"], syntax, line)
        sentence = as_sentence(prose.summary) if prose else ()
        if (
            sentence
            and not _OF_A_PROJECT(plain(sentence))
            and not any(isinstance(part, str) and _PASSING(part) for part in sentence)
        ):
            sentences.setdefault(found["name"], (*sentence, " (", to_place(path, line), ")"))
    return sentences
