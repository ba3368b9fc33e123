"""One sentence on each folder: its own, or else one on what it defines or holds."""

from collections import Counter
from collections.abc import Container, Sequence

from ..index.index import Index
from ..model.facts import Prose
from ..model.kinds import FileKind, SymbolKind
from ..model.links import Target
from ..model.markup import Part, plain
from ..paths import join, name_of
from .reading import Reading
from .summaries import definition_link, main_symbols
from .wording import counted, listed

_NAMED = 3
#: The names come from this many of the folder's weightiest files.
_FILES_ASKED = 8
_LANGUAGES_NAMED = 2
_FILE_NOUNS = {"Text": "plain text file"}
_READMES = ("README.md", "README.rst", "README", "README.txt", "readme.md", "index.rst", "index.md")


def introduction_of(index: Index, folder: str, own: Sequence[str]) -> tuple[str, Prose] | None:
    """What its package or its README says, and which file that is. `own` are the files right in it."""
    docs = {path: doc for path in own if path in index.facts and (doc := index.facts[path].doc)}
    packages = [path for path in docs if index.links[path].is_package]
    readmes = [path for name in _READMES if (path := join(folder, name)) in docs]
    # In Go, any file may hold the comment on its package.
    opening = f"Package {name_of(folder)} "
    speakers = [path for path, doc in docs.items() if plain(doc.summary).startswith(opening)]
    for path in (*packages, *readmes, *speakers):
        return path, docs[path]
    return None


def derived_summary(index: Index, paths: Sequence[str], readings: Sequence[Reading]) -> tuple[Part, ...]:
    """For a folder that says nothing of itself. `paths` are all the files under it."""
    return _of_definitions(index, paths, readings) or _of_tests(index, paths) or _of_languages(index, paths)


def _of_definitions(index: Index, paths: Sequence[str], readings: Sequence[Reading]) -> tuple[Part, ...]:
    """Each file's leading definition before any file's second, and the public and much used first."""
    ranked = []
    for reading in readings[:_FILES_ASKED]:
        for place, symbol in enumerate(main_symbols(index, reading.path)[: _NAMED + 1]):
            users = index.views.user_count(Target(reading.path, symbol.name))
            ranked.append(((symbol.private, place, -users.bit_length()), reading.path, symbol))
    ranked.sort(key=lambda each: each[0])
    # A header and its implementation, or two programs, have names in common.
    links: dict[str, Part] = {}
    for _, path, symbol in ranked:
        links.setdefault(symbol.short_name, definition_link(path, symbol))
    if not links:
        return ()
    names = listed(list(links.values())[:_NAMED])
    if len(links) > _NAMED or any(_defines_more(index, path, links.keys()) for path in paths):
        return ("Defines ", *names, ", among others.")
    return ("Defines ", *names, ".")


def _defines_more(index: Index, path: str, named: Container[str]) -> bool:
    """A file that is not worth reading first, such as one of types, has definitions too."""
    if path not in index.facts or index.kinds[path] is FileKind.TEST:
        return False
    own = main_symbols(index, path)
    return any(each.kind is not SymbolKind.KEY and each.short_name not in named for each in own)


def _of_tests(index: Index, paths: Sequence[str]) -> tuple[Part, ...]:
    tests = sum(len(index.links[path].tests) for path in paths if index.kinds.get(path) is FileKind.TEST)
    if not tests:
        return ()
    # Those that a project's own wrapper or a loop makes are not seen.
    return (f"Holds at least {counted(tests, 'test')}.",)


def _of_languages(index: Index, paths: Sequence[str]) -> tuple[Part, ...]:
    languages = Counter(index.facts[path].language_name for path in paths if path in index.facts)
    if not languages:
        return ("Holds only binary files.",)
    leading = languages.most_common(_LANGUAGES_NAMED)
    kinds = [counted(count, _FILE_NOUNS.get(name, f"{name} file")) for name, count in leading]
    others = len(paths) - sum(count for _, count in leading)
    if others:
        kinds.append(counted(others, "other"))
    return ("Holds ", *listed(kinds), ".")
