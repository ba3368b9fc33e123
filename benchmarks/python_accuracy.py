"""Python's import edges against grimp, and its links against jedi.

Usage: python benchmarks/python_accuracy.py [--sample N] [--seed N] [--verbose] ROOT...
"""

import argparse
import ast
import sys
import sysconfig
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import grimp
import jedi
from jedi.inference.gradual import typeshed
from python_definitions import definitions

from sphinx_autokw.model.kinds import Role
from sphinx_autokw.project import Project
from sphinx_autokw.settings import Settings
from sphinx_autokw.text.lines import Lines

ROWS = {
    "edge right": "Our import edges that grimp has",
    "edge found": "grimp's import edges that we have",
    "module-level": "Uses of module-level definitions found",
    "method": "Uses of methods found",
    "link right": "Our links that jedi agrees with",
    "link judged": "Our links that jedi has an answer for",
}


def hide_stubs():
    """Make jedi read the code, as we do. It prefers stubs, and has its own for some projects."""
    load = typeshed._try_to_load_stub

    def load_standard(state, import_names, *args, **kwargs):
        standard = import_names and import_names[0] in (
            *sys.stdlib_module_names,
            "_typeshed",
            "typing_extensions",
        )
        return load(state, import_names, *args, **kwargs) if standard else None

    typeshed._try_to_load_stub = load_standard


def lend_pytest(folder):
    """jedi follows a test's parameter to its fixture only if it can import pytest."""
    for package in ("pytest", "_pytest"):
        (folder / package).symlink_to(Path(find_spec(package).origin).parent)


def scan(root):
    """The facts of all files, and the links of Python's."""
    with TemporaryDirectory() as cache:
        project = Project(Settings(root), Path(cache))
        with project.asking():
            index = project.refresh()
            links = {path: index.links[path] for path in index.facts.of_languages(["python"])}
            return dict(index.facts), links


class ComparedTree:
    """A project as we see it, and as `ast` and jedi do. A place is a path, a line and a column."""

    def __init__(self, root, extra_path):
        self.root = root
        self.files, self.links = scan(root)
        self.source = root / "src" if any(root.glob("src/*/__init__.py")) else root
        self.parsed = {}
        for path in self.links:
            if not path.endswith(".pyi"):
                with suppress(SyntaxError):
                    self.parsed[path] = ast.parse(self.files[path].text)
        # No site-packages, so that the answers do not depend on what is installed.
        search = [str(self.source), sysconfig.get_path("stdlib"), extra_path]
        self._project = jedi.Project(root, sys_path=search)
        self._script = lru_cache(1)(self._open)

    def _open(self, path):
        return jedi.Script(path=self.root / path, project=self._project)

    def ask(self, place):
        """The path, line and type of each definition that jedi gives. The path is None outside the tree."""
        try:
            found = self._script(place[0]).goto(*place[1:], follow_imports=True)
        except Exception:  # jedi fails on some code, and then has no answer.
            return []
        return [(self._inside(name.module_path), name.line, name.type) for name in found]

    def ask_twice(self, place):
        """Earlier questions about a file can leave jedi without an answer that it has when fresh."""
        if answers := self.ask(place):
            return answers
        self._script.cache_clear()
        return self.ask(place)

    def _inside(self, file):
        path = file.relative_to(self.root).as_posix() if file and file.is_relative_to(self.root) else None
        return path if path in self.links else None

    def ours(self):
        """By place: where we link it."""
        found = {}
        for path in self.parsed:
            lines = Lines(self.files[path].text)
            for reference, target in zip(
                self.files[path].references, self.links[path].references, strict=True
            ):
                # jedi can only be asked about names that are written as code.
                if not target or not reference.length or reference.role is Role.MENTION:
                    continue
                for offset, line in zip(reference.offsets, reference.lines, strict=True):
                    found[path, line, offset - lines.start(line)] = target
        return found

    def names(self):
        """By place: each name or attribute that is read."""
        for path, module in self.parsed.items():
            lines = self.files[path].text.split("\n")
            for node in ast.walk(module):
                if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
                    name = node.id if isinstance(node, ast.Name) else node.attr
                    end = len(lines[node.end_lineno - 1].encode()[: node.end_col_offset].decode())
                    yield (path, node.end_lineno, end - len(name)), name

    def agrees(self, target, answers):
        """Whether an answer is the target. A variable or attribute may be set in many places."""
        for path, line, kind in answers:
            if path != target.path:
                continue
            symbols = [symbol for symbol in self.files[path].symbols if symbol.name == target.symbol]
            if (kind == "module" and not target.symbol) or any(symbol.line == line for symbol in symbols):
                return True
            written = self.files[path].text.split("\n")[line - 1]
            if symbols and kind == "statement" and symbols[0].short_name in written:
                owners = [s for s in self.files[path].symbols if s.name == symbols[0].parent]
                if not owners or any(owner.line <= line <= owner.end_line for owner in owners):
                    return True
        return False

    def describe(self, place):
        path, line, column = place
        text = self.files[path].text.split("\n")[line - 1]
        return f"{path}:{line} {text[:column].lstrip()[-60:]}>>{text[column:][:50]}"


def sample(places, options):
    """A place's chance does not depend on the others, so runs before and after a change compare."""
    shuffled = sorted(places, key=lambda place: sha256(f"{options.seed}{place}".encode()).digest())
    return sorted(shuffled[: options.sample])


def as_for_grimp(path):
    """grimp knows no Cython, and takes an import of such a module for one of its package."""
    if path and path.endswith(".pyx"):
        return f"{path.rpartition('/')[0]}/__init__.py"
    return path


def import_edges(tree, options):
    """Between the modules of the packages at the top of the project, or of its `src`."""
    packages = [file.parent.name for file in tree.source.glob("*/__init__.py")]
    with patch.object(sys, "path", [str(tree.source), *sys.path]), patch.dict(sys.modules):
        for package in packages:
            sys.modules.pop(package, None)
        graph = grimp.build_graph(*packages, cache_dir=None)
    paths = {}
    for module in graph.modules:
        base = (tree.source / module.replace(".", "/")).relative_to(tree.root).as_posix()
        paths[module] = f"{base}/__init__.py" if f"{base}/__init__.py" in tree.files else f"{base}.py"
    known = set(paths.values()) & tree.links.keys()
    theirs = {(paths[a], paths[b]) for a in paths for b in graph.find_modules_directly_imported_by(a)}
    ours = {(path, as_for_grimp(found.path)) for path in known for found in tree.links[path].dependencies}
    theirs, ours = ({(a, b) for a, b in edges if a != b and {a, b} <= known} for edges in (theirs, ours))
    for row, edges, others in (("edge right", ours, theirs), ("edge found", theirs, ours)):
        for edge in sorted(edges):
            yield row, edge in others, " imports ".join(edge)


def uses_found(tree, options):
    """Of the names spelled like a definition or an import alias, those that jedi takes to a definition."""
    rows, spellings = {}, set()
    for path, module in tree.parsed.items():
        found = list(definitions(module))
        classes = {name for name, node in found if isinstance(node, ast.ClassDef)}
        spellings |= {node.name for _, node in found}
        spellings |= {node.asname for node in ast.walk(module) if isinstance(node, ast.alias)}
        for name, node in found:
            if "." not in name:
                rows[path, node.lineno] = "module-level"
            elif name.rpartition(".")[0] in classes and name not in classes:
                rows[path, node.lineno] = "method"
    ours = tree.ours()
    for place in sample((place for place, name in tree.names() if name in spellings), options):
        answers = tree.ask(place)
        kinds = [rows.get((path, line)) for path, line, kind in answers if kind not in ("param", "module")]
        if row := next(filter(None, kinds), None):
            found = place in ours and tree.agrees(ours[place], answers)
            yield row, found, f"{tree.describe(place)}   we: {ours.get(place)}   jedi: {answers[:2]}"


def links_right(tree, options):
    ours = tree.ours()
    for place in sample(ours, options):
        answers, target = tree.ask_twice(place), ours[place]
        said = f"{tree.describe(place)}   we: {target.path} {target.symbol}   jedi: {answers[:2]}"
        yield "link judged", bool(answers), said
        if answers:
            yield "link right", tree.agrees(target, answers), said


def report(tree, options):
    counts = Counter()
    for measure in (import_edges, uses_found, links_right):
        for row, good, description in measure(tree, options):
            counts[row, good] += 1
            if options.verbose and not good:
                print(f"  not {row}: {description}")
    print(tree.root.name)
    for row, title in ROWS.items():
        good, total = counts[row, True], counts[row, True] + counts[row, False]
        print(f"  {title:40} {good:5} of {total:5}  {good / (total or 1):7.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("roots", nargs="+", type=Path, metavar="ROOT")
    parser.add_argument("--sample", type=int, default=1500, help="names, and links, to ask jedi about")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="list each disagreement")
    options = parser.parse_args()
    hide_stubs()
    with TemporaryDirectory() as extra_path:
        lend_pytest(Path(extra_path))
        for root in options.roots:
            report(ComparedTree(root.resolve(), extra_path), options)


if __name__ == "__main__":
    main()
