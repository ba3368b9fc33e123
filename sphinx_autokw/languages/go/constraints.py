"""Which builds a file is part of, by its name and its `//go:build` line."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import product

from ...paths import name_of

_UNIX = {"aix", "android", "darwin", "dragonfly", "freebsd", "hurd", "illumos", "ios", "linux", "netbsd"}
_UNIX |= {"openbsd", "solaris"}
_SYSTEMS = _UNIX | {"js", "plan9", "wasip1", "windows", "zos"}
_PROCESSORS = {"386", "amd64", "arm", "arm64", "loong64", "mips", "mips64", "mips64le", "mipsle", "ppc64"}
_PROCESSORS |= {"ppc64le", "riscv64", "s390x", "wasm"}
_ALWAYS = re.compile(r"gc|go1\.\d+")
_TOKEN = re.compile(r"[\w.]+|&&|\|\||[!()]")
_BUILD_LINE = re.compile(r"^//go:build (.*)", re.MULTILINE)
_OLD_BUILD_LINE = re.compile(r"^// ?\+build (.*)", re.MULTILINE)
_MAX_TOKENS = 100
_IGNORED = "ignore"
USUAL_TAGS = frozenset(("linux", "unix", "amd64", "cgo"))


def condition_in(header: str) -> str:
    """What the comments above a package clause ask of a build, spelled as in `//go:build`."""
    line = _BUILD_LINE.search(header)
    if line:
        return line[1]
    choices = (" || ".join(each.split()).replace(",", " && ") for each in _OLD_BUILD_LINE.findall(header))
    return " && ".join(f"({each})" for each in choices)


@dataclass(frozen=True)
class Constraint:
    """A condition on build tags."""

    tokens: tuple[str, ...]

    @classmethod
    def of(cls, path: str, line: str) -> Constraint:
        """The constraint that a file's name and its `//go:build` line make together."""
        words = name_of(path).removesuffix(".go").removesuffix("_test").split("_")[1:]
        tokens = ["(", *_TOKEN.findall(line)[:_MAX_TOKENS], ")"] if line else []
        if name_of(path).startswith(("_", ".")):
            tokens.append(_IGNORED)
        if words and words[-1] in _PROCESSORS:
            tokens.append(words.pop())
        if words and words[-1] in _SYSTEMS:
            tokens.append(words.pop())
        return cls(tuple(tokens))

    @property
    def is_ignored(self) -> bool:
        """Whether the file is part of no package's build."""
        return _IGNORED in self.tokens and _IGNORED in self.fitting_tags()

    def holds(self, tags: frozenset[str]) -> bool:
        """Whether a build with these tags has the file."""
        return _any_of(list(reversed(self.tokens)), tags)

    def fitting_tags(self) -> frozenset[str]:
        """The tags of a build that has the file: those of the usual build, if that has it."""
        named = [each for each in self.tokens if each[0].isalnum()]
        own = [each for each in named if each not in (*_SYSTEMS, *_PROCESSORS, "unix")]
        systems = ["linux", *(each for each in named if each in _SYSTEMS), "windows", "plan9"]
        processors = ["amd64", *(each for each in named if each in _PROCESSORS), "386"]
        others = [{"cgo"}, set(), *({"cgo", each} for each in own), set(own)]
        for extra, system, processor in product(others, dict.fromkeys(systems), dict.fromkeys(processors)):
            tags = frozenset((system, processor, "unix" if system in _UNIX else system, *extra))
            if self.holds(tags):
                return tags
        return USUAL_TAGS


def settable_tags(tags: frozenset[str]) -> frozenset[str]:
    """The tags of a build that a command can choose, unlike those of the machine."""
    return frozenset(each for each in tags - _SYSTEMS - _PROCESSORS - {"unix"} if not _ALWAYS.fullmatch(each))


def _any_of(tokens: list[str], tags: frozenset[str]) -> bool:
    """Takes tokens from the end, up to a closing bracket."""
    alternatives, is_negated = [True], False
    while tokens:
        token = tokens.pop()
        if token == ")":
            break
        if token == "||":
            alternatives.append(True)
        elif token == "!":
            is_negated = not is_negated
        elif token != "&&":
            value = _any_of(tokens, tags) if token == "(" else token in tags or bool(_ALWAYS.fullmatch(token))
            alternatives[-1] &= value != is_negated
            is_negated = False
    return any(alternatives)
