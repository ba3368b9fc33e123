"""What the repository's own `conf.py` files keep out of the map. They are parsed, and never run."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..config import SettingsFile, load_settings
from ..settings import DEFAULTS, PATTERN_SETTINGS, PREFIX, Settings, UserError, is_meant_as_setting
from ..tree.discover import discover
from ..tree.git import work_tree
from ..tree.survey import Location, followed


def patterns_of_conf_files(root: Path) -> dict[str, list[str]]:
    """The `autokw_include` and `autokw_exclude` of each `conf.py` in the repository, rebased to `root`."""
    return patterns_in(conf_files_around(root), root)


def conf_files_around(root: Path) -> list[Path]:
    """Each `conf.py` of the repository that holds `root`."""
    return conf_files_among(followed(discover(Settings(work_tree(root) or root), [])))


def conf_files_among(files: Mapping[str, Location]) -> list[Path]:
    """Where on the disk each `conf.py` of some discovered files is."""
    named = (location for path, location in files.items() if f"/{path}".endswith("/conf.py"))
    return [Path(location) for location in named if isinstance(location, str)]


def patterns_in(conf_files: Iterable[Path], root: Path) -> dict[str, list[str]]:
    """By the name of a setting: the patterns of these files, rebased to `root`."""
    found: dict[str, list[str]] = {}
    for file in filter(None, map(_settings_file, conf_files)):
        for name, patterns in file.checked(root, lambda message: None).items():
            found.setdefault(name, []).extend(patterns)
    return found


def _settings_file(path: Path) -> SettingsFile | None:
    source = b""
    try:
        source = path.read_bytes()
        module = ast.parse(source if b"autokw" in source.lower() else "")
    except (OSError, SyntaxError, ValueError, RecursionError) as error:
        if PREFIX.encode() in source:
            raise UserError(
                f"{path} may keep files out of the map, but it cannot be parsed: {error}."
            ) from None
        return None
    # A misspelt name is kept, so that the check of the settings names it.
    names = {
        node.id for node in ast.walk(module) if isinstance(node, ast.Name) and is_meant_as_setting(node.id)
    }
    values = dict.fromkeys({name.removeprefix(PREFIX) for name in names} - DEFAULTS.keys())
    values |= {name: value for name in PATTERN_SETTINGS if (value := _literal(path, module, PREFIX + name))}
    if not values:
        return None
    given = {"root": _literal(path, module, f"{PREFIX}root")}
    return SettingsFile(path, values, load_settings([given], path.parent, lambda message: None).root)


def _literal(path: Path, module: ast.Module, name: str) -> Any:
    """The value that plain assignments at the top level give a name. Any other use of it is refused."""
    value: Any = None
    for statement in module.body:
        uses = list(_uses(statement, name))
        if not uses:
            continue
        with suppress(ValueError, TypeError):
            if (
                isinstance(statement, (ast.Assign, ast.AnnAssign))
                and statement.value
                and _assigns(statement, uses)
            ):
                value = ast.literal_eval(statement.value)
                continue
            if isinstance(statement, ast.AugAssign) and uses == [statement.target]:
                value += ast.literal_eval(statement.value)
                continue
        raise UserError(
            f"{path}:{statement.lineno}: {name} is no literal, and conf.py is not run here. Write its value "
            "out, move it to [tool.autokw] in pyproject.toml, or build with sphinx-build."
        )
    return value


def _assigns(statement: ast.Assign | ast.AnnAssign, uses: list[ast.AST]) -> bool:
    return uses == (statement.targets if isinstance(statement, ast.Assign) else [statement.target])


def _uses(statement: ast.stmt, name: str) -> Iterator[ast.AST]:
    """As a variable, an attribute of `config`, an import, a keyword or a key of `globals()`."""
    for node in ast.walk(statement):
        if any(
            getattr(node, field, None) == name for field in ("id", "attr", "name", "asname", "arg", "value")
        ):
            yield node
