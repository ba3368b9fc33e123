"""One sentence on a folder that has neither library code nor tests: what it holds, and who names it."""

import re
from collections import Counter
from collections.abc import Sequence

from ..index.index import Index
from ..languages.conventions import is_image
from ..model.facts import Facts
from ..model.kinds import FileKind
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag
from ..paths import name_of, parent, relative
from .contents import files_under
from .data_summaries import FONTS
from .main_definitions import definition_link, main_symbols
from .maps import part_of
from .namer_summaries import of_folder_namers
from .summaries import summary_of
from .wording import (
    first_few,
    listed,
    listed_first,
    listed_with_rest,
    quoted,
    to_place,
    to_places,
    to_subfolder,
)

#: The share of a folder that makes it a folder of parts.
IN_SUBFOLDERS = 0.7
_NAMED = 3
_FILES_ASKED = 40
_LANGUAGES_NAMED = 2
_FILE_NOUNS = {"Text": "plain text file", "Dockerfile": "Dockerfile", "Makefile": "Makefile"}
_IN_ANY_MANUAL = re.compile(r"(?i)index|change|history|release|news|licen[cs]e|contributing").match
_HOLDS, _AMONG = "Holds ", "; among them are "


def of_contents(index: Index, folder: str, paths: Sequence[str]) -> tuple[Part, ...]:
    """`paths` are all its files, at any depth."""
    if [*map(name_of, paths)] in ([".gitkeep"], [".keep"]):
        return ("Empty, but for the file that makes Git keep it.",)
    texts = files_under(index, folder)
    return (
        _of_documents(index, texts)
        or _of_translations(paths)
        or _of_only_text(index, folder, paths, texts)
        or _of_namers(index, folder, paths)
        or _of_helpers(index, texts)
        or _of_subfolders(folder, paths)
        or _of_largest(index, folder, paths, texts)
    )


def _of_documents(index: Index, texts: Sequence[str]) -> tuple[Part, ...]:
    """For a folder that is mostly documents."""
    titled = [path for path in texts if index.kinds[path] is FileKind.DOCS and index.files.is_document(path)]
    titled = [path for path in titled if _has_own_title(index.facts[path])]
    if 2 * len(titled) < len(texts):
        return ()
    # Translations of one document may all have its title.
    if len({index.facts[path].title for path in titled}) < max(2, min(len(titled), _NAMED)):
        return ()
    first = sorted(_largest_first(index, titled), key=lambda path: bool(_IN_ANY_MANUAL(name_of(path))))[
        :_NAMED
    ]
    titles = [quoted(index.facts[path].title, Place(PlaceKind.FILE, path)) for path in first]
    return (_HOLDS, "documents such as " if titled[_NAMED:] else "the documents ", *listed(titles), ".")


def _has_own_title(facts: Facts) -> bool:
    """The first of several headings of one level is that of a section."""
    return bool(facts.title) and sum(not each.parent for each in facts.symbols) == 1


def _of_translations(paths: Sequence[str]) -> tuple[Part, ...]:
    """For a language's folder of gettext, where no one file speaks for it."""
    languages = {name_of(parent(parent(path))) for path in paths if name_of(parent(path)) == "LC_MESSAGES"}
    catalogs = [path for path in paths if path.endswith(".po")]
    if len(languages) != 1 or len(catalogs) < 2 or not all(path.endswith((".po", ".mo")) for path in paths):
        return ()
    names = listed_first([*map(to_place, catalogs)], _NAMED)
    return ("Translations into ", Node(Tag.CODE, tuple(languages)), ": ", *names, ".")


def _of_namers(index: Index, folder: str, paths: Sequence[str]) -> tuple[Part, ...]:
    namers = of_folder_namers(index, folder)
    is_few = len(paths) <= _NAMED and all(path in index.facts for path in paths)
    held = listed(_inner_links(folder, paths)) if is_few else _counts(index, paths)
    return (_HOLDS, *held, ". ", *namers) if namers else ()


def _of_helpers(index: Index, texts: Sequence[str]) -> tuple[Part, ...]:
    """For code outside the library, such as what tests share: the definitions that most files use."""
    code = [path for path in texts[:_FILES_ASKED] if index.imports.importers[path]]
    found = [(path, symbol) for path in code for symbol in main_symbols(index, path)[:_NAMED]]
    if not found or 2 * len(code) <= len(texts):
        return ()
    found.sort(key=lambda each: -index.views.use_count(Target(each[0], each[1].name)).bit_length())
    names = listed([definition_link(path, symbol) for path, symbol in found[:_NAMED]])
    return ("Defines ", *names, ", among others." if found[_NAMED:] else ".")


def _of_only_text(index: Index, folder: str, paths: Sequence[str], texts: Sequence[str]) -> tuple[Part, ...]:
    """A folder's only text file speaks for it."""
    is_alone = len(texts) == 1 and len(paths) <= 2 and index.facts[texts[0]].text.strip()
    about = summary_of(index, texts[0]) if is_alone else ()
    return (*_inner_links(folder, texts), ": ", *about) if about else ()


def _of_subfolders(folder: str, paths: Sequence[str]) -> tuple[Part, ...]:
    parts = Counter(part_of(path, folder) for path in paths if parent(path) != folder)
    only = next(iter(parts)) if len(parts) == 1 and parts.total() == len(paths) else ""
    if only and (inner := _of_subfolders(only, paths)):
        return (to_subfolder(only), ": ", *inner)
    if len(parts) < 2 or parts.total() < IN_SUBFOLDERS * len(paths):
        return ()
    links = [to_subfolder(part) for part, _ in first_few(parts.most_common())]
    names = listed_with_rest(links, len(parts), Place(PlaceKind.FOLDER, folder))
    return (_HOLDS, "the folders ", *names, ".")


def _of_largest(index: Index, folder: str, paths: Sequence[str], texts: Sequence[str]) -> tuple[Part, ...]:
    """Text files are no examples of a folder that is mostly binary."""
    if len(texts) == len(paths) <= _NAMED:
        return (_HOLDS, *listed(_inner_links(folder, paths)), ".")
    if 2 * len(texts) <= len(paths):
        names = [Node(Tag.CODE, (name_of(path),)) for path in _largest_first(index, paths)[:2]]
        return (_HOLDS, *_counts(index, paths), _AMONG if paths[2:] else ": ", *listed(names), ".")
    largest = to_places(_largest_first(index, texts)[:2])
    return (_HOLDS, *_counts(index, paths), _AMONG, *listed(largest), ".")


def _inner_links(folder: str, paths: Sequence[str]) -> list[Part]:
    """By their paths from the folder, as a bare name would seem to lie right in it."""
    return [Node(Tag.LINK, (relative(path, folder),), place=Place(PlaceKind.FILE, path)) for path in paths]


def _largest_first(index: Index, paths: Sequence[str]) -> list[str]:
    return sorted(paths, key=lambda path: -index.entries[path].size.bit_length())


def names_children(summary: Sequence[Part]) -> bool:
    """Such a summary is not true of the folder above."""
    return bool(summary) and (summary[0] == _HOLDS or summary[1:2] == (": ",)) and not _has_examples(summary)


def _has_examples(summary: Sequence[Part]) -> bool:
    return any(part == _AMONG or (isinstance(part, str) and "such as" in part) for part in summary)


def is_mere_count(summary: Sequence[Part]) -> bool:
    """Whether a summary says no more than the folder's own listing."""
    return bool(summary) and summary[0] == _HOLDS and ". " not in summary


def _counts(index: Index, paths: Sequence[str]) -> list[Part]:
    """Without numbers, as the map leaves out such files as private keys."""
    nouns = Counter(_noun_of(index, path) for path in paths)
    # To name the last kind is no longer than "other files".
    leading = nouns.most_common(_LANGUAGES_NAMED if len(nouns) > _LANGUAGES_NAMED + 1 else None)
    if 2 * sum(count for _, count in leading) < len(paths):
        return ["files of many kinds"]
    kinds = [f"{noun}s" if count > 1 else f"one {noun}" for noun, count in leading]
    return listed([*kinds, "other files"] if len(nouns) > len(leading) else kinds)


def _noun_of(index: Index, path: str) -> str:
    stem, _, suffix = name_of(path).lower().rpartition(".")
    if stem and is_image(path):
        return "image"
    if stem and suffix in ("j2", "jinja", "jinja2"):
        return "template"
    if stem and suffix in FONTS:
        return "font"
    if parent(path) == ".github/workflows":
        return "workflow"
    if stem and suffix.isdigit():
        return "numbered file"
    if path not in index.facts or (stem and index.facts[path].language == "text" and suffix != "txt"):
        return f".{suffix} file" if stem else "binary file"
    name = index.facts[path].language_name
    return _FILE_NOUNS.get(name, f"{name} file")
