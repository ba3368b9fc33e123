"""What a user writes in `autokw_include` or `autokw_exclude`, as a gitignore pattern."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePath


def pattern_of(word: str, root: Path, folder: Path) -> str:
    """A path, as a shell would take it, becomes the gitignore pattern that means the same."""
    if word.startswith("!"):
        return "!" + pattern_of(word[1:], root, folder)
    advice = f"Give it from the root of the map, {root}, with forward slashes."
    inner = _below_root(word, root)
    if inner is None:
        if re.search(r"\\\w", word) or _lies_beside(word, root):
            raise ValueError(f"{word!r} would match nothing. {advice}")
        if not re.search(r"(?:^|/)\.\.?(?:/|$)|//", word):
            return _literal_if_there(word, root)
        inner = posixpath.normpath(word.lstrip("/"))
        is_from_conf = not os.path.lexists(root / inner) and os.path.lexists(folder / inner)
        if is_from_conf or inner.split("/")[0] == "..":
            raise ValueError(f"{word!r} would match nothing. {advice}")
    if inner == ".":
        return "*"
    if word.endswith("/"):
        inner += "/"
    return _literal_if_there(f"/{inner}", root)


def rebased(patterns: Iterable[str], old_root: Path, root: Path) -> tuple[str, ...]:
    """Patterns that match from `root` what these match from `old_root`, where the two trees overlap."""
    found = []
    for pattern in patterns:
        mark, body = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
        parts = body.removeprefix("/").split("/") if "/" in body.rstrip("/") else ["**", body]
        if old_root.is_relative_to(root):
            way = [re.sub(r"[][*?]", r"\\\g<0>", name) for name in old_root.relative_to(root).parts]
            found.append(f"{mark}/{'/'.join(way + parts)}")
        elif root.is_relative_to(old_root):
            rests = _rests(parts, root.relative_to(old_root).parts)
            found += [f"{mark}/{rest}" for rest in rests if rest]
    return tuple(dict.fromkeys(found))


def _rests(parts: Sequence[str], way: Sequence[str]) -> Iterator[str]:
    """What may be left of a pattern's parts after the folders on the way down."""
    if not way:
        yield "/".join(parts)
    elif parts and parts[0] == "**":
        yield from _rests(parts, way[1:])
        yield from _rests(parts[1:], way)
    elif parts and (fnmatchcase(way[0], parts[0]) or way[0] == parts[0].replace("\\", "")):
        yield from _rests(parts[1:], way[1:])


def _literal_if_there(pattern: str, root: Path) -> str:
    """As a pattern, `app/[id]` would miss the folder of that name, and `#drafts` would be a comment."""
    literal = root
    parts = pattern.split("/")
    for position, part in enumerate(parts):
        literal /= part
        if not os.path.lexists(literal):
            break
        parts[position] = re.sub(r"^#|[][]", r"\\\g<0>", part)
    return "/".join(parts)


def _below_root(word: str, root: Path) -> str | None:
    """An absolute path, from the root. It is None where the word names something as a pattern too."""
    path = Path(os.path.normpath(os.path.expanduser(word)))  # noqa: PTH111 - Path's may raise.
    if not path.is_absolute() or len(path.parts) < 2:
        return None
    top = next((top for top in (*reversed(path.parents), path) if os.path.realpath(top) == str(root)), None)
    if top is None or any(root.glob(path.relative_to(path.anchor).as_posix())):
        return None
    return path.relative_to(top).as_posix()


def _lies_beside(word: str, root: Path) -> bool:
    """Whether it starts as the root's own path does, and so was meant as an absolute path."""
    parts = PurePath(word).parts
    if len(parts) < 3 or len(root.parts) < 3 or os.path.lexists(root / parts[1]) or parts[1] != root.parts[1]:
        return False
    return parts[0] == root.parts[0] and fnmatchcase(root.parts[2], parts[2])
