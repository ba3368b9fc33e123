"""What a file or a folder of data is for, by the code that names it or the test that it is named after."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice

from ..index.index import Index
from ..languages.conventions import is_among_tests, is_image, is_test_data, kind_of, vendored_package
from ..model.facts import Facts
from ..model.kinds import FileKind
from ..model.links import Target
from ..model.markup import Part
from ..paths import ancestors, join, name_of, parent, shared_folder
from ..store.results import stored, stored_by_key
from .contents import folder_contents, shared_names
from .maps import part_of
from .named_files import Namer, is_spelled, may_lead_to, namers_of_file, namers_of_folder, patterns_for
from .wording import at_line, listed, named, own_name, to_place, to_subfolder

_NAMED, _MOST_ASKED, _FOLDERS_ASKED, _MOST_SOUGHT = 2, 50, 2, 500
_IS_TEMPORARY = re.compile(r"te?mp(?!lat)", re.IGNORECASE).search
_IS_COMPOUND = re.compile(r"[a-z\d]+(?:[-_]\w+)+").fullmatch
_IN_QUOTES = re.compile(r"""(?<=["'`/])[\w.-]+(?=["'`/])""").findall
_ENDS_OF_WORDS = re.compile(r"[-_.\[]").finditer


def of_file_namers(index: Index, path: str) -> list[Part]:
    """The files that spell a file's name, where that can mean no other file."""
    # A name such as `.gitignore` mostly means a user's file, or one of a test's own.
    is_common = not (parent(path) or is_image(path)) or name_of(path)[0] == "."
    is_common = is_common or name_of(path) in shared_names(index)
    return _sentence(
        _links(index, _sure_namers(index, namers_of_file(index, path, needs_folder=is_common), path))
    )


def of_folder_namers(index: Index, folder: str) -> list[Part]:
    """The same for a folder."""
    return _sentence(_folder_links(index, folder))


def of_surroundings(index: Index, path: str) -> list[Part]:
    """For a file that nothing names: the test that it is named after, or what is known of its folder."""
    if package := vendored_package(path):
        return ["Part of the vendored ", to_subfolder(package), "."]
    if test := _namesake_test(index, path):
        return ["Named after the test ", named(test, own_name(test.symbol)), " in ", to_place(test.path), "."]
    if namer := _namer_of_stem(index, path):
        return ["Its name, without the suffix, stands in ", to_place(namer.source.path, namer.line), "."]
    if not is_among_tests(path):
        return []
    for namer, pattern in patterns_for(index, path):
        user = namer.source.path
        if (
            index.kinds[user] is FileKind.TEST
            and shared_folder(user, path)
            and not pattern.endswith(("**", "/*"))
        ):
            return ["It fits ", at_line(user, namer.line, pattern), " in ", to_place(user), "."]
    among_tests = (each for each in ancestors(path) if parent(each) and is_among_tests(f"{each}/"))
    for folder in islice(among_tests, _FOLDERS_ASKED):
        if links := _folder_links(index, folder):
            if _is_picked_from(index, folder, path):
                break
            # A folder far above that several tests name, or that holds all their data, says nothing.
            if folder != parent(path) and (
                links[1:] or (is_test_data(f"{folder}/") and not is_test_data(folder))
            ):
                break
            files = "files such as " if links[1:] else ""
            opening = "Its folder " if folder == parent(path) else "It lies under "
            verb = " is named in " if folder == parent(path) else ", a folder that is named in "
            return [opening, to_subfolder(folder), verb, files, *listed(links), "."]
    return []


def _is_picked_from(index: Index, folder: str, path: str) -> bool:
    """A file that names a folder and some of its other files or folders does not read this one."""
    contents = folder_contents(index)[folder]
    picked = _picked_from(index, folder)
    if parent(path) != folder:
        return any(each in contents.folders for each in picked) and part_of(path, folder) not in picked
    files = [each for each in picked if each not in contents.folders]
    return bool(files) and len(contents.files) > 2 * len(files)


@stored
def _picked_from(index: Index, folder: str) -> list[str]:
    text = "\n".join(index.facts[user].text for user in _folder_namers(index, folder))
    contents = folder_contents(index)[folder]
    files = [each for each in contents.files[:_MOST_SOUGHT] if name_of(each) in text]
    quoted = set(_IN_QUOTES(text))
    return [*files, *(each for each in contents.folders[:_MOST_SOUGHT] if name_of(each) in quoted)]


def _namer_of_stem(index: Index, path: str) -> Namer | None:
    """A test often lists its cases by name, and adds the folder and the suffix itself."""
    stem = join(parent(path), name_of(path).partition(".")[0])
    if index.kinds.get(path) is not FileKind.TEST or not _IS_COMPOUND(name_of(stem)):
        return None
    if name_of(path) in shared_names(index) or is_spelled(index, path):
        return None
    namers = islice(namers_of_folder(index, stem, needs_parent=False), _MOST_ASKED)
    found = [each for each in namers if index.kinds[each.source.path] is FileKind.TEST]
    # The file must be the only one to say so, and must speak of a folder above the data too.
    if len({each.source.path for each in found}) != 1:
        return None
    text = index.facts[found[0].source.path].text
    return found[0] if any(name_of(each) in text for each in ancestors(path) if parent(each)) else None


def _namesake_test(index: Index, path: str) -> Target | None:
    """Snapshots and recordings bear the name of their test, and then that of its parameters."""
    name = name_of(path)
    ends = [found.start() for found in _ENDS_OF_WORDS(name)] if name.lower().startswith("test") else []
    for end in reversed(ends):
        tests: list[Target] = _tests_by_name(index).get(name[:end], [])
        near = [each for each in tests if name_of(each.path).startswith(f"{name_of(parent(path))}.")] or tests
        if len(near) == 1:
            return near[0]
    return None


@stored_by_key
def _tests_by_name(index: Index) -> dict[str, list[Target]]:
    found = defaultdict(list)
    for path, tests in index.files.tests().items():
        for test in tests:
            found[own_name(test)].append(Target(path, test))
    return found


def _folder_links(index: Index, folder: str) -> list[Part]:
    return _links(index, _folder_namers(index, folder))


@stored
def _folder_namers(index: Index, folder: str) -> dict[str, int]:
    # A name with a dot is likelier to be that of some code.
    needs_parent = name_of(folder) in shared_names(index) or "." in name_of(folder)[1:]
    return _sure_namers(index, namers_of_folder(index, folder, needs_parent), folder)


def _sure_namers(index: Index, namers: Iterable[Namer], path: str) -> dict[str, int]:
    """The first few files, the library's first, each with its first line."""
    lines: dict[str, int] = {}
    for namer in islice(namers, _MOST_ASKED):
        if namer.source.path not in lines and _means(index, namer, path):
            lines[namer.source.path] = namer.line
    paths = sorted(lines, key=lambda each: (index.kinds[each] is not FileKind.LIBRARY, each))
    return {each: lines[each] for each in paths[:_NAMED]}


def _links(index: Index, lines: Mapping[str, int]) -> list[Part]:
    return [to_place(path, line, name_of(path) in shared_names(index)) for path, line in lines.items()]


def _means(index: Index, namer: Namer, path: str) -> bool:
    """Each copy of a part of the tree names its own. A test may make a file of that name."""
    user = namer.source.path
    nearness = len(shared_folder(user, path))
    rivals = (each for each in shared_names(index).get(name_of(path), ()) if each != path)
    if not _fits(namer, path) or any(
        _fits(namer, each) and len(shared_folder(user, each)) >= nearness for each in rivals
    ):
        return False
    # A template's name is all of its path below their folder, and a manual speaks of the reader's own.
    if template := path.rpartition("templates/")[2] if "templates/" in path else "":
        is_whole = not namer.folders or "/".join((*namer.folders, name_of(path))).endswith(template)
        if not is_whole or (index.files.is_document(user) and not nearness):
            return False
    # A manual makes up such paths as `static/index.html`.
    if index.files.is_document(user) and name_of(path) in shared_names(index) and not nearness:
        return "/".join((*namer.folders, name_of(path))).endswith(path)
    if index.kinds[user] is not FileKind.TEST:
        # A tool's settings name the tests' data mostly to leave it out.
        is_for_tests = index.kinds.get(path, kind_of(f"{path}/", Facts(), set())) is FileKind.TEST
        return not is_for_tests or (bool(namer.folders) and index.kinds[user] is not FileKind.CONFIG)
    text, function = index.facts[user].text, index.calls.symbol(namer.source)
    first = function.line if function and not namer.folders else max(1, namer.line - 1)
    if any(map(_IS_TEMPORARY, text.split("\n", namer.line)[first - 1 : namer.line])):
        return False
    # From another part of the tree, a test must speak of the folder above those that it writes too.
    is_plain = shared_folder(user, path) and name_of(path) not in shared_names(index)
    above = path.split("/")[: -1 if is_plain else -1 - len(namer.folders)]
    return (
        parent(user) in (parent(path), "/".join(above))
        or above[-1:] in ([], ["templates"])
        or above[-1] in text
    )


def _fits(namer: Namer, path: str) -> bool:
    """A file of the root fits any folders as far as its own go, and so fits none."""
    return ("/" in path or not namer.folders) and may_lead_to(namer.folders, path)


def _sentence(links: list[Part]) -> list[Part]:
    """Others may name it in ways that are not seen."""
    return ["Named in ", *listed(links), ", for instance."] if links else []
