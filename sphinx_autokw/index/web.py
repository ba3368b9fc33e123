"""The links of every file, and the same turned round: who imports, uses and inherits from what."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from importlib import import_module

from ..model import Facts, Symbol
from ..scan.languages import BY_ID
from .kinds import kind_of
from .links import Linker, Links, Target
from .python.linker import PythonLinker
from .reports import Family, Importer, Use


class Web:
    """Everything here is by path, in path order."""

    def __init__(self, files: Mapping[str, Facts], root_name: str) -> None:
        self.files = files
        self.python = PythonLinker(files, root_name)
        self.kinds = {
            path: kind_of(path, facts, self.python.modules.packages) for path, facts in files.items()
        }
        self.documents = {path for path, facts in files.items() if is_document(facts)}
        self.links = self._link()
        self.importers: dict[str, list[Importer]] = defaultdict(list)
        #: By file and definition.
        self.uses: dict[str, dict[str, list[Use]]] = {path: {} for path in files}
        #: How often each file names the definitions of each other file.
        self.strengths: dict[str, Counter[str]] = {}
        for path in files:
            self._note_imports(path)
            self._note_uses(path)
        self.families = self._families()

    def _link(self) -> dict[str, Links]:
        linkers: dict[str, Linker] = {BY_ID["python"].linker: self.python}
        links = {}
        for path, facts in self.files.items():
            name = BY_ID[facts.language].linker if facts.language in BY_ID else ""
            if name and name not in linkers:
                module, _, cls = name.rpartition(".")
                linkers[name] = getattr(import_module(f"{__package__}.{module}"), cls)(self.files)
            links[path] = linkers[name].link(path) if name else Links()
        return links

    def _note_imports(self, path: str) -> None:
        seen = {path}
        # An import that always runs says more than a lazy one of the same file.
        for dependency in sorted(self.links[path].dependencies, key=lambda found: bool(found.written.marks)):
            if dependency.path and dependency.path not in seen:
                seen.add(dependency.path)
                line, marks = dependency.written.line, dependency.written.marks
                importer = Importer(path, line, self.kinds[path], path in self.documents, marks)
                self.importers[dependency.path].append(importer)

    def _note_uses(self, path: str) -> None:
        facts = self.files[path]
        lines: dict[Target, tuple[int, ...]] = {}
        for reference, target in zip(facts.references, self.links[path].references, strict=False):
            if target and target.symbol:
                lines[target] = lines.get(target, ()) + reference.lines
        strengths = self.strengths[path] = Counter()
        enclosing = _enclosing(facts) if lines else []
        is_test = self.kinds[path] == "test"
        for target, at in lines.items():
            sites = tuple([(line, enclosing[line]) for line in sorted(set(at))])
            self.uses[target.path].setdefault(target.symbol, []).append(Use(path, is_test, sites))
            strengths[target.path] += len(sites)
        del strengths[path]

    def _families(self) -> dict[str, dict[str, Family]]:
        heirs: dict[Target, list[Target]] = defaultdict(list)
        overrides: dict[Target, Target] = {}
        for path, links in self.links.items():
            for name, bases in links.bases.items():
                for base in filter(None, bases):
                    heirs[base].append(Target(path, name))
            for symbol in self.python.evaluator.symbols.get(path, {}).values():
                if symbol.kind == "method" and symbol.parent in links.bases:
                    above = self.python.evaluator.member(Target(path, symbol.parent), symbol.short_name, True)
                    if above:
                        overrides[Target(path, symbol.name)] = above
                        heirs[above].append(Target(path, symbol.name))
        families: dict[str, dict[str, Family]] = defaultdict(dict)
        for target in heirs | overrides:
            ordered = sorted(heirs.get(target, ()), key=lambda heir: self.kinds[heir.path] != "library")
            families[target.path][target.symbol] = Family(overrides.get(target), tuple(ordered))
        return families

    def user_count(self, path: str, symbol: str) -> int:
        """How many other files use a definition, tests aside."""
        return sum(not use.test and use.path != path for use in self.uses[path].get(symbol, ()))


def is_document(facts: Facts) -> bool:
    return facts.language in BY_ID and BY_ID[facts.language].kind == "docs"


def _enclosing(facts: Facts) -> list[str]:
    """By line: the function or class that it is in."""
    names = [""] * (facts.line_count + 2)
    for symbol in facts.symbols:
        if symbol.kind in ("class", "function", "method") and not symbol.local:
            names[symbol.line : symbol.end_line + 1] = [symbol.name] * (symbol.end_line + 1 - symbol.line)
    return names


def top_level(facts: Facts) -> list[Symbol]:
    """A file's definitions that are in no class or function, one for each name."""
    inner = {symbol.name for symbol in facts.symbols if symbol.kind != "namespace"}
    found = (s for s in facts.symbols if s.kind not in ("namespace", "method") and s.parent not in inner)
    return list({symbol.name: symbol for symbol in found}.values())
