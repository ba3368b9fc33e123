"""Lists over the whole tree. Each is a page and a directive."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from ..model.links import Location
from ..model.markup import Node, Part, Place, PlaceKind, Tag
from ..reports.inventories import InventoryReport
from ..reports.inventories.risks import HOTSPOT_COMMITS, HOTSPOT_COMPLEXITY
from ..reports.inventories.rows import InventoryRows, Row
from ..reports.wording import listed
from ..tree.history import MAX_FILES_PER_COMMIT
from . import endpoints
from .parts import (
    Cut,
    code,
    in_line,
    lines_of,
    link,
    muted,
    node,
    paragraph,
    table,
    to_definition,
    to_file,
    to_line,
    to_site,
)
from .sections.architecture import cycle

_SITES_SHOWN, _SITES_KEPT = 3, 40
#: With the sites that each keeps, a page stays under 2 MB.
_ROWS_KEPT = 2000
_IN_THE_JSON = ("in what ", code("sphinx-autokw -b autokw-json"), " writes")


def _sites(sites: Sequence[Location]) -> list[Part]:
    links = [to_site(site) for site in sites[:_SITES_KEPT]]
    return in_line(links, _SITES_SHOWN, Cut(_IN_THE_JSON, dropped=len(sites) - len(links)))


def _terms(what: str, where: str, rows: Sequence[Row]) -> Node:
    return table((what, where), (([code(row.term)], _sites(row.sites)) for row in rows), "inventory")


def _texts(what: str, rows: Sequence[Row]) -> Node:
    return table((what, "Where"), (([row.term], _sites(row.sites)) for row in rows), "inventory")


def _exceptions(rows: Sequence[Row]) -> Node:
    def cells(row: Row) -> tuple[Sequence[Part], ...]:
        defined = to_definition(row.target, row.target.path) if row.target else ""
        unseen = (
            [muted("no raise by this name was seen; it is used at "), *_sites(row.uses)]
            if row.uses
            else [muted("no raise by this name was seen")]
        )
        return [code(row.term)], [defined], _sites(row.sites) or unseen

    return table(("Exception", "Defined in", "Raised or made at"), map(cells, rows), "inventory")


def _packages(rows: Sequence[Row]) -> Node:
    cells = (
        (
            [link(Place(PlaceKind.OUTSIDE, row.term), code(row.term))],
            [f"{len(row.sites):,}"],
            _sites(row.sites),
        )
        for row in rows
    )
    return table(("Package", "Files, at least", "Imported at"), cells, "inventory")


def _complexity(rows: Sequence[Row]) -> Node:
    cells = (([_function(row)], [str(row.number)], _sites(row.sites)) for row in rows)
    return table(("Function", "Complexity", "Where"), cells, "inventory")


def _function(row: Row) -> Node:
    """By its line, as its name may stand for other overloads too."""
    return to_line(row.sites[0].path, row.sites[0].line, code(row.term))


def _cycles(rows: Sequence[Row]) -> Node:
    cells = ((cycle(row.sites), [f"{row.number:,}"]) for row in rows)
    return table(("Shortest cycle", "Files in the tangle"), cells, "inventory")


def _untested(rows: Sequence[Row]) -> Node:
    files = [(*_sites(row.sites), " ", muted(f"{row.number:,} lines")) for row in rows]
    return node(Tag.DIV, *lines_of(files, len(files), "files"))


def _options(rows: Sequence[Row]) -> Node:
    blocks = []
    for group, own in groupby(rows, key=lambda row: row.group):
        if group:
            blocks.append(_parser_heading(*group))
        blocks.append(endpoints.option_table(list(own)))
    return node(Tag.DIV, *blocks)


def _parser_heading(name: str, made_at: Location) -> Node:
    if not name:
        return node(Tag.RUBRIC, to_site(made_at))
    return node(Tag.RUBRIC, code(name), " in ", to_site(made_at))


def _hotspots(rows: Sequence[Row]) -> Node:
    cells = (
        ([to_file(row.target.path)], [str(row.commits)], [_function(row)], [str(row.number)])
        for row in rows
        if row.target
    )
    return table(("File", "Commits, at least", "Its most complex function", "Complexity"), cells, "inventory")


_TABLES: dict[str, Callable[[Sequence[Row]], Node]] = {
    "routes": endpoints.routes,
    "commands": endpoints.commands,
    "environment": partial(_terms, "Variable", "Read or set at"),
    "options": _options,
    "exceptions": _exceptions,
    "packages": _packages,
    "todos": partial(_texts, "Comment"),
    "complexity": _complexity,
    "hotspots": _hotspots,
    "cycles": _cycles,
    "security-notes": partial(_texts, "Note"),
    "untested": _untested,
}
_COMPUTED = {
    "environment": "Variables whose names are not written out are read at ",
    "commands": "Commands whose names are computed are declared at ",
}
#: What a reader must know in order not to take an inventory for more than it is.
SCOPES = {
    "routes": (
        "The routes that are declared for FastAPI, Starlette, Flask, Django and its REST framework, Express, "
        "Koa, Fastify or Hono, with their prefixes. An ellipsis stands for a part that is not known from the "
        "code. Tests are left out."
    ),
    "commands": (
        "The commands that are declared with a literal name for argparse, optparse, click, typer, cleo, "
        "Django or Cobra. Cobra's flags are not read. A command may also take the options of its program "
        "and of its groups. Tests are left out."
    ),
    "environment": (
        "The environment variables that the code reads by a literal name or as the fields of a pydantic "
        "settings class, so there may be more. "
        "Tests are left out."
    ),
    "options": (
        "The command-line options that are declared with a literal name for argparse, optparse, click, "
        "typer, cleo, Django, pytest or CMake. Tests are left out."
    ),
    "exceptions": (
        "The exceptions and warnings, with each line that raises, issues or makes one by its name. "
        "Tests and examples are left out."
    ),
    "packages": (
        "Third-party packages by the name that is imported, which may not be the one installed. "
        "The data of tests, and their lazy imports, are left out."
    ),
    "todos": "The TODO and FIXME comments, those of the library first.",
    "complexity": "The functions of the library, by cyclomatic complexity.",
    "hotspots": (
        f"Library files with {HOTSPOT_COMMITS} or more commits in the year up to HEAD, "
        f"and a function of complexity {HOTSPOT_COMPLEXITY} or more, by the product of the two. "
        f"Renames, and commits to more than {MAX_FILES_PER_COMMIT} files, do not count."
    ),
    "cycles": "Files that import each other when they are loaded. Tests and examples are included.",
    "security-notes": "Calls that deserve a second look. This is no audit, and tests are left out.",
    "untested": (
        "No test leads to these files through the calls, requests and commands that can be seen in the code, "
        "and no file of tests is named after them or changes with them. "
        "Scripts, plugins and files for one platform are left out. "
        "This is not coverage: a test may still run them by a computed name, or in another process."
    ),
}


def inventory(report: InventoryReport) -> list[Node]:
    """An inventory, under a line that says what it holds and what it lacks."""
    found = report.found
    blocks = [paragraph(SCOPES[report.name], *_gaps(report.name, found), style="muted")]
    if found.rows:
        blocks.append(_TABLES[report.name](found.rows[:_ROWS_KEPT]))
    if found.computed:
        blocks.append(paragraph(_COMPUTED[report.name], *_sites(found.computed), "."))
    if found.loose_options:
        blocks.append(paragraph("The map cannot tell which commands take these options:"))
        blocks.append(_options(found.loose_options[:_ROWS_KEPT]))
    return blocks


def _gaps(name: str, found: InventoryRows) -> list[Part]:
    gaps: list[Part] = []
    if found.is_cut:
        gaps.append(f" Only the first {len(found.rows)} are shown.")
    if len(found.rows) > _ROWS_KEPT:
        gaps += [
            f" The first {_ROWS_KEPT:,} of {len(found.rows):,} are shown. The rest are ",
            *_IN_THE_JSON,
            ".",
        ]
    if found.unread_languages and name == "exceptions":
        gaps += [" Of ", *listed(found.unread_languages), ", it has only the classes that this tree defines."]
    elif found.unread_languages:
        gaps += [" It does not cover ", *listed(found.unread_languages), "."]
    if found.unread_libraries:
        libraries = [to_line(site.path, site.line, code(name)) for name, site in found.unread_libraries]
        gaps += [" The project also uses ", *listed(libraries), ", whose declarations are not read."]
    return gaps
