"""Where settings come from: `[tool.autokw]` or `autokw.toml`, then `conf.py`, then `-D`.

A later source replaces the value of an earlier one. Exclusions add up.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .patterns import rebased
from .settings import (
    DEFAULTS,
    PATTERN_SETTINGS,
    PREFIX,
    Settings,
    UserError,
    find_root,
    project_top,
    read_settings,
)

#: Most projects have no such table, and parsing their file would only slow each command.
_OUR_TABLE = re.compile(r"""(?mi)^[ \t\[]*(?:tool\W+)?["']?(?:sphinx.)?autokw\b["']?[ \t]*[].=]""")


class SettingsFile(NamedTuple):
    """The settings that one file gives, by their names without the prefix."""

    path: Path
    values: Mapping[str, Any]
    #: The tree that they are for.
    root: Path

    def checked(self, root: Path, warn: Callable[[str], None]) -> dict[str, Any]:
        """What it says of the map of `root`. If it is for another folder, that is only what to leave out."""
        try:
            values = _checked(
                self.values, self.root, self.path.parent, lambda text: warn(f"{self.path}: {text}")
            )
        except UserError as error:
            raise UserError(f"{self.path}: {error}") from None
        if root == self.root:
            return values
        return {"exclude": rebased(values.get("exclude", ()), self.root, root)}


def load_settings(
    sources: Sequence[Mapping[str, Any]], folder: Path, warn: Callable[[str], None]
) -> Settings:
    """The settings of the project's files, and over them those of `sources`, the last of which goes first.

    A relative root starts at `folder`. Without one, the root is looked for from there.
    """
    given = next((each["root"] for each in reversed(sources) if each.get("root") is not None), None)
    root = find_root(given, folder)
    if given is None:
        root = root_named_in(root)
    layers = [file.checked(root, warn) for file in reversed(list(_files_around(root, folder.resolve())))]
    merged: dict[str, Any] = {}
    for layer in [*layers, *(_checked(each, root, folder, warn) for each in sources)]:
        merged |= layer | {"exclude": merged.get("exclude", ()) + layer.get("exclude", ())}
    return Settings(root, **merged)


def root_named_in(folder: Path) -> Path:
    """The root that the settings file in a folder names, or else that folder."""
    return next((file.root for file in _files_in(folder)), folder)


def command_settings(root: Path | None = None, definitions: Sequence[str] = ()) -> Settings:
    """The settings for questions about a tree, by default the one around the current folder.

    Each definition is `name=value`, as after `-D`. Any mistake raises `UserError`.
    """
    for definition in definitions:
        if "=" not in definition:
            raise UserError(f"-D {definition}: expected name=value.")
    texts = merge_definitions(PREFIX + each.removeprefix(PREFIX) for each in definitions)
    values = {name.removeprefix(PREFIX): from_command_line(name, text) for name, text in texts.items()}
    given = root or values.get("root")
    if given and not Path(str(given)).is_dir():
        raise UserError(f"{given} is not a folder.")
    if not given and not project_top(Path.cwd()):
        given = Path.cwd()
    values["root"] = Path(str(given)).resolve() if given else None
    return load_settings([values], Path(str(values["root"] or Path.cwd())), _refuse)


def merge_definitions(definitions: Iterable[str]) -> dict[str, str]:
    """By name: the text that `-D name=value` options give. Patterns add up, and otherwise the last counts."""
    merged: dict[str, str] = {}
    for definition in definitions:
        name, _, text = definition.partition("=")
        if name in merged and name.removeprefix(PREFIX) in PATTERN_SETTINGS:
            text = f"{merged[name]},{text}"
        merged[name] = text
    return merged


def from_command_line(name: str, text: str) -> object:
    """The value that `-D` means. Text that means none is left for `read_settings` to name."""
    default = DEFAULTS.get(name.removeprefix(PREFIX))
    if isinstance(default, bool):
        return {"0": False, "false": False, "1": True, "true": True}.get(text.lower(), text)
    if isinstance(default, int) and re.fullmatch(r"\d+(_\d+)*", text):
        return int(text)
    if isinstance(default, tuple):
        return [word.strip() for word in text.split(",")]
    return text


def _checked(
    values: Mapping[str, Any], root: Path, folder: Path, warn: Callable[[str], None]
) -> dict[str, Any]:
    settings = read_settings({**values, "root": root}, folder, warn)
    return {name: getattr(settings, name) for name in values if name != "root"}


def _files_around(*folders: Path) -> Iterator[SettingsFile]:
    """Those in the folders, and above them in their repository. The nearest to the first comes first."""
    homes: list[Path] = []
    for folder in folders:
        chain = [folder, *folder.parents]
        homes += chain[: chain.index(project_top(folder) or folder) + 1]
    return (file for home in dict.fromkeys(homes) for file in _files_in(home))


def _files_in(home: Path) -> Iterator[SettingsFile]:
    """Beside a table in `pyproject.toml`, `autokw.toml` adds only its exclusions."""
    root = None
    for path in (home / "pyproject.toml", home / "autokw.toml"):
        values = _table(path)
        if values is None:
            continue
        if root:
            values = {"exclude": values.get("exclude", ())}
        elif not isinstance(values.get("root", ""), str) or not (home / values.get("root", "")).is_dir():
            raise UserError(
                f"{path}: root = {values['root']!r} is not a folder. Give its path from that file."
            )
        root = root or (home / values.get("root", "")).resolve()
        yield SettingsFile(path, values, root)


def _table(path: Path) -> dict[str, Any] | None:
    if not path.is_file():
        return None
    try:
        text = path.read_text("utf-8-sig", "replace")
        if path.name != "autokw.toml" and not _OUR_TABLE.search(text):
            return None
        import tomllib

        document = tomllib.loads(text)
    except (OSError, ValueError) as error:
        raise UserError(f"The settings in {path} cannot be read: {error}.") from None
    if path.name == "autokw.toml":
        return document
    tools = document.get("tool", {})
    for name in [*document, *(f"tool.{tool}" for tool in tools)]:
        if "autokw" in name.lower() and (name != "tool.autokw" or not isinstance(tools["autokw"], dict)):
            raise UserError(f"{path}: the settings belong in the table [tool.autokw], not in {name}.")
    table: dict[str, Any] | None = tools.get("autokw")
    return table


def _refuse(mistake: str) -> None:
    raise UserError(mistake)
