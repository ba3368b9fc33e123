"""What a file without code is for: what it runs, sets or translates."""

import re

from ..index.index import Index
from ..languages.conventions import is_among_tests, is_image, is_test_data, tool_settings
from ..model.facts import Facts
from ..model.kinds import FileKind, KeywordKind, Origin
from ..model.markup import Node, Part, Place, PlaceKind, Tag
from ..paths import join, name_of, parent
from .actions import of_file_effects
from .named_files import is_spelled
from .namer_summaries import of_file_namers, of_surroundings
from .settings_summaries import of_keys, of_settings
from .wording import (
    at_line,
    counted,
    first_few,
    listed,
    listed_first,
    listed_with_rest,
    to_place,
)

_LANGUAGE = re.compile(r'^"Language: *([\w@-]+)', re.MULTILINE).search
_MESSAGE = re.compile(r'^msgid (?:"[^"]|""\n")', re.MULTILINE).search
_ENTRIES = re.compile(r'\n\n|(?<=")\n(?=#)').split
#: What a message was before, and messages that are no longer used.
_OLD_LINES = re.compile(r"^#[|~].*\n?", re.MULTILINE)
_UNTRANSLATED = re.compile(r'^msgstr(?:\[0\])? ""$(?!\n\s*"[^"])|^#,.*\bfuzzy\b', re.MULTILINE).search
_SPHINX_SETTING = re.compile(r"^(?:extensions|html_theme|master_doc|root_doc) *[:=]", re.MULTILINE).search
_DJANGO_SETTING = re.compile(r"^INSTALLED_APPS = [\[(][^\])]*", re.MULTILINE).search
_APP = re.compile(r"""(?<!# )["']([\w.]+)["']""").finditer
_COMPLETES = re.compile(r"^(?: *complete (?:-\w+ \S+ )+|#compdef )([\w-]+)$", re.MULTILINE).search
_PACKAGE_NAME = re.compile(r"""(?:(?<=setup\()|^ {2,4})name *= *["']([\w.-]+)["']""", re.MULTILINE).search
_OPERATION = re.compile(
    r"""^ +(?:operations = \[)?migrations\.([A-Z]\w+)\(\s*(?:([a-z_]\w*)(?=[,)])"""
    r"""|(?:model_name=["'](\w+)\S+\s+)?(?:new_)?name=["'](\w+))?""",
    re.MULTILINE,
).finditer
_SCHEMA_CALL = re.compile(
    r"""\b(?:schema|queryInterface|table)\s*\.(?!has)(\w+)\(\s*["'](\w+)["']"""
).finditer
_EXPORTED_OBJECT = re.compile(
    r"^(?:export default|module\.exports =) (?:\w+\()?\{\n(?:[ \t].*\n|\n)*", re.M
).search
_OUTER_KEY = re.compile(r"""^(?:  |\t)["']?([\w*.][^\s"':]{0,40})["']?: """, re.MULTILINE).finditer
_INNER_KEY = re.compile(r"^(?:    |\t\t)(\w{1,40}): ", re.MULTILINE).finditer
_BACKWARDS = re.compile(r"function down\b|exports\.down\b|\bdown(?::| ?\()").split
_DOTFILE = re.compile(
    r"\.([a-z-]{3,}?)rc(?:\.(?:json5?|ya?ml|toml))?|\.([a-z-]{4,})\.(?:jsonc?|ya?ml|toml|cfg)"
).fullmatch
_IN_A_TOOLS_FOLDER = re.compile(r"\.(?!git)([a-z-]{4,})/(?:config|settings)\.(?:jsonc?|ya?ml|toml)").fullmatch
_IS_FOR_SETTINGS = re.compile(r"config|settings|rc\b").search
#: Those whose files do not spell their names.
_TOOLS = {"lintstaged": "lint-staged", "release": "semantic-release", "vscode": "VS Code"}
FONTS = ("woff", "woff2", "ttf", "otf", "eot")
_BINARIES = {
    suffix: sentence
    for sentence, suffixes in {
        "A font.": " ".join(FONTS),
        "An archive.": "zip gz tgz bz2 xz zst tar 7z jar",
        "A Python wheel.": "whl",
        "A PDF document.": "pdf",
        "Translations, compiled for gettext.": "mo",
        "A recording.": "mp3 mp4 ogg wav webm mov flac",
        "The source of a drawing.": "sketch ai psd xcf",
    }.items()
    for suffix in suffixes.split()
}


def of_tool_settings(index: Index, path: str) -> list[Part]:
    """For code whose name shows that a tool reads it."""
    facts = index.facts[path]
    if name_of(path) == "conf.py" and (found := _SPHINX_SETTING(facts.text)):
        return [
            "The ",
            at_line(path, _line_of(facts, found), "Sphinx"),
            " settings of this folder's documents.",
        ]
    if facts.language == "python" and "settings" in path and (found := _DJANGO_SETTING(facts.text)):
        whose = " for the tests." if index.kinds[path] is FileKind.TEST else "."
        return [
            "Settings of ",
            at_line(path, _line_of(facts, found), "Django"),
            whose,
            *_of_apps(path, facts, found),
        ]
    if name_of(path) == "build.rs" and join(parent(path), "Cargo.toml") in index.facts:
        return ["Cargo runs this before it builds the package.", *_of_effects(index, path)]
    if name_of(path) == "setup.py" and (found := _PACKAGE_NAME(facts.text)):
        return ["Builds the package ", at_line(path, _line_of(facts, found), found[1]), " with setuptools."]
    if name_of(path) == "setup.py" and "setuptools" in facts.text:
        return ["Builds this folder's package with setuptools.", *_of_manifest(index, parent(path))]
    tool = tool_settings(name_of(path))
    if not tool or "src/" in path or is_test_data(path):
        return []
    # Plugins and shared settings are what tells one such file from the next.
    own = tool[1] or tool[2]
    packages = (each for each in index.links[path].dependencies if each.origin is Origin.THIRD_PARTY)
    lines = {each.name: each.written.line for each in packages if each.name.partition("/")[0] != own}
    links = [at_line(path, line, name) for name, line in first_few([*lines.items()])]
    plugins = listed_with_rest(links, len(lines), Place(PlaceKind.FILE, path, "dependencies"))
    return [
        f"Settings for {_TOOLS.get(own, own)}",
        *([", with ", *plugins] if links else ()),
        ".",
        *_of_options(path, facts),
    ]


def _of_effects(index: Index, path: str) -> list[Part]:
    effects = of_file_effects(index, path)
    return [" ", *effects] if effects else []


def _of_apps(path: str, facts: Facts, installed: re.Match[str]) -> list[Part]:
    apps = [each for each in _APP(facts.text, *installed.span()) if not each[1].startswith("django.")]
    links = [at_line(path, _line_of(facts, each), each[1]) for each in apps]
    return [" Beside Django's own apps it installs ", *listed_first(links, 3), "."] if links else []


def _of_manifest(index: Index, folder: str) -> list[Part]:
    for name, section in (("pyproject.toml", "[project]"), ("setup.cfg", "[metadata]")):
        path = join(folder, name)
        if path in index.facts and section in index.facts[path].text:
            return [" Its metadata is in ", to_place(path), "."]
    return []


def _of_options(path: str, facts: Facts) -> list[Part]:
    exported = _EXPORTED_OBJECT(facts.text)
    keys = [*_OUTER_KEY(facts.text, *exported.span())] if exported else []
    lines = {each[1]: _line_of(facts, each) for each in keys}
    # One key only wraps the others, as Vitest's `test` does.
    if exported and len(keys) == 1:
        inner = _INNER_KEY(facts.text, *exported.span())
        lines = {f"{keys[0][1]}.{each[1]}": _line_of(facts, each) for each in inner} or lines
    links = [at_line(path, line, key) for key, line in lines.items()]
    return [" It sets ", *listed_first(links, 3), "."] if links else []


def of_migration(path: str, facts: Facts) -> list[Part]:
    """Django's own header only says when it made the file."""
    if name_of(parent(path)) != "migrations":
        return []
    forwards = _BACKWARDS(facts.text, maxsplit=1)[0]
    found = [*_OPERATION(facts.text)] or [*_SCHEMA_CALL(forwards)]
    labels = [(_operation(each), _line_of(facts, each)) for each in first_few(found)]
    links = [at_line(path, line, label) for label, line in labels]
    rest = Place(PlaceKind.FILE, path, "source")
    if links and ".raw(" in forwards:
        return ["A migration: ", *listed([*links, "SQL of its own"]), "."]
    return ["A migration: ", *listed_with_rest(links, len(found), rest), "."] if links else []


def _operation(found: re.Match[str]) -> str:
    """`AddField book.title`."""
    return f"{found[1]} {'.'.join(filter(None, found.groups()[1:]))}".strip()


def data_summary(index: Index, path: str) -> list[Part]:
    """It is mostly nothing."""
    facts = index.facts[path]
    if facts.language == "pot":
        return _of_translations(path, facts)
    if commands := _of_commands(path, facts):
        return commands
    if facts.text.startswith("go test fuzz v1"):
        return [
            "An input that Go's fuzzing has saved under the name ",
            Node(Tag.CODE, (name_of(parent(path)),)),
            ".",
        ]
    if path.endswith(".svg"):
        return of_binary(index, path)
    if tool := _DOTFILE(name_of(path)) or _IN_A_TOOLS_FOLDER(path):
        name = tool[tool.lastindex or 0].removesuffix("-config")
        return [
            f"Settings for {_TOOLS.get(name, name)}.",
            *(of_settings(path, facts) or of_keys(path, facts)),
        ]
    about = of_settings(path, facts)
    # Every project has its `MANIFEST.in`, so code that names one mostly means another's.
    if about and not parent(path) and "requirements" not in path:
        return about[1:]
    namers = of_file_namers(index, path) or ([] if about else of_surroundings(index, path))
    # The keys of data are mostly those of its neighbours.
    may_be_data = facts.language == "json" or index.kinds[path] is FileKind.TEST or path.startswith("example")
    is_data = may_be_data and not _IS_FOR_SETTINGS(name_of(path))
    if not about and not is_data and not (namers and index.kinds[path] is FileKind.TEST):
        about = of_keys(path, facts)
    return [*about, *([" ", *namers] if namers else ())][1:]


def of_binary(index: Index, path: str) -> list[Part]:
    """What its name shows it to be, and the files that name it."""
    stem, _, suffix = path.rpartition(".")
    about: list[Part] = ["An image." if is_image(path) else _BINARIES.get(suffix.lower(), "Binary.")]
    if suffix == "mo" and f"{stem}.po" in index.facts:
        about = ["The compiled form of ", to_place(f"{stem}.po"), "."]
    elif suffix == "svg" and path in index.facts and "<font" in index.facts[path].text[:2000]:
        about = ["A font."]
    namers = of_file_namers(index, path) or of_surroundings(index, path)
    # A test or a program may well put the name together.
    if (
        not namers
        and about == ["An image."]
        and not path.startswith("src/")
        and not is_among_tests(path)
        and not is_spelled(index, path)
    ):
        namers = ["No file was seen to name it, though a tool may find it by its place."]
    return [*about, " ", *namers] if namers else about


def _line_of(facts: Facts, found: re.Match[str]) -> int:
    return facts.text.count("\n", 0, found.start()) + 1


def _of_translations(path: str, facts: Facts) -> list[Part]:
    entries = [each for each in _ENTRIES(_OLD_LINES.sub("", facts.text)) if _MESSAGE(each)]
    count, language = len(entries), _LANGUAGE(facts.text)
    # gettext uses no translation that is marked as fuzzy.
    done = sum(not _UNTRANSLATED(each) for each in entries)
    if done <= 0:
        return [f"Lists {counted(count, 'message')} to translate."] if count else []
    share = f"{done:,} of " if done < count else ""
    into: list[Part] = [" into ", at_line(path, _line_of(facts, language), language[1])] if language else []
    # gettext goes by the folder, and a header may be copied from another language's.
    if name_of(parent(path)) == "LC_MESSAGES" and (folder := name_of(parent(parent(path)))):
        into = into if language and folder[:2] == language[1][:2] else [" into ", Node(Tag.CODE, (folder,))]
    return [f"Translates {share}{counted(count, 'message')}", *into, "."]


def _of_commands(path: str, facts: Facts) -> list[Part]:
    if facts.language in ("shell", "text") and (completed := _COMPLETES(facts.text)):
        return ["Tab completion for ", at_line(path, _line_of(facts, completed), completed[1]), "."]
    # A hook's command says more than the `npx` that starts it.
    if facts.language != "shell" or (path.startswith(".husky/") and of_settings(path, facts)):
        return []
    commands = sorted((each.lines[0], each.term) for each in facts.keywords if each.kind is KeywordKind.CODE)
    links = [at_line(path, line, command) for line, command in first_few(commands)]
    return ["Its commands include ", *listed(links), "."] if links else []
