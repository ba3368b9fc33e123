"""The files that spell the name of a file or a folder: code in a string, and others anywhere."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from ..index.index import Index
from ..index.views import is_document
from ..languages.conventions import is_image, is_program
from ..languages.files import FACTS_PASS
from ..model.facts import Facts
from ..model.links import Target
from ..paths import name_of, parent
from ..scan.spans import line_owners
from ..store.tables import table
from ..text.tokens import Style, unpack

#: The one comment that is a use of a file.
_EMBEDS = "//go:embed"
_DOTTED = re.compile(r"(?<![\w-])[\w-]*+(?:\.[\w-]++)+")
#: A word beside a slash, or a whole string of several words that are joined.
_FOLDER = re.compile(r"""(?<=/)[\w-]{3,}+(?=/?["'`])|(?<=["'`])[a-z\d]+(?:[-_]\w+)++(?=["'`/])""")
_PATTERN = re.compile(r"""["'`]((?:[\w.-]++/){0,6}?([\w-]++)/[\w{}$.-]*+\*[\w*{}.-]*+)["'`]""")
_REMARK = re.compile(r"\{#.{0,2000}?#\}|<!--.{0,2000}?-->", re.DOTALL).finditer
_IMAGE_SUFFIX = re.compile(r"\.(?:png|gif|svg|jpe?g|webp|ico)\b").finditer
_OPENS_A_LOOK_UP = re.compile(r"""(?:(?:get|has|set|[hH]eader)(?:\?\.)?\(|\w\[)["']\Z""").search
_FIELD = re.compile(r"\$?\{\w*\}")
#: A name that more files spell is a common word.
_MOST_NAMERS = 30
_MOST_SPACES, _FEW_SPACES = 12, 3
_ENDS_A_NAME = re.compile(r"""["'](?:[A-Z]\w* )+""").fullmatch
#: A longer file that is neither code nor a document is data.
_LONGEST_TEXT = 50_000


class Namer(NamedTuple):
    """A definition or a top level, and its line with the string."""

    source: Target
    line: int
    #: The folders that the string has before the name.
    folders: tuple[str, ...] = ()


def namers_of_file(
    index: Index, path: str, *, needs_folder: bool, only_code: bool = False
) -> Iterator[Namer]:
    """Before the name there may stand only folders that the file is in.

    With `needs_folder` there must be one, unless the code stands beside the file.
    """
    keys = _DOTTED.findall(name_of(path))
    for user in _strings(index).paths(keys[-1] if keys else name_of(path)):
        if not only_code or index.language(user).follows_uses:
            # A name without a suffix is only a word, unless it has its folder.
            yield from namers_in(
                index, user, path, not keys or (needs_folder and parent(user) != parent(path))
            )


def is_spelled(index: Index, path: str) -> bool:
    """Whether any file may have a file's name in it, whichever file of that name it means."""
    keys = _DOTTED.findall(name_of(path))
    return (
        not keys
        or bool(_strings(index).paths(keys[-1]) or _images(index).paths(keys[-1]))
        or bool(index.views.importers(path) if path in index.facts else ())
    )


def namers_of_folder(index: Index, folder: str, needs_parent: bool) -> Iterator[Namer]:
    """Only code counts."""
    users = [user for user in _strings(index).paths(name_of(folder)) if index.language(user).follows_uses]
    needs_parent = needs_parent or name_of(folder).isalnum()
    # From another part of the tree, a bare name is likelier to be a package's.
    top = folder.partition("/")[0] + "/"
    for user in users if len(users) <= _MOST_NAMERS else ():
        yield from namers_in(index, user, folder, needs_parent or not user.startswith(top))


def namers_in(index: Index, user: str, path: str, needs_folder: bool) -> Iterator[Namer]:
    """Those of one file."""
    facts, name = index.facts[user], name_of(path)
    if user == path or name not in facts.text:
        return
    # A bare name in a document or a setting is mostly that of a user's file.
    needs_folder |= not (is_program(facts) or _is_template(facts.language) or is_image(path))
    written = re.compile(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)")
    places = (
        (found.start(), _folders_in(facts.text[max(start, found.start() - 300) : found.end()]))
        for start, end in _string_spans(facts)
        # In a text for people, a name is mostly an example.
        if not is_program(facts) or _is_terse(facts.text, start, end)
        for found in written.finditer(facts.text, start, end)
        if not (is_program(facts) and _is_a_key(facts.text, *found.span()))
        # In `"Old Report.txt"` it is only the end of a name.
        if not (is_program(facts) and _ENDS_A_NAME(facts.text, start, found.start()))
    )
    fitting = [each for each in places if (each[1] or not needs_folder) and may_lead_to(each[1], path)]
    owners = line_owners(facts.symbols, facts.text.split("\n")) if fitting else []
    for offset, folders in fitting:
        line = facts.text.count("\n", 0, offset)
        yield Namer(index.calls.owners(user)[owners[line]], line + 1, folders)


def _is_terse(text: str, start: int, end: int) -> bool:
    """A command has paths in it, and may be longer."""
    return text.count(" ", start, end) <= (_MOST_SPACES if text.find("/", start, end) >= 0 else _FEW_SPACES)


def _is_a_key(text: str, start: int, end: int) -> bool:
    """As in `headers.get("content-type")`. A name with a suffix is a file's even there."""
    is_looked_up = _OPENS_A_LOOK_UP(text, max(0, start - 12), start) or text.startswith(("':", '":'), end)
    return bool(is_looked_up) and "." not in text[start:end]


def patterns_for(index: Index, path: str) -> Iterator[tuple[Namer, str]]:
    """The patterns in code, such as `cases/*.txt`, that a file fits with the folder that it is in."""
    parts = path.split("/")
    for user, patterns in _patterns(index)[name_of(parent(path))].items():
        for pattern, line in patterns:
            wanted = [part for part in _FIELD.sub("*", pattern).split("/") if part.strip(".")]
            if len(wanted) <= len(parts) and all(map(fnmatchcase, parts[-len(wanted) :], wanted)):
                yield Namer(Target(user), line), pattern


@FACTS_PASS.includes
@table(over=lambda index: index.files.code())
def _patterns(index: Index, path: str) -> dict[str, list[tuple[str, int]]]:
    """By the last folder in each: the patterns for files in a file's strings, with their lines."""
    text, found = index.facts[path].text, defaultdict(list)
    for each in _PATTERN.finditer(text) if "*" in text else ():
        found[each[2]].append((each[1], text.count("\n", 0, each.start()) + 1))
    return found


def _is_template(language: str) -> bool:
    return language.startswith(("html", "css", "scss", "sass", "less", "xml", "django", "jinja", "gherkin"))


def _namers(index: Index) -> list[str]:
    return sorted(
        {*index.files.linked(), *index.facts.of_languages([*filter(_is_template, index.facts.languages())])}
    )


@FACTS_PASS.includes
@table(over=_namers)
def _strings(index: Index, path: str) -> dict[str, None]:
    """The words of a file's strings that may name a file or a folder."""
    facts = index.facts[path]
    strings = "\n".join(facts.text[start:end] for start, end in _string_spans(facts))
    return dict.fromkeys([*_DOTTED.findall(strings), *_FOLDER.findall(strings)])


@FACTS_PASS.includes
@table(over=lambda index: index.facts)
def _images(index: Index, path: str) -> dict[str, None]:
    """Those that a file of any kind names anywhere, as a comment or minified code may."""
    text = index.facts[path].text
    ends = (found.end() for found in _IMAGE_SUFFIX(text))
    return dict.fromkeys(name for end in ends for name in _DOTTED.findall(text, max(0, end - 200), end)[-1:])


def _string_spans(facts: Facts) -> list[tuple[int, int]]:
    if not is_program(facts):
        if facts.machine_made or (len(facts.text) > _LONGEST_TEXT and not is_document(facts)):
            return []
        edges = [edge for each in _REMARK(facts.text) for edge in each.span()]
        return list(zip([0, *edges[1::2]], [*edges[::2], len(facts.text)], strict=True))
    tokens, string, comment = unpack(facts.tokens), int(Style.STRING), int(Style.COMMENT)
    return [
        (start, end)
        for start, end, style in tokens
        if style == string or (style == comment and facts.text.startswith(_EMBEDS, start))
    ]


def _folders_in(string: str) -> tuple[str, ...]:
    written = re.split(r"[^\w./-]", string.replace("\\", "/"))[-1]
    return tuple(part for part in written.split("/")[:-1] if part.strip("."))


def may_lead_to(folders: Sequence[str], path: str) -> bool:
    """Whether a path ends in these folders, as far as both go."""
    return all(mine == its for mine, its in zip(folders[::-1], path.split("/")[-2::-1], strict=False))
