"""Real trees and real Sphinx builds for the tests."""

from textwrap import dedent

from sphinx_autokw.config import Settings
from sphinx_autokw.index.build import Index
from sphinx_autokw.scan.discover import discover
from sphinx_autokw.scan.survey import survey
from sphinx_autokw.scan.tree import facts_of


def write(root, files):
    """Text is dedented, and bytes are written as they are."""
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else dedent(content).removeprefix("\n").encode()
        (root / name).write_bytes(data)


def index_tree(folder, files):
    root = folder / "tree"
    write(root, files)
    settings = Settings(root)
    found = survey(discover(settings, []), settings.max_file_size)
    return Index(facts_of(found, folder / "cache", 1, list), found.entries, root.name)


class Project:
    pass
