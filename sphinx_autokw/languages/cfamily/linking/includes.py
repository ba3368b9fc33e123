"""Follow `#include` lines to files, with no compile database to name the search path."""

from __future__ import annotations

import posixpath
import re

from ....model.facts import Import
from ....model.kinds import Origin
from ....model.links import Dependency
from ....paths import name_of, parent
from ...files import Files
from ...python_headers import PYTHON_HEADERS

#: The headers of C and POSIX, and those that come with the usual systems and compilers.
_C_HEADERS = (
    "aio alloca assert complex cpio ctype dirent dlfcn errno fcntl fenv float fnmatch ftw glob grp iconv "
    "inttypes iso646 langinfo libgen limits locale math mqueue netdb poll pthread pwd regex sched search "
    "semaphore setjmp signal spawn stdalign stdarg stdatomic stdbit stdbool stdckdint stddef stdint stdio "
    "stdlib stdnoreturn string strings syslog termios tgmath threads time uchar unistd utime wchar wctype "
    "wordexp conio cpuid crtdbg direct endian err execinfo getopt ifaddrs [a-z]*intrin io malloc memory "
    "process share tchar win(?:dows|sock2?|crypt|error) ws2tcpip mstcpip arm_neon sysexits values "
    "features libintl paths pty shadow stropts ucontext utmpx?"
)
# The headers of C++ are those with neither a folder nor a suffix.
_STANDARD = re.compile(
    rf"(?:experimental/)?[a-z_]+|(?:{_C_HEADERS.replace(' ', '|')}"
    r"|(?:sys|arpa|net|netinet|linux|mach)/\w+)\.h"
)
#: The build makes `config.h` from `config.h.in`, so another folder's `config.h` is not meant.
_TEMPLATE_SUFFIXES = (".in", ".cmake")
_HOLDS_SAMPLES = re.compile(
    r"(?:^|/)(?:testdata|tests?/(?:.*/)?(?:files|fixtures|data|expected|golden))/"
).search
_INCLUDE_ROOTS = ("include", "includes", "inc")


class Includes:
    """Finds headers among the files of a tree."""

    def __init__(self, files: Files) -> None:
        self._files = files
        #: Folders at the top or right under an include root. A header in one would be the project's.
        self._own_folders = {
            name_of(folder)
            for folder in filter(None, files.folders())
            if not parent(folder) or _is_include_root(parent(folder) + "/")
        }

    def follow(self, path: str, written: Import) -> Dependency:
        """The file that an include names, or else whether it is standard, third party or missing."""
        name, quoted = written.name.replace("\\", "/"), written.form == '"'
        standard = bool(_STANDARD.fullmatch(name))
        if standard and not quoted:
            return Dependency(written, name, Origin.STANDARD)
        found = self._candidates(path, name, quoted, standard)
        if len(found) == 1:
            return Dependency(written, name, Origin.PROJECT, found[0])
        folder, slash, _ = name.partition("/")
        is_ours = quoted or name == "config.h"
        if slash:
            is_ours = folder in self._own_folders or folder in (".", "..")
        if standard:
            return Dependency(written, name, Origin.STANDARD)
        if found or (is_ours and name not in PYTHON_HEADERS):
            return Dependency(written, name, Origin.MISSING)
        return Dependency(written, name, Origin.THIRD_PARTY)

    def _candidates(self, path: str, name: str, quoted: bool, standard: bool) -> list[str]:
        """The files that are the likeliest meaning, all equally likely."""
        folder = path[: path.rfind("/") + 1]
        if quoted or name.startswith("."):
            beside = posixpath.normpath(folder + name)
            if beside != path and beside in self._files:
                return [beside]
            if any(beside + suffix in self._files for suffix in _TEMPLATE_SUFFIXES):
                return []
        # The folders that it could be counted from, each ending in `/`.
        others = (other for other in self._files.named(name_of(name)) if other != path)
        roots = [other.removesuffix(name) for other in others if f"/{other}".endswith(f"/{name}")]
        if not quoted and "/" not in name:
            # `<cuda.h>` is not the `cuda.h` of whatever folder has one.
            roots = [
                root
                for root in roots
                if _is_include_root(root) or f"/{root}".endswith(("/src/", "/lib/")) or not root
            ]
        if above := [root for root in roots if folder.startswith(root)]:
            return [max(above, key=len) + name]
        if standard:
            return []
        # A sample of a generator's output is on no search path, though it has that output's name.
        roots = [root for root in roots if "/" in name or not _HOLDS_SAMPLES(root)]
        marked = [root for root in roots if _is_include_root(root)]
        # Of two projects in one tree, each uses its own include folder.
        own = [root for root in marked if folder.startswith(root[: root.rfind("/", 0, -1) + 1])]
        return [root + name for root in ([max(own, key=len)] if own else marked or roots)]


def _is_include_root(root: str) -> bool:
    return root[:-1].rpartition("/")[2].lower() in _INCLUDE_ROOTS
