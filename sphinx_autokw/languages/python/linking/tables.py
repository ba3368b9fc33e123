"""TOML and INI as nested dictionaries. A file that does not parse is an empty one."""

import configparser
import tomllib
from typing import Any

Table = dict[str, Any]


def toml_table(text: str) -> Table:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return {}


def ini_table(text: str) -> Table:
    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    parser.optionxform = str  # type: ignore[assignment, method-assign]
    try:
        parser.read_string(text)
    except (configparser.Error, AttributeError):
        return {}
    return {section: dict(parser[section]) for section in parser.sections()}


def dig(table: object, dotted: str) -> object:
    """The value under a dotted key, or None."""
    for key in dotted.split("."):
        if not isinstance(table, dict):
            return None
        table = table.get(key)
    return table


def strings(value: object) -> list[str]:
    """A string, or the strings of a list."""
    values = value if isinstance(value, list) else [value]
    return [each for each in values if isinstance(each, str)]
