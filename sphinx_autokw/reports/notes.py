"""The notes that a file's page shows."""

from ..index.index import Index
from ..languages.conventions import is_test_data, is_vendored
from ..model.facts import Note
from ..model.kinds import CODE_KINDS, FileKind, NoteKind

_NOT_IN_TESTS = (NoteKind.PATTERNS, NoteKind.SECURITY, NoteKind.PERFORMANCE)


def is_sample(index: Index, path: str) -> bool:
    """Whether a file is input for tests, which no test imports or runs as one."""
    if not is_test_data(path) or index.links[path].tests:
        return False
    return all(is_test_data(each) for each in index.imports.importers[path])


def notes_of(index: Index, path: str) -> tuple[Note, ...]:
    """By line. Tests do odd things on purpose, and nobody edits generated or vendored code."""
    kind = index.kinds[path]
    if kind is FileKind.GENERATED or is_vendored(path):
        return ()
    if is_sample(index, path):
        return ()
    notes = sorted(index.facts[path].notes, key=lambda note: note.line)
    if kind is FileKind.TEST:
        return tuple(note for note in notes if note.section not in _NOT_IN_TESTS)
    local = {each.line for each in index.facts[path].symbols if each.local and each.kind in CODE_KINDS}
    # A pattern that only inner functions have is a detail of their owners.
    outer = {note.message for note in notes if note.line not in local}
    return tuple(note for note in notes if note.section is not NoteKind.PATTERNS or note.message in outer)
