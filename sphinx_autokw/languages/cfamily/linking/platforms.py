"""What belongs to one operating system: its names, which projects supply where they lack, and its files."""

from __future__ import annotations

import re
from enum import Enum, auto

from ..vocabulary import word_set

_SYSTEM_NAME = re.compile(
    r"""v?(?:sn|as|d)printf|str(?:n?dup|n?casecmp|nlen|l(?:cpy|cat)|sep|tok_r|error(?:_r)?|tou?ll|ptime|casestr)
    |mem(?:cpy|move|set|cmp|mem|rchr)|getopt(?:_long(?:_only)?)?|opt(?:arg|ind|err|opt)|get(?:line|delim|pid)
    |gettimeofday|(?:local|gm)time_r|timegm|u?sleep|nanosleep|(?:un)?setenv|mk[sd]temp|realpath|m(?:un)?map
    |(?:open|read|close)dir|is(?:nan|inf|finite|atty)|alloca|va_copy|offsetof|inline|restrict|bool
    |(?:pthread|sem|epoll|inet|clock)_\w+|u?int(?:\d+|ptr|max)_t|(?:s?size|pid|mode|off|socklen)_t
    |__NR_\w+|__has_\w+|(?:O|S|SO|SOCK|IP|IPV6|TCP|AF|AI|MSG|MAP|CLOCK)_[A-Z_\d]+|PRI[diuxX]\w+
    |(?:PATH|NAME|IOV|S?SIZE|U?INT\d*|U?LLONG)_M(?:AX|IN)|STD(?:IN|OUT|ERR)_FILENO|M_PI|NULL""",
    re.VERBOSE,
)
_WORD = re.compile(r"[a-z\d]+")


class Platform(Enum):
    """An operating system. The files of one are never compiled with those of another."""

    WINDOWS = auto()
    UNIX = auto()


_PATH_WORDS = {
    Platform.WINDOWS: word_set("win win32 win64 windows msvc mingw"),
    Platform.UNIX: word_set("unix posix linux darwin macos bsd freebsd android"),
}


def is_system_name(name: str) -> bool:
    """Whether it is one of the names of C or POSIX that projects commonly define a stand-in for."""
    return bool(_SYSTEM_NAME.fullmatch(name))


def platform_of(path: str) -> Platform | None:
    """The one platform that a path names, as `src/win/pipe.c` and `env_posix.cc` do."""
    words = _WORD.findall(path.lower())
    named = [platform for platform, signs in _PATH_WORDS.items() if not signs.isdisjoint(words)]
    return named[0] if len(named) == 1 else None
