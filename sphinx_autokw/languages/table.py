"""The languages that have a scanner. A new one is a folder, and its name here."""

from collections.abc import Mapping

from ..model.facts import Facts
from . import cfamily, config, documents, go, java, javascript, python, rust
from .protocol import Language, Workspace

_FOLDERS = (python, cfamily, documents, javascript, rust, go, java, config)
BY_ID: dict[str, Language] = {language.id: language for folder in _FOLDERS for language in folder.LANGUAGES}
_BY_FILE = {file: language for language in BY_ID.values() for file in language.files.split()}
#: `Dockerfile.dev` is a Dockerfile, but a file with one of these suffixes is only about one.
_NOT_VARIANTS = (".dockerignore", ".html", ".txt", ".patch", ".diff", ".pl", ".rb", ".vim")
_PLAIN_TEXT = Language("text", "Text", "")


def language_of(name: str) -> Language | None:
    """The language of a file name: by the whole name, else by its suffix, else by its stem."""
    name = name.lower()
    suffix = name[max(name.rfind("."), 0) :]
    found = _BY_FILE.get(name) or _BY_FILE.get(suffix)
    if found or suffix in _NOT_VARIANTS:
        return found
    return _BY_FILE.get(name.partition(".")[0] + ".*")


def language_by_id(language_id: str) -> Language:
    """A language that has no scanner counts as plain text."""
    return BY_ID.get(language_id, _PLAIN_TEXT)


def workspace_of(files: Mapping[str, Facts], root_name: str = "") -> Workspace:
    """What links these files, which are in path order."""
    return Workspace(files, BY_ID, root_name)
