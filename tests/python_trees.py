"""Small trees, scanned and linked in memory."""

from textwrap import dedent

from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.scan.file import scan_file


def scanned(texts):
    return {path: scan_file(path.rpartition("/")[2], dedent(texts[path]).encode()) for path in sorted(texts)}


def linked(texts, path):
    """The facts and links of one file."""
    files = scanned(texts)
    assert files[path].problem is None
    return files[path], workspace_of(files).linker(files[path].language).link(path)


def check_marks(texts, path, *, written):
    """Each comment `# -> a, b` lists the definitions that its line leads to, in any order.

    Only the names that are `written` count, or else only the calls that are not.
    """
    facts, links = linked(texts, path)
    found = {}
    for reference, target in zip(facts.references, links.references, strict=True):
        if target and bool(reference.length) == written:
            for line in reference.lines:
                found.setdefault(line, set()).add(target.symbol or target.path)
    assert "# ->" in facts.text
    for number, line in enumerate(facts.text.split("\n"), 1):
        code, mark, expected = line.partition("# ->")
        if mark:
            assert found.get(number, set()) == set(expected.replace(",", " ").split()), code
