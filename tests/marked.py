"""Links small trees whose lines say what they use, in a comment: `cart.total(); // uses Cart::total`."""

import random
from textwrap import dedent

from linked import command_lines

from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.model.links import Target
from sphinx_autokw.scan.file import scan_file

_MARK = "// uses"


class MarkedTree:
    def __init__(self, texts):
        self.texts = {path: dedent(text).removeprefix("\n") for path, text in sorted(texts.items())}
        self.files = {
            path: scan_file(path.rpartition("/")[2], text.encode()) for path, text in self.texts.items()
        }
        self.workspace = workspace_of(self.files)
        self.links = {path: self.linker(path).link(path) for path in self.files}

    def linker(self, path):
        return self.workspace.linker(self.files[path].language)

    def uses(self, path):
        """Each a line, a target, a role and the name of an owner."""
        facts = self.files[path]
        return [
            (line, target, reference.role, facts.symbols[owner].name if owner >= 0 else "")
            for reference, target in zip(facts.references, self.links[path].references, strict=True)
            for line, owner in zip(reference.lines, reference.owners, strict=True)
            if target and target.symbol
        ]

    def wrong_lines(self):
        """The marked lines that use other definitions than they say. `path#name` also says in which file."""
        wrong = []
        for path, text in self.texts.items():
            for number, line in enumerate(text.split("\n"), 1):
                if _MARK in line:
                    said = set(line.partition(_MARK)[2].split())
                    targets = [target for at, target, *_ in self.uses(path) if at == number]
                    if said != {_spelled(target, said) for target in targets}:
                        wrong.append((path, line.strip(), targets))
        return wrong

    def imports(self, path):
        """Where its dependencies lead, without those that only declare a module."""
        followed = self.links[path].dependencies
        return [each.path or f"{each.origin} {each.name}" for each in followed if not each.written.marks]

    def implementations(self):
        pairs = (pair for links in self.links.values() for pair in links.implementations)
        return {(subject.symbol, interface.symbol) for subject, interface in pairs}

    def commands(self, *tests):
        """Each test is `path#name`, or a path."""
        targets = [Target(*each.split("#")) for each in tests]
        return command_lines(self.linker(targets[0].path), targets)

    def links_in_random_order(self, seed):
        workspace = workspace_of(self.files)
        paths = random.Random(seed).sample(list(self.files), len(self.files))
        return {path: workspace.linker(self.files[path].language).link(path) for path in paths}


def _spelled(target, said):
    placed = f"{target.path}#{target.symbol}"
    return placed if placed in said else target.symbol
