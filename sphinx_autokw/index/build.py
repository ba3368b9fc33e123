"""From the facts of all files to the report of every page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain

from ..markup import Place
from ..model import Facts
from ..scan.cache import digest
from ..scan.survey import Entry
from .addresses import FRONT, LOOKUP, anchor, page_names
from .catalog import Catalog, Page
from .concepts import concepts
from .folders import Folders, neighbours
from .graph import Graph
from .inventories import INVENTORIES, notes_of
from .keywords import headings, keyword_pages, postings_of
from .links import Target
from .project import scripts
from .reading import reading_order
from .related import related_files
from .reports import (
    FileReport,
    FrontReport,
    InventoryReport,
    KeywordReport,
    LookupReport,
    Report,
    Script,
    Site,
)
from .summaries import main_symbols, summary_of
from .testing import examples_of, tests_of
from .web import Web


class Index:
    """All that is known of a tree."""

    def __init__(self, facts: Mapping[str, Facts], entries: Mapping[str, Entry], root_name: str) -> None:
        self.facts = facts
        self._web = web = Web(facts, root_name)
        graph = Graph(web)
        commands = list(scripts(web))
        self.file_pages, self.folder_pages = page_names(entries, facts)
        self.files = _file_reports(web, graph, entries, commands)
        self.readings = reading_order(
            web, graph, {path: report.summary for path, report in self.files.items()}
        )
        postings = {path: postings_of(web, path, report.concepts) for path, report in self.files.items()}
        self.folders = Folders(web, graph, entries, self.files, postings, self.readings, commands).reports()
        inventories = [InventoryReport(name, tuple(rows(web, graph))) for name, rows in INVENTORIES.items()]
        index = headings(chain.from_iterable(postings.values()))
        front = FrontReport(
            self.folders[""],
            tuple((inventory.name, len(inventory.rows)) for inventory in inventories if inventory.rows),
            tuple(Site(path, file.problem.line or 0) for path, file in facts.items() if file.problem),
        )
        #: By page name, in the order of a book.
        self.reports: dict[str, Report] = {FRONT: front}
        self.reports |= {f"inventories/{report.name}": report for report in inventories if report.rows}
        for folder, report in self.folders.items():
            self.reports.setdefault(self.folder_pages[folder], report)
            self.reports |= {
                self.file_pages[i.path]: self.files[i.path] for i in report.items if i.path in facts
            }
        self.reports |= {
            page.name: page for page in keyword_pages(index, front.folder.concepts, self.file_pages)
        }
        self.reports[LOOKUP] = LookupReport()

    def catalog(self, titles: Mapping[str, str]) -> Catalog:
        python = self._web.python
        names = self._names()
        return Catalog(
            pages={name: Page(titles[name], digest(report)) for name, report in self.reports.items()},
            files=self.file_pages,
            folders=self.folder_pages,
            modules={python.modules.names[path]: path for path in self._by_precedence(python.modules.names)},
            symbols={
                path: tuple({s.name: None for s in facts.symbols}) for path, facts in self.facts.items()
            },
            names=names,
            ancestors={
                f"{path}::{name}": tuple(
                    filter(None, (python.evaluator.ancestry(Target(path, name)) or ())[1:])
                )
                for path in python.evaluator.symbols
                for name, bases in self._web.links[path].bases.items()
                if any(bases)
            },
            published=tuple(self._published(names).items()),
            keywords=self._keyword_places(),
            flawed=sum(facts.problem is not None for facts in self.facts.values()),
        )

    def _by_precedence(self, paths: Mapping[str, object]) -> list[str]:
        """Where several files claim a name, the last of these gets it: library code, and not a stub."""
        kinds = self._web.kinds
        return sorted(paths, key=lambda path: (kinds[path] != "library", path.endswith(".pyi")))[::-1]

    def _names(self) -> dict[str, Target]:
        kinds = self._web.kinds
        names = dict(
            sorted(self._web.python.global_names(), key=lambda named: kinds[named[1].path] == "library")
        )
        claims: dict[str, dict[str, bool]] = defaultdict(dict)
        for path, facts in self.facts.items():
            for symbol in () if facts.python else facts.symbols:
                if symbol.kind not in ("heading", "key", "namespace") and not symbol.local:
                    claims[symbol.name][path] = claims[symbol.name].get(path, False) or not symbol.declaration
        for name, defines in claims.items():
            paths = [path for path in defines if defines[path]] or list(defines)
            if len(paths) == 1:
                names.setdefault(name, Target(paths[0], name))
        return names

    def _published(self, names: Mapping[str, Target]) -> dict[str, Target]:
        published = dict(names)
        modules = self._web.python.modules.names
        for path in self._by_precedence(modules):
            members = (symbol for symbol in self.facts[path].symbols if symbol.parent and not symbol.local)
            published |= {f"{modules[path]}.{symbol.name}": Target(path, symbol.name) for symbol in members}
        kinds = self._web.kinds
        return {
            name: target
            for name, target in published.items()
            if kinds[target.path] not in ("generated", "test")
        }

    def _keyword_places(self) -> dict[str, tuple[Place, str]]:
        places = {}
        for name, report in self.reports.items():
            for heading in report.headings if isinstance(report, KeywordReport) else ():
                first = heading.postings[0]
                at = anchor("def", first.symbol) if first.symbol else f"L{first.line}" if first.line else ""
                places[heading.term] = (
                    Place("file", first.path, at),
                    name if len(heading.postings) > 1 else "",
                )
        return places


def _file_reports(
    web: Web, graph: Graph, entries: Mapping[str, Entry], commands: list[Script]
) -> dict[str, FileReport]:
    topics = concepts(web.files)
    tests = {path: tests_of(web, path) for path in web.files}
    related = related_files(web, graph, tests, topics)
    siblings = neighbours(list(web.files))
    return {
        path: FileReport(
            path=path,
            key=entries[path].key + (facts.problem.message if facts.problem else ""),
            size=entries[path].size,
            kind=web.kinds[path],
            module=web.python.modules.names.get(path),
            summary=summary_of(web, path, main_symbols(web, path)),
            siblings=siblings[path],
            concepts=topics.get(path, ()),
            notes=notes_of(web, path),
            links=web.links[path],
            importers=tuple(web.importers.get(path, ())),
            uses={name: tuple(uses) for name, uses in web.uses[path].items()},
            families=web.families.get(path, {}),
            mentions=tuple(
                web.python.mentioned(path, *found) if facts.python else None for found in facts.mentions
            ),
            role=graph.role(path),
            scripts=tuple(script for script in commands if script.target.path == path),
            tests=tests[path],
            examples=examples_of(web, path, facts.symbols),
            related=related[path],
        )
        for path, facts in web.files.items()
    }
