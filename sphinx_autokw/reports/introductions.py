"""What a folder says of itself, in its README, its package's docstring or the project's manifest."""

import re
from collections.abc import Sequence

from ..index.index import Index
from ..languages.conventions import is_test_data
from ..languages.project_name import MANIFESTS, description_in
from ..model.facts import Prose
from ..model.markup import plain
from ..paths import join, name_of, parent
from ..text.stems import stems_of
from ..text.words import is_function_word
from .summaries import own_summary

_ROOT_READMES = (".github/README.md", "docs/README.md", "docs/README.rst")
_READMES = ("readme.md", "readme.rst", "readme.markdown", "readme", "readme.txt", "index.rst", "index.md")
#: A README's opening is about the project if its first words have this many of the manifest's description.
_SHARED_WORDS, _OPENING_WORDS = 2, 14
#: A first heading further down is that of a section.
_TOP = 10


def introduction_of(index: Index, folder: str, own: Sequence[str]) -> tuple[str, Prose] | None:
    """It comes with the file that has it. `own` are the files right in the folder."""
    written = _written(index, folder, own)
    if folder and written:
        return written
    described = _described(index, folder)
    if not written or not described:
        return written or described
    # A README may open with its sponsors, or with how to install it.
    opening = plain(written[1].summary)
    words = opening.split()
    shared = _words(" ".join(words[:_OPENING_WORDS])) & _words(plain(described[1].summary))
    is_about_it = len(shared) >= _SHARED_WORDS and len(words) > _SHARED_WORDS + 1
    is_a_definition = bool(re.search(r" is an? ", opening)) and not opening.startswith("This is")
    # A substitution of reStructuredText would stand there as it is written.
    return written if (is_about_it or is_a_definition) and "|" not in opening else described


def _words(text: str) -> set[str]:
    return set(stems_of(" ".join(word for word in text.lower().split() if not is_function_word(word))))


def _described(index: Index, folder: str) -> tuple[str, Prose] | None:
    for path in (join(folder, name) for name in MANIFESTS):
        text = index.facts[path].text if path in index.facts else ""
        # In code, a value without quotes is an expression.
        if (found := description_in(text, max(0, text.rfind("setup(")) if path.endswith(".py") else 0)) and (
            path.endswith(".cfg") or text[found.start(1) - 1] in "\"'\n"
        ):
            return path, Prose((found[1],), line=text.count("\n", 0, found.start(1)) + 1)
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
    readmes = [by_name[name] for name in _READMES if name in by_name]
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
        if all(each.line <= _TOP for each in index.facts[name].symbols[:1])
    )
    return next(((name, Prose((index.facts[name].title,))) for name in titled), None)
