"""Writes a command as one line, for the shell and the folder that the user is in."""

from __future__ import annotations

import os
import posixpath
import re
from enum import StrEnum, auto
from pathlib import Path, PurePath

from ..model.commands import Command
from ..model.record import Record

#: No shell reads anything into such a word. PowerShell would cut `-Da.b` at its dot, and `a,b` too.
_PLAIN = re.compile(r"(?:[\w./]|--)[\w./:=+-]*|-[\w=]+", re.ASCII).fullmatch
#: PowerShell takes the curly ones for quotes too.
_SINGLE_QUOTE = re.compile("['\u2018-\u201b]")


class Shell(StrEnum):
    """The syntax of a command line."""

    SH = auto()
    POWERSHELL = auto()


class Prompt(Record):
    """Where a command will be typed. The default suits pages, which know nothing of their reader."""

    shell: Shell = Shell.SH
    #: The root of the tree, as a path from the user's folder.
    root: str = "."
    #: The user's folder, from the root. None if it lies outside.
    folder: str | None = ""


def current_prompt(root: Path, shell: Shell | None = None) -> Prompt:
    """The prompt that started this process. Git Bash inherits PowerShell's variable, and adds its own."""
    if shell is None:
        is_powershell = "PSModulePath" in os.environ and "MSYSTEM" not in os.environ
        shell = Shell.POWERSHELL if is_powershell else Shell.SH
    here, root = Path.cwd().resolve(), root.resolve()
    if not here.is_relative_to(root):
        return Prompt(shell, root.as_posix(), None)
    inner = here.relative_to(root)
    return Prompt(shell, PurePath(*[".."] * len(inner.parts)).as_posix(), "/".join(inner.parts))


def command_line(command: Command, prompt: Prompt) -> str:
    """The command as text. It leaves the shell's folder and variables as they were."""
    folder = ""
    if command.folder != prompt.folder:
        folder = posixpath.normpath(posixpath.join(prompt.root, command.folder))
    if folder.startswith("-"):
        folder = "./" + folder
    if prompt.shell is Shell.POWERSHELL:
        return _for_powershell(command, folder)
    variables = [f"{name}={_sh_word(value)}" for name, value in command.environment]
    line = " ".join([*variables, *map(_sh_word, command.words)])
    return f"(cd {_sh_word(folder)} && {line})" if folder else line


def _sh_word(word: str) -> str:
    """Quoted wherever PowerShell needs it too, so that most lines work in both."""
    return word if _PLAIN(word) else "'" + word.replace("'", "'\\''") + "'"


def _for_powershell(command: Command, folder: str) -> str:
    line = " ".join(word if _PLAIN(word) else _powershell_string(word) for word in command.words)
    if not _PLAIN(command.words[0]):
        line = "& " + line
    before, after = [], []
    if folder:
        before.append(f"Push-Location -LiteralPath {_powershell_string(folder)}")
        after.append("Pop-Location")
    for name, value in command.environment:
        before.append(f"$old{name} = $env:{name}; $env:{name} = {_powershell_string(value)}")
        after.append(f"$env:{name} = $old{name}")
    if not before:
        return line
    # Without the `throw`, the line's status would be that of the cleaning up.
    line += "; if ($LASTEXITCODE) { throw 'The tests failed.' }"
    return f"{'; '.join(before)}; try {{ {line} }} finally {{ {'; '.join(after)} }}"


def _powershell_string(word: str) -> str:
    return "'" + _SINGLE_QUOTE.sub(r"\g<0>\g<0>", word) + "'"
