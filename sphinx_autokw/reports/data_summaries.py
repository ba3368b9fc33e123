"""What a file or a folder without code is for: what it runs or translates, or which code names it."""

import re
from collections.abc import Mapping
from itertools import islice

from ..index.index import Index
from ..languages.conventions import tool_settings
from ..model.facts import Facts
from ..model.kinds import FileKind, KeywordKind
from ..model.markup import Part, Place, PlaceKind
from ..paths import name_of, parent, shared_folder
from .contents import shared_names
from .named_files import namers_of_file, namers_of_folder
from .settings_summaries import of_settings
from .wording import at_line, counted, first_few, listed, listed_with_rest, to_place

_NAMED = 2
_LANGUAGE = re.compile(r'^"Language: *([\w@-]+)', re.MULTILINE).search
_MESSAGE = re.compile(r'^msgid (?:"[^"]|""\n")', re.MULTILINE).findall
_UNTRANSLATED = re.compile(r'^msgstr(?:\[0\])? ""$(?!\n")', re.MULTILINE).findall
_SPHINX_SETTING = re.compile(r"^(?:extensions|html_theme|master_doc|root_doc) *[:=]", re.MULTILINE).search
_COMPLETES = re.compile(r"^ *complete (?:-\w+ \S+ )+([\w-]+)$", re.MULTILINE).search
_PACKAGE_NAME = re.compile(r"""(?:(?<=setup\()|^ {2,4})name *= *["']([\w.-]+)["']""", re.MULTILINE).search
_OPERATION = re.compile(
    r"""^ +migrations\.([A-Z]\w+)\(\s*(?:([a-z_]\w*)(?=[,)])"""
    r"""|(?:model_name=\S+\s+)?(?:new_)?name=["'](\w+))?""",
    re.MULTILINE,
).finditer
_SCHEMA_CALL = re.compile(
    r"""\b(?:schema|queryInterface|table)\s*\.(?!has)(\w+)\(\s*["'](\w+)["']"""
).finditer
_BACKWARDS = re.compile(r"function down\b|exports\.down\b|\bdown(?::| ?\()").split
_DOTFILE = re.compile(
    r"\.([a-z-]{3,}?)rc(?:\.(?:json5?|ya?ml|toml))?|\.([a-z-]{4,})\.(?:jsonc?|ya?ml|toml|cfg)"
).fullmatch
IMAGES = ("png", "jpg", "jpeg", "gif", "svg", "webp", "ico", "bmp", "avif")
_BINARIES = dict.fromkeys(IMAGES, "An image.") | dict.fromkeys(
    ("woff", "woff2", "ttf", "otf", "eot"), "A font."
)


def of_tool_settings(path: str, facts: Facts) -> list[Part]:
    """For code whose name shows that a tool reads it."""
    if name_of(path) == "conf.py" and (found := _SPHINX_SETTING(facts.text)):
        return [
            "The ",
            at_line(path, _line_of(facts, found), "Sphinx"),
            " settings of this folder's documents.",
        ]
    if name_of(path) == "setup.py" and (found := _PACKAGE_NAME(facts.text)):
        return ["Builds the package ", at_line(path, _line_of(facts, found), found[1]), " with setuptools."]
    tool = tool_settings(name_of(path))
    return [f"Settings for {tool[1] or tool[2]}."] if tool and "src/" not in path else []


def of_migration(path: str, facts: Facts) -> list[Part]:
    """Django's own header only says when it made the file."""
    if name_of(parent(path)) != "migrations":
        return []
    forwards = _BACKWARDS(facts.text, maxsplit=1)[0]
    found = [*_OPERATION(facts.text)] or [*_SCHEMA_CALL(forwards)]
    operations = {" ".join(filter(None, each.groups())): each for each in found}
    links = [at_line(path, _line_of(facts, each), label) for label, each in first_few([*operations.items()])]
    rest = Place(PlaceKind.FILE, path, "source")
    return ["A migration: ", *listed_with_rest(links, len(operations), rest), "."] if links else []


def data_summary(index: Index, path: str) -> list[Part]:
    """It is mostly nothing."""
    facts = index.facts[path]
    if facts.language == "pot":
        return _of_translations(path, facts)
    if commands := _of_commands(path, facts):
        return commands
    if path.endswith(".svg"):
        return of_binary(index, path)
    namers, tool = of_file_namers(index, path), _DOTFILE(name_of(path))
    about = of_settings(path, facts) or ([" ", f"Settings for {tool[1] or tool[2]}."] if tool else [])
    return [*about, *([" ", *namers] if namers else ())][1:]


def of_binary(index: Index, path: str) -> list[Part]:
    """What its name shows it to be, and the files that name it."""
    stem, _, suffix = path.rpartition(".")
    about: list[Part] = [_BINARIES.get(suffix.lower(), "Binary.")]
    if suffix == "mo" and f"{stem}.po" in index.facts:
        about = ["The compiled form of ", to_place(f"{stem}.po"), "."]
    namers = of_file_namers(index, path)
    return [*about, " ", *namers] if namers else about


def _line_of(facts: Facts, found: re.Match[str]) -> int:
    return facts.text.count("\n", 0, found.start()) + 1


def _of_translations(path: str, facts: Facts) -> list[Part]:
    count, language = len(_MESSAGE(facts.text)), _LANGUAGE(facts.text)
    done = count - len(_UNTRANSLATED(facts.text))
    if not language or done <= 0:
        return [f"Lists {counted(count, 'message')} to translate."] if count else []
    share = f"{done:,} of " if done < count else ""
    into = at_line(path, _line_of(facts, language), language[1])
    return [f"Translates {share}{counted(count, 'message')} into ", into, "."]


def _of_commands(path: str, facts: Facts) -> list[Part]:
    if facts.language != "shell":
        return []
    if completed := _COMPLETES(facts.text):
        return ["Tab completion for ", at_line(path, _line_of(facts, completed), completed[1]), "."]
    commands = sorted((each.lines[0], each.term) for each in facts.keywords if each.kind is KeywordKind.CODE)
    links = [at_line(path, line, command) for line, command in first_few(commands)]
    rest = Place(PlaceKind.FILE, path, "keywords")
    return ["Runs ", *listed_with_rest(links, len(commands), rest), "."] if links else []


def of_file_namers(index: Index, path: str) -> list[Part]:
    """The files that spell a file's name, where that can mean no other file."""
    # A name such as `.gitignore` mostly means a user's file, or one of a test's own.
    is_common = not parent(path) or name_of(path)[0] == "." or name_of(path) in shared_names(index)
    namers = [
        (each.source.path, each.line)
        for each in islice(namers_of_file(index, path, needs_folder=is_common), 50)
    ]
    return _of_namers(index, dict(reversed([each for each in namers if _means(index, each[0], path)])))


def _means(index: Index, namer: str, path: str) -> bool:
    """Each copy of a part of the tree names its own. A test may make a file of that name."""
    nearness = len(shared_folder(namer, path))
    if any(len(shared_folder(namer, each)) > nearness for each in shared_names(index).get(name_of(path), ())):
        return False
    is_apart = index.kinds[namer] is FileKind.TEST and parent(namer) != parent(path)
    return not is_apart or name_of(parent(path)) in index.facts[namer].text


def of_folder_namers(index: Index, folder: str) -> list[Part]:
    """The same for a folder."""
    return _of_namers(index, namers_of_folder(index, folder, name_of(folder) in shared_names(index)))


def _of_namers(index: Index, lines: Mapping[str, int]) -> list[Part]:
    paths = sorted(lines, key=lambda path: (index.kinds[path] is not FileKind.LIBRARY, path))
    links: list[Part] = [to_place(path, lines[path]) for path in paths[:_NAMED]]
    if not links:
        return []
    return ["Named in files such as " if links[1:] else "Named in ", *listed(links), "."]
