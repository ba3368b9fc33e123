"""What a project calls itself, and says that it is, in the manifest at its root."""

import json
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_MODULE = re.compile(r"^module +(?:\S*/)?((?!v\d+$)[\w.-]+)(?:/v\d+)?$", re.MULTILINE)
#: The first that gives a name counts. A Python project's `package.json` is mostly that of its assets.
_READERS: tuple[tuple[str, Callable[[str], object]], ...] = (
    ("pyproject.toml", lambda text: tomllib.loads(text)["project"]["name"]),
    ("pyproject.toml", lambda text: tomllib.loads(text)["tool"]["poetry"]["name"]),
    ("Cargo.toml", lambda text: tomllib.loads(text)["package"]["name"]),
    ("go.mod", lambda text: _MODULE.findall(text)[0]),
    ("package.json", lambda text: json.loads(text)["name"]),
)
_IS_A_NAME = re.compile(r"[@\w][\w./ -]{0,99}").fullmatch


#: The same order, for the line that says what it is.
MANIFESTS = ("pyproject.toml", "setup.cfg", "setup.py", "Cargo.toml", "package.json")
description_in = re.compile(
    r"""^(?:(?:    )?description *=|(?:  |\t|    )"description":) *(?:"{3}\n|["'])?(?=\w|[^\0-\x7f])"""
    r"""(?!file:|attr:)([^"\\\n]+ [^"\\\n]+?)(?:["']{1,3},?)?$""",
    re.MULTILINE,
).search


def project_name(root: Path) -> str:
    """The folder's own name stands in where there is none. A checkout is often called `src` or `latest`."""
    for file, read in _READERS:
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            name = read((root / file).read_text("utf-8-sig")) if (root / file).is_file() else None
            if isinstance(name, str) and _IS_A_NAME(name):
                return name
    return root.name
