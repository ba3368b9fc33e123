"""Lists over the whole tree. A new one is a function, a line below, and a line in `render.inventories`."""

from collections.abc import Callable
from typing import NamedTuple

from ...index.index import Index
from ...model.record import Record
from . import endpoints, exceptions, inputs, risks, untested
from .rows import InventoryRows


class Inventory(NamedTuple):
    title: str
    find: Callable[[Index], InventoryRows]


class InventoryReport(Record):
    name: str
    found: InventoryRows


INVENTORIES = {
    "routes": Inventory("Routes", endpoints.routes),
    "commands": Inventory("Commands", endpoints.commands),
    "environment": Inventory("Environment variables", inputs.environment),
    "options": Inventory("Command-line options", inputs.options),
    "exceptions": Inventory("Exceptions", exceptions.exceptions),
    "packages": Inventory("Third-party packages", inputs.packages),
    "todos": Inventory("TODOs", risks.todos),
    "complexity": Inventory("Most complex functions", risks.complexity),
    "hotspots": Inventory("Complex files that change often", risks.hotspots),
    "cycles": Inventory("Import cycles", risks.cycles),
    "security-notes": Inventory("Security notes", risks.security_notes),
    "untested": Inventory("Library files with no known path from a test", untested.untested),
}
