"""Scans and links texts in memory, for the tests of the languages that share the resolver."""

import json
from textwrap import dedent

from sphinx_autokw.languages.protocol import RunContext
from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.model.facts import NO_OWNER
from sphinx_autokw.model.kinds import Role
from sphinx_autokw.model.links import Target
from sphinx_autokw.scan.file import scan_file
from sphinx_autokw.text.shell import Prompt, command_line


def command_lines(linker, tests):
    return [command_line(each, Prompt()) for each in linker.test_commands(tests, RunContext())]


class Linked:
    """A file's content is its text, or the data of a JSON file."""

    def __init__(self, tree):
        self.files = {}
        for path, content in sorted(tree.items()):
            text = dedent(content) if isinstance(content, str) else json.dumps(content)
            self.files[path] = scan_file(path.rpartition("/")[2], text.encode())
        self.workspace = workspace_of(self.files)

    def linker(self, path):
        return self.workspace.linker(self.files[path].language)

    def links(self, path):
        return self.linker(path).link(path)

    def sites(self, path):
        """In text order: each linked name's owner, role and target."""
        facts, found = self.files[path], []
        for reference, target in zip(facts.references, self.links(path).references, strict=True):
            for offset, owner in zip(reference.offsets, reference.owners, strict=True):
                if target:
                    name = "" if owner == NO_OWNER else facts.symbols[owner].name
                    found.append((offset, name, reference.role, target))
        return [each[1:] for each in sorted(found)]

    def used(self, path):
        """The names of what a file uses, outside its imports."""
        return [target.symbol for _, role, target in self.sites(path) if role is not Role.IMPORT]

    def called(self, path):
        return [target.symbol for _, role, target in self.sites(path) if role is Role.CALL]

    def leads(self, path):
        return [each.path or each.origin for each in self.links(path).dependencies]

    def commands(self, path, *tests):
        return command_lines(self.linker(path), [Target(path, each) for each in tests or [""]])
