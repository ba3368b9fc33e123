"""The rows of an entry that say who uses the definition."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from ...index.graph import ANY_OVERLOAD, UseSite
from ...index.views import Use
from ...model.facts import Facts, Symbol
from ...model.kinds import FUNCTION_KINDS, VALUE_KINDS, FileKind, Role
from ...model.markup import Look, Node, Part, Tag
from ...reports.files import FileReport
from ..parts import Cut, Row, code, fair_share, in_line, lines_of, muted, to_file, to_line

_FILES_SHOWN, _TEST_FILES_SHOWN = 3, 1
_CALLERS_SHOWN = 3
#: The most files that a page's entries list together, and that any one lists.
_FILES_ON_A_PAGE, _FILES_KEPT = 2500, 300
_CALLERS_KEPT = 12


def by_overload(uses: Sequence[Use], forms: int) -> dict[int, list[Use]]:
    """Each form's own uses, and under `ANY_OVERLOAD` those that may mean any."""
    found: dict[int, list[Use]] = defaultdict(list)
    for use in uses:
        sites: dict[int, list[UseSite]] = defaultdict(list)
        for site in use.sites:
            if site.overload < forms:
                sites[site.overload].append(site)
            else:
                sites[ANY_OVERLOAD].append(site)
        for overload, own in sites.items():
            found[overload].append(Use(use.path, use.test, tuple(own)))
    return found


class Users:
    """Lists users for one file's page. Where they are too many, the longest lists are cut first."""

    def __init__(self, report: FileReport, facts: Facts) -> None:
        self._path, self._is_test = report.path, report.kind is FileKind.TEST
        is_alone = not report.importers and "." not in (report.links.module or "")
        self._is_script = is_alone or report.kind is not FileKind.LIBRARY
        share = fair_share([len(uses) for uses in report.uses.values()], _FILES_ON_A_PAGE)
        self._files_kept = max(_FILES_SHOWN, min(share, _FILES_KEPT))
        #: A suite's title is often the name of the class that it tests.
        self._suites = {
            each.name: f"the suite “{each.name}”" for each in facts.symbols if each.label == "suite"
        }
        self._file_links: dict[str, Part] = {report.path: "this file"}

    def rows(self, symbol: Symbol, uses: Sequence[Use]) -> list[Row]:
        uses = [use for use in uses if use.path != self._path or not _only_names_itself(symbol, use)]
        # Nobody asks which lines of a test, a script or a file's top level use its own variable.
        if symbol.kind in VALUE_KINDS:
            uses = [
                use
                for use in uses
                if use.path != self._path or (not self._is_script and any(site.owner for site in use.sites))
            ]
        if not uses:
            return []
        where = ("listed by ", code(f"autokw show {self._path}:{symbol.line} --json"))
        if self._is_test and all(use.path == self._path for use in uses):
            return [("Used by", self._list(list(uses), _FILES_SHOWN, where))]
        return [
            ("Used by", self._list([use for use in uses if not use.test], _FILES_SHOWN, where)),
            ("Used in tests", self._list([use for use in uses if use.test], _TEST_FILES_SHOWN, where)),
        ]

    def _list(self, uses: list[Use], shown: int, where: Sequence[Part]) -> list[Node]:
        """Other files first, and of those the ones that use it most."""
        if not uses:
            return []
        uses.sort(key=lambda use: (use.path == self._path, -len(use.sites)))
        rows = [self._row(use) for use in uses[: self._files_kept]]
        return lines_of(rows, shown, "files", Cut(where, dropped=len(uses) - len(rows)))

    def _row(self, use: Use) -> Sequence[Part]:
        if use.path not in self._file_links:
            self._file_links[use.path] = to_file(use.path, self._path)
        places = _places(use.sites, is_own=use.path == self._path)
        labels = self._suites if use.path == self._path else {}
        links = [to_line(use.path, line, labels.get(label, label)) for label, line in places[:_CALLERS_KEPT]]
        cut = None
        if len(places) > _CALLERS_KEPT:
            first_left_out = places[_CALLERS_KEPT][1]
            onward = to_line(use.path, first_left_out, f"from line {first_left_out} on")
            cut = Cut(("there ", onward), dropped=len(places) - _CALLERS_KEPT)
        sites = Node(Tag.SPAN, tuple(in_line(links, _CALLERS_SHOWN, cut)), style=Look.SITES)
        row: list[Part] = [self._file_links[use.path], " ", sites]
        if use.test and all(site.role is Role.MENTION for site in use.sites):
            row.append(muted(" (only by its name in a string)"))
        return row


def _only_names_itself(symbol: Symbol, use: Use) -> bool:
    """As its own members do, the line that exports it, or the function that it is local to."""
    own = () if symbol.kind in FUNCTION_KINDS else (f"{symbol.name}.", f"{symbol.name}::")
    return all(
        site.role is Role.IMPORT
        or (own and f"{site.owner}.".startswith(own))
        or (symbol.local and site.owner == symbol.parent)
        for site in use.sites
    )


def _places(sites: Sequence[UseSite], is_own: bool) -> list[tuple[str, int]]:
    """Each definition that holds a use, and each line outside any, with the line to link to."""
    # The line that imports it is no news beside one that does something with it.
    telling = [site for site in sites if site.role is not Role.IMPORT] or sites
    # Nor is one that defines it again, as a fallback does.
    telling = [
        site for site in telling if not (is_own and site.role is Role.WRITE and not site.owner)
    ] or telling
    places: dict[str, int] = {}
    first_line = min(site.line for site in telling)
    for site in sorted(telling, key=lambda site: not site.owner):
        label = site.owner or f"line {site.line}"
        # In its own file, and after the import, that role is an export's.
        if site.role is Role.IMPORT and not is_own and site.line == first_line:
            label = f"import, line {site.line}"
        places.setdefault(label, site.line)
    return list(places.items())
