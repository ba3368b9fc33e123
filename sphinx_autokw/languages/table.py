"""The languages that have a scanner. A new one is a folder, and its name here."""

import re
from codecs import BOM_UTF8
from collections.abc import Mapping

from ..model.facts import Facts
from ..store.database import Database
from ..store.snapshot import Snapshot
from . import cfamily, config, cython, documents, go, java, javascript, python, rust
from .files import TreeFiles
from .protocol import Language, Workspace

_FOLDERS = (python, cython, cfamily, documents, javascript, rust, go, java, config)
BY_ID: dict[str, Language] = {language.id: language for folder in _FOLDERS for language in folder.LANGUAGES}
_BY_FILE = {file: language for language in BY_ID.values() for file in language.files.split()}
#: `Dockerfile.dev` is a Dockerfile, but a file with one of these suffixes is only about one.
_NOT_VARIANTS = (".dockerignore", ".html", ".txt", ".patch", ".diff", ".pl", ".rb", ".vim")
_BY_INTERPRETER = {name: language for language in BY_ID.values() for name in language.interpreters.split()}
_INTERPRETER = re.compile(rb"#! ?\S*/(?:env +(?:-\S+ +|\w+=\S* +)*)?([a-z]+)[\d.]*(?!\S)")
_PLAIN_TEXT = Language("text", "Text", "")


def language_of(name: str) -> Language | None:
    """The language of a file name: by the whole name, else by its suffix, else by its stem."""
    name = name.lower()
    suffix = name[max(name.rfind("."), 0) :]
    found = _BY_FILE.get(name) or _BY_FILE.get(suffix)
    if found or suffix in _NOT_VARIANTS:
        return found
    return _BY_FILE.get(name.partition(".")[0] + ".*")


def language_of_script(name: str, content: bytes) -> Language | None:
    """The language that the `#!` line of a file without a suffix names."""
    interpreter = _INTERPRETER.match(content.removeprefix(BOM_UTF8)[:200])
    if not interpreter or "." in name.lstrip("."):
        return None
    return _BY_INTERPRETER.get(interpreter[1].decode())


def language_by_id(language_id: str) -> Language:
    """The language with this id. One that has no scanner counts as plain text."""
    return BY_ID.get(language_id, _PLAIN_TEXT)


def workspace_of(files: Mapping[str, Facts], root_name: str = "") -> Workspace:
    """What links these files, which are in path order, in memory alone."""
    snapshot = Snapshot(Database(None))
    return Workspace(TreeFiles(snapshot, dict.fromkeys(files, 1), files.__getitem__), BY_ID, root_name)
