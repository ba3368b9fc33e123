"""Two states of a small tree, compared without git."""

from textwrap import dedent

from helpers import write

from sphinx_autokw.project import Project
from sphinx_autokw.queries.check import check
from sphinx_autokw.queries.compare.comparison import Comparison
from sphinx_autokw.settings import Settings


def compared(folder, files, edits):
    """An edit is a file's new text, None to delete it, or texts of it each followed by what replaces it."""
    before = {path: dedent(text).removeprefix("\n") for path, text in files.items()}
    after = dict(before)
    for path, edit in edits.items():
        if edit is None:
            del after[path]
        elif isinstance(edit, str):
            after[path] = edit
        else:
            for old, new in zip(edit[::2], edit[1::2], strict=True):
                assert old in after[path]
                after[path] = after[path].replace(old, new, 1)
    indexes = []
    for name, tree in (("before", before), ("after", after)):
        write(folder / name, tree)
        indexes.append(Project(Settings(folder / name), folder / f"{name}-cache", jobs=0).refresh())
    return Comparison(*indexes, sorted(edits))


def found(folder, files, edits, rule):
    """Each finding of a rule as `path:line`, with `?` after one that is not certain."""
    findings = check(compared(folder, files, edits))
    return sorted(
        f"{each.path}:{each.line}{'?' * bool(each.doubt)}" for each in findings if each.rule == rule
    )
