"""The data that pages share and load on demand: the file tree, and the cards of each file's definitions.

They are scripts, since a page on `file://` may load nothing else. `static/data.js` reads them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

import msgspec

from ..paths import name_of, parent

#: What each of the scripts starts with.
CALL = b"autokwData("
_MODULUS = 0x9E3779B97F4A7C55
#: Small folders share a script with their parent, up to this many rows.
_ROWS_IN_A_SCRIPT = 600

#: A name and an address. A folder's has a third item: its rows, or None if they are in a script of its own.
TreeRow = tuple[str, str] | tuple[str, str, "list[TreeRow] | None"]


def script_name(key: str) -> str:
    """A short, flat file name that a page can work out too."""
    return f"{int.from_bytes(key.encode()) % _MODULUS:x}.js"


def script(key: str, data: object) -> bytes:
    """JSON is a part of JavaScript. Without a `<`, it is inert also where a tool puts it inside a page."""
    arguments = b"%s,%s" % (msgspec.json.encode(key), msgspec.json.encode(data))
    return b"%s%s);\n" % (CALL, arguments.replace(b"<", rb"\u003c"))


def tree_scripts(files: Mapping[str, str], folders: Mapping[str, str]) -> dict[str, bytes]:
    """By file name. `files` and `folders` give the address of each path's page."""
    subfolders, own_files = defaultdict(list), defaultdict(list)
    for folder in sorted(folders.keys() - {""}, key=_alphabetically):
        subfolders[parent(folder)].append(folder)
    for file in sorted(files, key=_alphabetically):
        own_files[parent(file)].append(file)

    #: By folder that is not part of its parent's script: its rows. And by any folder, their number in all.
    rows: dict[str, list[TreeRow]] = {}
    sizes: dict[str, int] = {}
    for folder in sorted(folders, key=len, reverse=True):
        size = len(subfolders[folder]) + len(own_files[folder])
        taken_in = {}
        for child in sorted(subfolders[folder], key=sizes.__getitem__):
            if size + sizes[child] <= _ROWS_IN_A_SCRIPT:
                size += sizes[child]
                taken_in[child] = rows.pop(child)
        sizes[folder] = size
        rows[folder] = [(name_of(child), folders[child], taken_in.get(child)) for child in subfolders[folder]]
        rows[folder] += [(name_of(file), files[file]) for file in own_files[folder]]
    return {script_name(f"/{folder}"): script(f"/{folder}", own) for folder, own in rows.items()}


def _alphabetically(path: str) -> tuple[str, str]:
    return path.casefold(), path
