"""What the project's packaging files declare."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping

from ...model.facts import Facts
from ...model.links import Location, Script, Target
from ...paths import name_of

_PACKAGING = ("pyproject.toml", "setup.cfg", "setup.py", "entry_points.txt")
_OPENS_SCRIPTS = re.compile(r"\[(project\.(gui-)?|tool\.poetry\.)scripts\]|(console|gui)_scripts")
_OPENS_OTHER = re.compile(r"""^\s*\[|^\w[\w.]* *=\s*$|^\s*["'][\w.]+["']\s*:\s*\[""")
_ENTRY = re.compile(r"""([\w.-]+)["']? *= *["']?([\w.]+) *: *([\w.]+)""")


def scripts(files: Mapping[str, Facts], resolve: Callable[[str, str], Target | None]) -> Iterator[Script]:
    """Console scripts. The four formats all spell one as `name = module:function`, and we need its line."""
    for path, facts in files.items():
        if name_of(path) not in _PACKAGING:
            continue
        inside = False
        for number, line in enumerate(facts.text.split("\n"), 1):
            inside = bool(_OPENS_SCRIPTS.search(line)) or (inside and not _OPENS_OTHER.search(line))
            for command, module, function in _ENTRY.findall(line.partition("#")[0][:500]) if inside else ():
                if target := resolve(f"{module}:{function}", path):
                    yield Script(command, target, Location(path, number))
