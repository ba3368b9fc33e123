"""The settings, and the checks that turn a user's values into them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

PREFIX = "autokw_"
SECTIONS = (
    *("metadata", "overview", "analysis", "architecture", "dependencies", "patterns"),
    *("performance", "security", "testing", "history", "related", "keywords", "source"),
)
INVENTORIES = (
    *("environment", "options", "exceptions", "packages", "todos"),
    *("complexity", "cycles", "security-notes", "untested", "hotspots"),
)
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_DOCNAME = re.compile(r"[\w-][\w.-]*(?:/[\w-][\w.-]*)*")


class UserError(Exception):
    """Something that the user must put right before the build can go on."""


@dataclass(frozen=True)
class Settings:
    """Each field is `autokw_<name>` in `conf.py`."""

    root: Path
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    generate: bool = True
    output: str = "autokw"
    toctree: bool = True
    sections: tuple[str, ...] = SECTIONS
    source_url: str | None = None
    max_file_size: int = 2 * 1024 * 1024
    book: bool = False
    api_links: bool = True


DEFAULTS: dict[str, Any] = {field.name: field.default for field in fields(Settings)} | {"root": None}


def nearest(wrong: object, valid: Iterable[str]) -> str:
    """A sentence that offers the valid name closest to a wrong one."""
    from difflib import get_close_matches

    names = list(valid)
    endings = tuple(f"{mark}{wrong}" for mark in ("/", ".", "::"))
    matches = sorted((name for name in names if name.endswith(endings)), key=len)
    matches = (
        matches or get_close_matches(str(wrong), names, 1, 0.6) or get_close_matches(str(wrong), names, 1, 0)
    )
    return f"Did you mean {matches[0]!r}?" if matches else ""


def from_command_line(name: str, text: str) -> object:
    """The value that `-D` means. Text that means none is left for `read_settings` to name."""
    default = DEFAULTS.get(name)
    if isinstance(default, bool):
        return {"0": False, "false": False, "1": True, "true": True}.get(text.lower(), text)
    if isinstance(default, int):
        return int(text) if re.fullmatch(r"\d+(_\d+)*", text) else text
    return [word.strip() for word in text.split(",")] if isinstance(default, tuple) else text


def read_settings(values: Mapping[str, Any], folder: Path, warn: Callable[[str], None]) -> Settings:
    """Check the values that `conf.py` in `folder` gave. A wrong one warns, and its default applies."""
    checked = {}
    for name, value in values.items():
        if name not in DEFAULTS:
            advice = nearest(PREFIX + name, (PREFIX + key for key in DEFAULTS))
            warn(f"{PREFIX}{name} is not a setting. {advice}")
        elif name in _CHECKS and value != DEFAULTS[name]:
            try:
                checked[name] = _CHECKS[name](value)
            except ValueError as error:
                message = f"{PREFIX}{name} = {value!r}: {error}"
                if name in ("include", "exclude"):
                    # Going on without the patterns would publish what the user meant to leave out.
                    raise UserError(message) from None
                warn(message)
    return Settings(_root(values.get("root"), folder), **checked)


def _root(value: object, folder: Path) -> Path:
    if value is not None:
        if not isinstance(value, (str, Path)) or not (folder / value).is_dir():
            raise UserError(
                f"{PREFIX}root = {value!r} is not a folder. Give its path from conf.py, such as '..'."
            )
        return (folder / value).resolve()
    folder = folder.resolve()
    for markers in ((".git",), _PROJECT_FILES):
        for candidate in (folder, *folder.parents):
            if any((candidate / marker).exists() for marker in markers):
                return candidate
    raise UserError(
        f"No folder at or above conf.py has .git, {', '.join(_PROJECT_FILES)}. "
        f"Set {PREFIX}root to the folder to map, such as '..'."
    )


def _words(value: object) -> tuple[str, ...]:
    words = (value,) if isinstance(value, str) else () if value is None else value
    if not isinstance(words, (list, tuple)) or not all(isinstance(word, str) for word in words):
        raise ValueError("expected a list of strings.")
    return tuple(word for word in words if word)


def _patterns(value: object) -> tuple[str, ...]:
    patterns = _words(value)
    if not patterns:
        return ()
    from pathspec import GitIgnoreSpec  # Slow to import, and most runs have no pattern.

    try:
        GitIgnoreSpec.from_lines(patterns)
    except re.error as error:
        raise ValueError(f"not a gitignore pattern ({error}).") from None
    return patterns


def check_sections(value: object, valid: tuple[str, ...] = SECTIONS) -> tuple[str, ...]:
    names = " ".join(_words(value)).replace(",", " ").split()
    for name in names:
        if name not in valid:
            raise ValueError(f"{name!r} is not a section. {nearest(name, valid)}")
    return tuple(dict.fromkeys(names))


def _switch(value: object) -> bool:
    if value not in (True, False):
        raise ValueError("expected True or False.")
    return bool(value)


def _output(value: object) -> str:
    if not isinstance(value, str) or not _DOCNAME.fullmatch(value.rstrip("/")):
        raise ValueError("expected a folder inside the source folder, such as 'autokw'.")
    return value.rstrip("/")


def _source_url(value: object) -> str:
    names = set(re.findall(r"\{([^{}]*)\}", value)) if isinstance(value, str) else set()
    for name in sorted(names - {"path", "line"}):
        raise ValueError(f"{{{name}}} is not a field. {nearest(f'{{{name}}}', ['{path}', '{line}'])}")
    if "path" not in names:
        raise ValueError(
            "expected an address with {path}, such as 'https://host/o/r/blob/main/{path}#L{line}'."
        )
    return str(value)


def _size(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not 0 < value < float("inf"):
        raise ValueError("expected a number of bytes, such as 2_000_000.")
    return int(value)


_CHECKS: dict[str, Callable[[object], Any]] = {
    "include": _patterns,
    "exclude": _patterns,
    "generate": _switch,
    "output": _output,
    "toctree": _switch,
    "sections": check_sections,
    "source_url": _source_url,
    "max_file_size": _size,
    "book": _switch,
    "api_links": _switch,
}
