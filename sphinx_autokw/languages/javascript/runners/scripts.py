"""Reads how a package's scripts call its test runners."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ....paths import name_of
from ..manifests import strings, table
from .table import RUNNERS, Runner

_VARIABLE = re.compile(r"[A-Z_][A-Z\d_]*=[^$`]*")
#: Such a script is for a person to sit in front of, or rewrites what the tests expect.
_INTERACTIVE = re.compile(r"watch|debug|inspect|update|open|(?:^|:)(?:ui|dev)\b")
#: These would wait, rewrite snapshots, or fail a few tests for their coverage.
_DROPPED_FLAG = re.compile(
    r"-w|--(?:watch(?:All)?|run|update\w*|inspect[\w-]*|coverage(?:\.[\w.]+)?|collect-?[cC]overage|passWithNoTests)(?:=.*)?"
)
#: These choose tests, which the command does itself.
_CHOOSING = re.compile(
    r"-[tg]|--(?:testNamePattern|testPathPatterns?|grep|fgrep|spec|shard|invert|component|e2e"
    r"|selectProjects|changed\w*|onlyChanged)(?:=.*)?"
)
#: Their value may be a file or a folder, and is no test.
_TAKES_PATH = re.compile(
    r"-[cr]|--(?:config(?:-file)?|require|import|loader|file|helper|ignore|exclude|dir|root\w*|projects?|preload"
    r"|env-file|tsconfig|reporters?|setup\w+|global\w+|\w+IgnorePatterns|testMatch|testRegex|coverageDirectory)"
)
_RUNS_NO_TEST = re.compile(r"bench|typecheck|list|--(?:clearCache|init|listTests|showConfig|list|version)")
_NODE_OPTION = re.compile(r"--(?:experimental-[\w-]+|no-warnings|expose-gc|max[\w-]+=\d+)")


@dataclass(frozen=True)
class Invocation:
    """One way in which a package calls a runner."""

    folder: str
    runner: Runner
    options: tuple[str, ...] = ()
    environment: tuple[tuple[str, str], ...] = ()
    #: The files, folders and globs that the script gives it.
    places: tuple[str, ...] = ()
    #: The script's name. It is empty if the package only depends on the runner.
    script: str = ""

    def option(self, *flags: str) -> str:
        """The value of an option, or an empty string."""
        for word, following in zip(self.options, (*self.options[1:], ""), strict=False):
            flag, has_value, value = word.partition("=")
            if flag in flags:
                return value if has_value else following
        return ""


def invocations_in(
    folder: str, manifest: Mapping[str, Any], exists: Callable[[str], bool]
) -> Iterator[Invocation]:
    """Those of a package's scripts, the plainest first, and then the runners that it only depends on.

    `exists` says whether a word is a file or folder of the package.
    """
    scripts = table(manifest, "scripts")
    for name in sorted(scripts, key=_plainness):
        for script in strings(scripts[name]):
            for step in _steps(script):
                found = _invocation(folder, name, step, exists)
                if found:
                    yield found
    installed = {*table(manifest, "devDependencies"), *table(manifest, "dependencies")}
    for runner in RUNNERS.values():
        if runner.name in installed and runner.name not in ("node", "tsx", "bun", "playwright"):
            yield Invocation(folder, runner)


def _plainness(name: str) -> tuple[bool, bool, int]:
    return bool(_INTERACTIVE.search(name)), not name.startswith(("test", "unit")), len(name)


def _steps(script: str) -> list[list[str]]:
    lexer = shlex.shlex(script, posix=True, punctuation_chars="&|;<>")
    lexer.whitespace_split = True
    lexer.commenters = ""
    try:
        return [list(words) for is_operator, words in groupby(lexer, _is_operator) if not is_operator]
    except ValueError:
        return []


def _is_operator(word: str) -> bool:
    return bool(word) and not word.strip("&|;<>")


def _invocation(
    folder: str, script: str, words: list[str], exists: Callable[[str], bool]
) -> Invocation | None:
    for position, word in enumerate(words):
        runner = RUNNERS.get(name_of(word).removesuffix(".js").lstrip("_"))
        before, after = words[:position], words[position + 1 :]
        if runner and _runs_tests(runner, before, after):
            own = ("--", "watch", *runner.program.split()[1:])
            after = [each for each in after if each not in own]
            options, places = _arguments(after, exists, runner)
            return Invocation(folder, runner, options, _environment(before), places, script)
    return None


def _runs_tests(runner: Runner, before: Sequence[str], after: Sequence[str]) -> bool:
    """`node`, `playwright` and others do more than test, and `npm run jest` names another script."""
    if (before and before[-1] in ("run", "run-s", "run-p")) or any(map(_RUNS_NO_TEST.fullmatch, after)):
        return False
    needed = [word for word in runner.program.split()[1:] if word.lstrip("-").partition(":")[0] == "test"]
    return all(word in after for word in (["run"] if runner.name == "cypress" else needed))


def _environment(before: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """What stands before the runner, as in `TZ=UTC node --expose-gc bin/jest`, as variables."""
    variables = dict(word.split("=", 1) for word in before if _VARIABLE.fullmatch(word))
    for option in filter(_NODE_OPTION.fullmatch, before):
        variables["NODE_OPTIONS"] = f"{variables.get('NODE_OPTIONS', '')} {option}".lstrip()
    return tuple(variables.items())


def _arguments(
    words: Sequence[str], exists: Callable[[str], bool], runner: Runner
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The options to keep, and the places of the tests."""
    groups: list[list[str]] = []
    places = []
    flag = ""
    for word in words:
        is_place = "*" in word or exists(word)
        if word.startswith("-"):
            groups.append([word])
            is_alone = "=" in word or word.startswith("--no-") or _DROPPED_FLAG.fullmatch(word)
            flag = "" if is_alone else word
            continue
        if flag and (not is_place or _TAKES_PATH.fullmatch(flag)):
            groups[-1].append(word)
        else:
            places.append(word)
        flag = ""
    return tuple(word for group in groups if _is_kept(group, runner) for word in group), tuple(places)


def _is_kept(option: list[str], runner: Runner) -> bool:
    # Playwright's projects are browsers, and Vitest's are sets of files.
    if option[0].startswith("--project") and runner.name == "vitest":
        return False
    # To Mocha, `-t 9000` is a timeout.
    is_choosing = _CHOOSING.fullmatch(option[0]) and not option[-1].isdigit()
    if is_choosing or any("$" in word.rstrip("$") for word in option):
        return False
    # With a value these name Mocha's interface. Alone, they update snapshots or open a window.
    return option not in (["-u"], ["--ui"]) and not _DROPPED_FLAG.fullmatch(option[0])
