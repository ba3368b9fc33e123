"""All that `autokw show` can say, kept in the cache so that one answer loads little."""

from typing import Any
from zlib import crc32

from msgspec import msgpack

from ..model.links import Target
from ..pipeline import Pipeline

Entry = dict[str, Any]
#: Names share rows, as a large tree has a million.
_BUCKETS = 512
_MOST_QUALIFIERS = 20


class EntryShelf:
    """The entry of each file by its path, and the meanings of each name, read one at a time."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._shelf = pipeline.shelf("entries", lambda: _shelved(pipeline))

    def file(self, path: str) -> Entry | None:
        if path not in self._shelf:
            return None
        return msgpack.decode(self._shelf[path], type=Entry)

    def of(self, target: Target) -> Entry:
        file = self.file(target.path)
        assert file
        namesakes = [each for each in file["symbols"] if each["name"] == target.symbol]
        # Of overloads and declarations, the longest is the one with the body.
        return max(namesakes, key=lambda each: each["end_line"] - each["line"], default=file)

    def meanings(self, name: str) -> list[Target]:
        """A member may be named through a class that is re-exported, or that only inherits it."""
        name = name.replace("::", ".")
        bucket = msgpack.decode(self._shelf[_bucket_of(name)], type=dict[str, list[Target]])
        if name in bucket:
            return bucket[name]
        qualifier, _, last = name.rpartition(".")
        if not qualifier or name.count(".") > _MOST_QUALIFIERS:
            return []
        members = (self._member(owner, last) for owner in self.meanings(qualifier) if owner.symbol)
        return list(dict.fromkeys(filter(None, members)))

    def _member(self, owner: Target, name: str) -> Target | None:
        ancestors = (Target(each["path"], each["name"]) for each in self.of(owner)["ancestors"])
        for cls in (owner, *ancestors):
            for member in self.of(cls).get("members", ()):
                if ends_in(member["name"], name):
                    return Target(cls.path, member["name"])
        return None


def _shelved(pipeline: Pipeline) -> dict[str, bytes]:
    from ..render.entries import file_entry
    from ..reports.meanings import meanings
    from ..scan.forks import map_in_forks

    reports, prefix = pipeline.reports, pipeline.settings.output
    paths = list(reports.files)
    entries = map_in_forks(
        lambda path: msgpack.encode(file_entry(reports, path, prefix)), paths, bytes, pipeline.jobs
    )
    shelved = dict(zip(paths, entries, strict=True))
    buckets: dict[str, dict[str, list[Target]]] = {f"/{number}": {} for number in range(_BUCKETS)}
    for name, targets in meanings(reports.index).items():
        buckets[_bucket_of(name)][name] = targets
    return shelved | {key: msgpack.encode(bucket) for key, bucket in buckets.items()}


def _bucket_of(name: str) -> str:
    """No path starts with a slash."""
    return f"/{crc32(name.encode(errors='replace')) % _BUCKETS}"


def ends_in(name: str, ending: str) -> bool:
    """Whether these are the last parts of a qualified name, whichever separator each has."""
    return f".{name}".replace("::", ".").endswith(f".{ending}".replace("::", "."))
