"""What a folder says of itself, in its README, its package's docstring or the project's manifest."""

import re
from collections.abc import Sequence

from ..index.index import Index
from ..index.views import is_document
from ..languages.conventions import is_among_tests, is_test_data
from ..languages.project_name import MANIFESTS, description_in
from ..model.facts import Facts, Prose
from ..model.markup import plain
from ..paths import join, name_of, parent
from ..text.prose import ProseSyntax, read_prose
from ..text.stems import letters_of, stems_of
from ..text.words import is_function_word
from .summaries import own_summary

_ROOT_READMES = (".github/README.md", "docs/README.md", "docs/README.rst")
_READMES = (
    "readme.md",
    "readme.rst",
    "readme.markdown",
    "readme.mkd",
    "readme",
    "readme.txt",
    "index.rst",
    "index.md",
)
#: A README's opening is about the project if its first words have this many of the manifest's description.
_SHARED_WORDS, _OPENING_WORDS, _FEWEST_WORDS = 2, 14, 5
_DEFINES = re.compile(r"(?!This )(?:\S+ ){1,7}(?<![Tt]here )is an? ").match
_DEFINITION = re.compile(r"(?m)^(?<!\w\n)[`*_]*([\w.-]+?)[`*_]* is an? (?:.+\n?)+").finditer
#: How much of a README is searched for that, and of a manifest for the name.
_SOUGHT, _HEAD = 8000, 500
_TOP = 10


def introduction_of(index: Index, folder: str, own: Sequence[str]) -> tuple[str, Prose] | None:
    """It comes with the file that has it. `own` are the files right in the folder."""
    written = _written(index, folder, own)
    if folder and written:
        return written
    # A manifest among the tests is a sample.
    described = None if is_among_tests(f"{folder}/") else _described(index, folder)
    if not written:
        readmes = (name for name in own if not folder and name.lower() in _READMES and name in index.facts)
        return described or next((_defined(index, name, may_be_this=True) for name in readmes), None)
    if _is_about_project(written[1], described):
        is_notice = described and _is_a_notice(written[1], index.facts[written[0]].text, described[1])
        return described if is_notice else written
    # A README may open with its sponsors, with a slogan, or with how to install it.
    return _defined(index, written[0], may_be_this=not described) or described or written


def _is_a_notice(opening: Prose, readme: str, description: Prose) -> bool:
    """Whether it stands above the README's own copy of the manifest's description."""
    later = readme[:_SOUGHT].split("\n", opening.line - 1)[-1].split("\n\n")[1:]
    return not _DEFINES(plain(opening.summary)) and plain(description.summary).split() in map(
        str.split, later
    )


def _is_about_project(doc: Prose, described: tuple[str, Prose] | None) -> bool:
    opening = plain(doc.summary)
    words = opening.split()
    # A substitution of reStructuredText would stand there as it is written.
    if "|" in opening or not described:
        return "|" not in opening and bool(_DEFINES(opening) or opening.startswith(("A ", "An ")))
    shared = _words(" ".join(words[:_OPENING_WORDS])) & _words(plain(described[1].summary))
    return bool(_DEFINES(opening)) or (len(shared) >= _SHARED_WORDS and len(words) >= _FEWEST_WORDS)


def _defined(index: Index, readme: str, may_be_this: bool) -> tuple[str, Prose] | None:
    """The first paragraph that starts with the project's name, or with "This", and says what that is."""
    facts = index.facts[readme]
    manifests = (index.facts[each].text[:_HEAD] for each in (*MANIFESTS, "go.mod") if each in index.facts)
    names = letters_of(" ".join((facts.title, *manifests)))
    for found in _DEFINITION(facts.text, 0, _SOUGHT) if is_document(facts) else ():
        name = letters_of(found[1])
        if (may_be_this and name == "this") or (
            len(name) > 1 and name in names and not is_function_word(name)
        ):
            syntax = ProseSyntax.RST if facts.language == "rst" else ProseSyntax.MARKDOWN
            doc = read_prose(found[0], syntax, facts.text.count("\n", 0, found.start()) + 1)
            return (readme, doc) if doc else None
    return None


def _words(text: str) -> set[str]:
    return set(stems_of(" ".join(word for word in text.lower().split() if not is_function_word(word))))


def _described(index: Index, folder: str) -> tuple[str, Prose] | None:
    for path in (join(folder, name) for name in MANIFESTS):
        text = index.facts[path].text if path in index.facts else ""
        # In code, a value without quotes is an expression.
        if (found := description_in(text, max(0, text.rfind("setup(")) if path.endswith(".py") else 0)) and (
            path.endswith(".cfg") or text[found.start(1) - 1] in "\"'\n"
        ):
            # Within triple quotes it may go on over several lines.
            is_long = text.endswith('"""\n', 0, found.start(1))
            said = " ".join(text[found.start(1) :].partition('"""')[0].split()) if is_long else found[1]
            return path, Prose((said,), line=text.count("\n", 0, found.start(1)) + 1)
    return None


def _written(index: Index, folder: str, own: Sequence[str]) -> tuple[str, Prose] | None:
    if is_test_data(f"{parent(folder)}/"):
        return None  # A sample's README is made up.
    if not folder:
        # Forges show a README from these folders too.
        own = [*own, *_ROOT_READMES]
    docs = {
        path: doc for path in own if path in index.facts and (doc := own_summary(path, index.facts[path]))
    }
    packages = [path for path in docs if index.links[path].is_package]
    by_name = {name_of(path).lower(): path for path in reversed(docs) if parent(path) == folder}
    # A manual's index page opens with a slogan or with a topic of its own, and the titles beside it say more.
    readmes = [by_name[name] for name in _READMES if name in by_name and not (folder and "index" in name)]
    # In Go, any file may hold the comment on its package.
    opening = f"Package {name_of(folder)} "
    speakers = [path for path, doc in docs.items() if plain(doc.summary).startswith(opening)]
    news = [path for path in readmes if plain(docs[path].summary).endswith("!")]
    for path in (
        *packages,
        *(speakers if news else ()),
        *readmes,
        *speakers,
        *(each for each in _ROOT_READMES if each in docs and not folder),
    ):
        return path, docs[path]
    # A README that opens with badges and a list still has its title.
    titled = (
        name
        for name in own
        if not folder and name.lower() in _READMES and name in index.facts and index.facts[name].title
        if _opens_with_title(index.facts[name])
    )
    return next(((name, Prose((index.facts[name].title,))) for name in titled), None)


def _opens_with_title(facts: Facts) -> bool:
    """A first heading that stands further down, or below some text, is that of a section."""
    line = facts.symbols[0].line if facts.symbols else 1
    return line <= _TOP and not any(each[:1].isalpha() for each in facts.text.split("\n", line)[: line - 1])
