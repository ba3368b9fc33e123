"""Lists over the whole tree.

Each module says what one file adds, in `findings_in`, and makes its inventories from what all files add.
A new inventory is also a line below, and a line in `render.inventories`.
"""

from collections.abc import Callable
from typing import NamedTuple

from ...index.index import Index
from ...languages.conventions import is_vendored
from ...model.kinds import FileKind
from ...model.record import Record
from ...store.tables import table
from ..files import PAGES_PASS
from . import endpoints, exceptions, inputs, risks, untested
from .rows import InventoryRows, Row, TreeFindings


def _written_files(index: Index) -> list[str]:
    return [
        path for path, kind in index.kinds.items() if kind is not FileKind.GENERATED and not is_vendored(path)
    ]


@PAGES_PASS.includes
@table(over=_written_files)
def _findings(index: Index, path: str) -> dict[str, list[Row]]:
    """An inventory is made again only when a file's findings of a sort that it reads have changed."""
    if index.entries[path].link_to:
        return {}
    is_test = index.kinds[path] is FileKind.TEST
    modules = (inputs, risks) if is_test else (inputs, risks, endpoints, exceptions, untested)
    return {key: rows for module in modules for key, rows in module.findings_in(index, path).items() if rows}


class Inventory(NamedTuple):
    """A list over the whole tree."""

    title: str
    make: Callable[[Index, TreeFindings], InventoryRows]

    def find(self, index: Index) -> InventoryRows:
        """Its rows in one tree."""
        return self.make(index, TreeFindings(index, _findings(index)))


class InventoryReport(Record):
    name: str
    found: InventoryRows


INVENTORIES = {
    "routes": Inventory("Routes", endpoints.routes),
    "commands": Inventory("Commands", endpoints.commands),
    "environment": Inventory("Environment variables", inputs.environment),
    "options": Inventory("Command-line and build options", inputs.options),
    "exceptions": Inventory("Exceptions", exceptions.exceptions),
    "packages": Inventory("Third-party packages", inputs.packages),
    "todos": Inventory("TODOs", risks.todos),
    "complexity": Inventory("Most complex functions", risks.complexity),
    "hotspots": Inventory("Complex files that change often", risks.hotspots),
    "cycles": Inventory("Import cycles", risks.cycles),
    "security-notes": Inventory("Security notes", risks.security_notes),
    "untested": Inventory("Library files with no known path from a test", untested.untested),
}
