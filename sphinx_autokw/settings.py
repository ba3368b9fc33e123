"""The settings, and the checks that turn a user's values into them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from .patterns import pattern_of

PREFIX = "autokw_"
SECTIONS = (
    *("metadata", "overview", "flows", "analysis", "architecture", "dependencies", "patterns"),
    *("performance", "security", "testing", "history", "related", "keywords", "source"),
)
INVENTORIES = (
    *("routes", "commands", "environment", "options", "exceptions", "packages", "todos"),
    *("complexity", "cycles", "security-notes", "untested", "hotspots"),
)
RULES = ("broken-use", "broken-call", "stale-doc", "api-break", "cycle")
PATTERN_SETTINGS = ("include", "exclude")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg", "autokw.toml")
_DOCNAME = re.compile(r"[\w-][\w.-]*(?:/[\w-][\w.-]*)*")


class UserError(Exception):
    """Something that the user must put right before the build can go on."""


class NoEntryError(UserError):
    """What was asked for is not one definition or file. The message lists any candidates."""


@dataclass(frozen=True)
class Waiver:
    """Lets the findings of one rule of `autokw check` pass: those at a path, those about a name, or both."""

    rule: str
    reason: str
    path: str = ""
    name: str = ""


@dataclass(frozen=True)
class Settings:
    """Each field is `autokw_<name>` in `conf.py`, and `<name>` in `[tool.autokw]`."""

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
    untracked: bool = False
    waivers: tuple[Waiver, ...] = ()
    #: No setting of the user's. A build sets it, and then takes no more of a file than git shares.
    publishes: bool = False


DEFAULTS: dict[str, Any] = {each.name: each.default for each in fields(Settings) if each.name != "publishes"}
DEFAULTS["root"] = None
_FULL_NAMES = [PREFIX + name for name in DEFAULTS]
#: So alike are two names that differ by a letter or two. `autodoc_exclude` is further from ours.
_SLIP = 0.88


def nearest(wrong: object, valid: Iterable[str]) -> str:
    """A sentence that offers the valid name closest to a wrong one."""
    from difflib import get_close_matches

    names = list(valid)
    endings = tuple(f"{mark}{wrong}" for mark in ("/", ".", "::"))
    matches = sorted((name for name in names if name.endswith(endings)), key=len)
    # The high cutoff comes first because it is much quicker.
    for cutoff in (0.6, 0):
        matches = matches or get_close_matches(str(wrong), names, 1, cutoff)
    if not matches:
        return ""
    return f"Did you mean {matches[0]!r}?"


def is_meant_as_setting(name: str) -> bool:
    """Whether a name has our prefix, or is one of our settings but for a slip."""
    from difflib import get_close_matches

    return name.startswith(PREFIX) or bool(get_close_matches(name.lower(), _FULL_NAMES, 1, _SLIP))


def unknown_setting(name: str) -> str:
    """The message for a name that is no setting."""
    return f"{name} is not a setting. {nearest(PREFIX + name.lower().removeprefix(PREFIX), _FULL_NAMES)}"


def read_settings(values: Mapping[str, Any], folder: Path, warn: Callable[[str], None]) -> Settings:
    """Check the values that `conf.py` in `folder` gave. A wrong one warns, and its default applies."""
    root = find_root(values.get("root"), folder)
    checks = _CHECKS | dict.fromkeys(PATTERN_SETTINGS, partial(_patterns, root=root, folder=folder))
    checked: dict[str, Any] = {}
    for name, value in values.items():
        if name not in DEFAULTS:
            # It may be a misspelt exclusion.
            raise UserError(unknown_setting(PREFIX + name))
        if name in checks and value != DEFAULTS[name]:
            try:
                checked[name] = checks[name](value)
            except ValueError as error:
                message = f"{PREFIX}{name} = {value!r}: {error}"
                if name in PATTERN_SETTINGS:
                    # Going on without the patterns would publish what the user meant to leave out.
                    raise UserError(message) from None
                warn(message)
                if name == "sections" and not re.search("sou?r", str(value)):
                    # Nor may a slip in another section's name publish the source.
                    checked[name] = tuple(section for section in SECTIONS if section != "source")
    return Settings(root, **checked)


def find_root(value: object, folder: Path) -> Path:
    """The folder that `value` names from `folder`, or without one the top of the project around that."""
    if value is not None:
        if not isinstance(value, (str, Path)) or not (folder / value).is_dir():
            raise UserError(
                f"{PREFIX}root = {value!r} is not a folder. Give its path from conf.py, such as '..'."
            )
        return (folder / value).resolve()
    if top := project_top(folder):
        return top
    raise UserError(
        f"No folder at or above conf.py has .git, {', '.join(_PROJECT_FILES)}. "
        f"Set {PREFIX}root to the folder to map, such as '..'."
    )


def project_top(folder: Path) -> Path | None:
    """The nearest folder at or above this one that has `.git`, or else a project's file."""
    folder = folder.resolve()
    for markers in ((".git",), _PROJECT_FILES):
        for candidate in (folder, *folder.parents):
            if any((candidate / marker).exists() for marker in markers):
                return candidate
    return None


def _words(value: object) -> tuple[str, ...]:
    if value is None:
        return ()
    if isinstance(value, (str, PurePath)):
        value = [value]
    if not isinstance(value, (list, tuple)) or not all(isinstance(word, (str, PurePath)) for word in value):
        raise ValueError("expected a list of strings.")
    return tuple(word if isinstance(word, str) else word.as_posix() for word in value if word)


def _patterns(value: object, root: Path, folder: Path) -> tuple[str, ...]:
    patterns = tuple(pattern_of(word, root, folder) for word in _words(value))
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
    names = set(re.findall(r"\{([^{}]*)\}", str(value)))
    for name in sorted(names - {"path", "line"}):
        raise ValueError(f"{{{name}}} is not a field. {nearest(f'{{{name}}}', ['{path}', '{line}'])}")
    if "path" not in names or not isinstance(value, str):
        raise ValueError(
            "expected an address with {path}, such as 'https://host/o/r/blob/main/{path}#L{line}'."
        )
    return str(value)


def _size(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not 0 < value < float("inf"):
        raise ValueError("expected a number of bytes, such as 2_000_000.")
    return int(value)


def _waivers(value: object) -> tuple[Waiver, ...]:
    keys = [each.name for each in fields(Waiver)]
    if not isinstance(value, (list, tuple)) or not all(isinstance(each, dict) for each in value):
        raise ValueError(f"expected a list of tables, each with {', '.join(keys)}.")
    for waiver in value:
        for key, text in waiver.items():
            if key not in keys or not isinstance(text, str):
                raise ValueError(f"a waiver has the strings {', '.join(keys)}, and {key} is none of those.")
        if waiver.get("rule") not in RULES:
            raise ValueError(f"each waiver needs a rule, which is one of {', '.join(RULES)}.")
        if not waiver.get("reason", "").strip():
            raise ValueError("each waiver needs a reason.")
    return tuple(Waiver(**each) for each in value)


_CHECKS: dict[str, Callable[[object], Any]] = {
    "generate": _switch,
    "output": _output,
    "toctree": _switch,
    "sections": check_sections,
    "source_url": _source_url,
    "max_file_size": _size,
    "book": _switch,
    "api_links": _switch,
    "untracked": _switch,
    "waivers": _waivers,
}
