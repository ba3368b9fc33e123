"""The scanned files of a tree, as mappings that load each file's facts on demand and record what is read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from ..model.facts import Facts
from ..model.kinds import MachineMade
from ..model.record import Record, digest
from ..paths import ancestors, name_of
from ..store.memory import Cache
from ..store.passes import Pass
from ..store.reads import RECORDER, GrowingReads, hash_value
from ..store.results import for_each, stored, stored_by_key
from ..store.snapshot import Snapshot

#: What needs nothing but a file's facts.
FACTS_PASS = Pass()


class FileType(Record):
    """What is known of a file without its facts. An edit seldom changes it."""

    language: str
    language_name: str
    machine_made: MachineMade | None


class Files(Mapping[str, Facts]):
    """By path, in path order: the facts of every file that has a page."""

    def language(self, path: str) -> str:
        """The id of a file's language. It does not load the file."""
        raise NotImplementedError

    def of_languages(self, language_ids: Collection[str]) -> list[str]:
        """The files of some languages."""
        raise NotImplementedError

    def named(self, name: str) -> list[str]:
        """The files of one name, in any folder."""
        raise NotImplementedError

    def folders(self) -> list[str]:
        """Every folder that holds a file, at any depth."""
        raise NotImplementedError

    def get(self, path: str, default: Any = None) -> Any:
        if path in self:
            return self[path]
        return default


class TreeFiles(Files):
    """A reader depends on just the files that it loads, and on the paths that it asks for."""

    def __init__(self, snapshot: Snapshot, stamps: Mapping[str, int], load: Callable[[str], Facts]) -> None:
        """`stamps` has a hash of each file's facts."""
        self.snapshot, self._load = snapshot, load
        self._loaded: Cache[str, Facts] = Cache(snapshot.memory)
        #: As a plain mapping it would record whether each path is there.
        self.paths = snapshot.keyed_input("paths", dict.fromkeys(stamps, True))
        self._nodes: dict[str, int] = {}
        if not snapshot.is_unchanged:
            snapshot.add_inputs(zip(map(self._node, stamps), stamps.values(), strict=True))
        snapshot.add_part(self)

    def _node(self, path: str) -> int:
        node = self._nodes[path] = hash_value(("facts", path))
        return node

    def __getitem__(self, path: str) -> Facts:
        RECORDER.reads.add(self._nodes.get(path) or self._node(path))
        return self._loaded.get(path) or self.load(path)

    def load(self, path: str) -> Facts:
        """A file's facts, without a record of the read."""
        facts = self._loaded.get(path) or self._load(path)
        self.snapshot.memory.note_unpacked(len(facts.text))
        self._loaded[path] = facts
        return facts

    def __contains__(self, path: object) -> bool:
        return path in self.paths

    def __iter__(self) -> Iterator[str]:
        return iter(self.paths)

    def __len__(self) -> int:
        return len(self.paths)

    def language(self, path: str) -> str:
        return self.types()[path].language

    def of_languages(self, language_ids: Collection[str]) -> list[str]:
        by_language = self.by_language()
        return sorted(path for language in language_ids for path in by_language.get(language, ()))

    def named(self, name: str) -> list[str]:
        return list(self._by_name().get(name, ()))

    def folders(self) -> list[str]:
        return self._folders()

    @stored
    def _folders(self) -> list[str]:
        return sorted({folder for path in self for folder in ancestors(path)})

    @FACTS_PASS.includes
    @stored
    def _type_of(self, path: str) -> FileType:
        facts = self[path]
        return FileType(facts.language, facts.language_name, facts.machine_made)

    @stored_by_key
    def types(self) -> dict[str, FileType]:
        """By path."""
        return for_each(TreeFiles._type_of, self, self)

    @stored_by_key
    def by_language(self) -> dict[str, list[str]]:
        """By language id, in the order of their first files: the paths."""
        found = defaultdict(list)
        for path, file_type in self.types().items():
            found[file_type.language].append(path)
        return found

    @stored
    def languages(self) -> list[str]:
        """The ids of those that the tree has."""
        return list(self.by_language())

    @stored_by_key
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self:
            found[name_of(path)].append(path)
        return found

    @stored_by_key
    def by_suffix(self) -> dict[str, list[str]]:
        """By `suffix_of`: the paths."""
        found = defaultdict(list)
        for path in self:
            found[suffix_of(path)].append(path)
        return found

    @stored
    def _interface(self, path: str) -> str:
        facts = self[path]
        return facts.interface or digest(facts.text)

    @stored
    def interfaces(self, language_id: str) -> str:
        """A hash of all that the files of a language show to other files."""
        return digest(for_each(TreeFiles._interface, self, self.of_languages([language_id])))


def suffix_of(path: str) -> str:
    """What follows the last dot of a file's name, or else the whole name."""
    return name_of(path).rpartition(".")[2]


class SharedFiles(Files):
    """The files for a linker that keeps tables of its whole language. All its reads are shared, and coarse.

    To look for a path is to read all paths with that suffix. To load a file is to read the interfaces of all
    files of its language, or with `is_exact` all of that one file.
    """

    def __init__(self, files: TreeFiles, shared: GrowingReads, *, is_exact: bool) -> None:
        self._files, self._shared, self._is_exact = files, shared, is_exact
        self._loaded: dict[str, Facts] = {}
        self._by_suffix: dict[str, dict[str, dict[str, None]]] = {}

    def __getitem__(self, path: str) -> Facts:
        if path not in self._loaded:
            with self._shared.recording():
                if self._is_exact:
                    self._loaded[path] = self._files[path]
                else:
                    self._loaded[path] = self._files.load(path)
                    self._files.interfaces(self._loaded[path].language)
        return self._loaded[path]

    def __contains__(self, path: object) -> bool:
        if not isinstance(path, str):
            return False
        return path in self._with_name(name_of(path))

    def __iter__(self) -> Iterator[str]:
        with self._shared.recording():
            return iter(self._files)

    def __len__(self) -> int:
        with self._shared.recording():
            return len(self._files)

    def language(self, path: str) -> str:
        with self._shared.recording():
            return self._files.language(path)

    def of_languages(self, language_ids: Collection[str]) -> list[str]:
        with self._shared.recording():
            return self._files.of_languages(language_ids)

    def named(self, name: str) -> list[str]:
        return list(self._with_name(name))

    def folders(self) -> list[str]:
        with self._shared.recording():
            return self._files.folders()

    def _with_name(self, name: str) -> Collection[str]:
        suffix = suffix_of(name)
        if suffix not in self._by_suffix:
            by_name = self._by_suffix[suffix] = defaultdict(dict)
            with self._shared.recording():
                for path in self._files.by_suffix().get(suffix, ()):
                    by_name[name_of(path)][path] = None
        return self._by_suffix[suffix].get(name, ())
