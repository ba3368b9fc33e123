"""The names that Vue, Nuxt and Vuex let a file use without importing them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping

from ...model.kinds import FUNCTION_KINDS
from ...paths import is_under, join, parent, relative
from ..syntax.surface import Declaration, Surface
from .library import DEFAULT, EXPORTS, GLOBAL_COMPONENT, pascal_case
from .specifiers import Specifiers
from .stores import VUEX_TABLES

#: A file, one of its scopes, and a name in that.
Home = tuple[str, str, str]
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z\d]+")
#: The folders of a Nuxt project whose exports need no import: below its source folder, and below its root.
_IN_SOURCE = ("composables", "utils", "stores")
_IN_ROOT = ("shared/utils", "shared/types", "server/utils")


class FrameworkNames:
    """Tables of such names, made from the surfaces of all scripts. A name holds in its own package."""

    def __init__(self, surfaces: Mapping[str, Surface], specifiers: Specifiers) -> None:
        self._manifests = specifiers.manifests
        #: By package, whether it is for Nuxt's server, and name.
        self._homes: dict[tuple[str, bool, str], list[Home]] = defaultdict(list)
        #: By package, table and name.
        self._vuex: dict[tuple[str, str, str], list[tuple[str, Declaration]]] = defaultdict(list)
        #: The files that Nuxt imports for whoever names them.
        self.auto_imported: set[str] = set()
        sources: dict[str, str] = {}
        for path, surface in surfaces.items():
            package = self._package_of(path)
            for binding in surface.bindings:
                if binding.scope == GLOBAL_COMPONENT:
                    home = path, binding.scope, binding.name
                    self._homes[package, False, GLOBAL_COMPONENT + binding.name].append(home)
            if self._manifests.depends_on(package, "nuxt"):
                if package not in sources:
                    sources[package] = specifiers.aliases.source_folder(package)
                self._add_nuxt(package, sources[package], path, surface)
            if self._manifests.depends_on(package, "vuex"):
                self._add_vuex(package, path, surface)

    def home_of(self, asker: str, name: str) -> Home | None:
        """Where a name that a file does not import is defined, if that is in one place."""
        package = self._package_of(asker)
        homes = self._homes.get((package, is_under(asker, join(package, "server")), name), [])
        return homes[0] if len(set(homes)) == 1 else None

    def vuex_member(self, asker: str, table: str, name: str) -> tuple[str, Declaration] | None:
        """What `cart/add` names. A module is known by its file, folder or variable."""
        *modules, word = name.split("/")
        found = self._vuex.get((self._package_of(asker), table, word), [])
        if modules:
            found = [each for each in found if modules[-1] in _module_names(*each)]
        else:
            beside = [each for each in found if parent(each[0]) == parent(asker) and _stem(each[0]) == table]
            found = [each for each in found if each[0] == asker] or beside or found
        return found[0] if len(found) == 1 else None

    def _package_of(self, path: str) -> str:
        return next(self._manifests.packages_around(path), "")

    def _add_nuxt(self, package: str, source: str, path: str, surface: Surface) -> None:
        components = join(source, "components")
        folders = [*(join(source, each) for each in _IN_SOURCE), *(join(package, each) for each in _IN_ROOT)]
        if is_under(path, components) and path.endswith(".vue"):
            name = _component_name(relative(path, components))
            names = dict.fromkeys((GLOBAL_COMPONENT + name, f"{GLOBAL_COMPONENT}Lazy{name}"), DEFAULT)
        elif any(is_under(path, each) for each in folders):
            own = re.sub(r"-(\w)", lambda found: found[1].upper(), _stem(path))
            exported = (each.name for each in surface.bindings if each.scope == EXPORTS)
            names = {own if name == DEFAULT else name: name for name in exported}
        else:
            return
        self.auto_imported.add(path)
        is_shared, is_for_server = (is_under(path, join(package, each)) for each in ("shared", "server"))
        for side in (True, False) if is_shared else (is_for_server,):
            for word, export in names.items():
                self._homes[package, side, word].append((path, EXPORTS, export))

    def _add_vuex(self, package: str, path: str, surface: Surface) -> None:
        for each in surface.declarations:
            table = each.parent.rpartition(".")[2] or _stem(path)
            if table in VUEX_TABLES and each.kind in FUNCTION_KINDS:
                self._vuex[package, table, each.short_name].append((path, each))


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]


def _module_names(path: str, member: Declaration) -> tuple[str, str]:
    own = _stem(parent(path)) if _stem(path) in ("index", *VUEX_TABLES) else _stem(path)
    return own, member.parent.partition(".")[0]


def _component_name(inner: str) -> str:
    """Nuxt's name for `base/Button.vue` and for `base/BaseButton.vue` is `BaseButton`."""
    prefix = [pascal_case(word) for word in _WORDS.findall(parent(inner))]
    own = [] if _stem(inner) == "index" else [pascal_case(word) for word in _WORDS.findall(_stem(inner))]
    repeated = (start for start in range(len(prefix)) if prefix[start:] == own[: len(prefix) - start])
    return "".join([*prefix[: next(repeated, len(prefix))], *own])
