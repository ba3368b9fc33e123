"""The names that a file without imports and exports gives to the whole of its package."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping

from ...model.kinds import SymbolKind
from ..syntax.surface import Declaration, Surface
from .library import DECLARED_MODULE, IS_MODULE, is_declaration_file
from .manifests import Manifests

_ALWAYS_MODULES = (".mjs", ".cjs", ".mts", ".cts", ".vue", ".svelte")
#: The platform's own types, to which a project only adds members.
_PLATFORM = re.compile(
    r"(?:Readonly|Weak)?(?:Array|Map|Set)|Object|Function|String|Number|Boolean|Symbol|Date|RegExp|Error|Promise"
    r"|JSON|Math|Window\w*|Document|Navigator|Console|Element|Node|Event|Request|Response|Headers|ImportMeta\w*"
    r"|NodeJS|JSX|React|Intl|Reflect|Express|Cypress|jest|(?:HTML|SVG|CSS)\w*|\w+(?:Constructor|EventMap)"
)


class Globals:
    """Finds the global names of scripts and declaration files, and the blocks of declared modules."""

    def __init__(self, surfaces: Mapping[str, Surface], manifests: Manifests) -> None:
        self._manifests = manifests
        self._scripts = {path for path, surface in surfaces.items() if _is_script(path, surface)}
        self._homes: dict[str, set[str]] = defaultdict(set)
        for path, surface in surfaces.items():
            for declaration in surface.declarations:
                is_global = path in self._scripts or declaration.label == DECLARED_MODULE
                if is_global and not declaration.parent and not _only_adds(declaration):
                    self._homes[declaration.name].add(path)

    def is_script(self, path: str) -> bool:
        """Whether a file is no module, so that its names are global."""
        return path in self._scripts

    def file_of(self, asker: str, name: str) -> str | None:
        """The one file that defines a name for another. A module only counts on declaration files."""
        homes = [
            home
            for home in self._homes.get(name, ())
            if (self.is_script(asker) or is_declaration_file(home)) and self._is_in_reach(asker, home)
        ]
        return homes[0] if len(homes) == 1 else None

    def declarers_of(self, asker: str, module: str) -> list[str]:
        """The files whose `declare module` blocks together make up a module."""
        homes = sorted(home for home in self._homes.get(module, ()) if self._is_in_reach(asker, home))
        scripts = [home for home in homes if self.is_script(home)]
        if not scripts:
            # A block in a module only adds to what is declared elsewhere.
            return []
        return list(dict.fromkeys((*scripts, *homes)))

    def _is_in_reach(self, asker: str, home: str) -> bool:
        package = next(self._manifests.packages_around(home), None)
        return package is None or package in self._manifests.packages_around(asker)


def _is_script(path: str, surface: Surface) -> bool:
    return IS_MODULE not in surface.details and not path.endswith(_ALWAYS_MODULES)


def _only_adds(declaration: Declaration) -> bool:
    can_merge = declaration.label == "interface" or declaration.kind is SymbolKind.NAMESPACE
    return can_merge and bool(_PLATFORM.fullmatch(declaration.name))
