"""Security and performance notes from ruff, in our own words so that no value is ever repeated."""

from __future__ import annotations

import json
import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

from ...model.facts import Note
from ...model.kinds import NoteKind

#: Only rules whose findings are plain facts. The rest of `S` and `PERF` guess from names, or are style.
_SECURITY = {
    "S102": "Runs code with exec",
    "S202": "Extracts an archive without filtering its members",
    "S301": "Loads pickled data, which can run code",
    "S302": "Loads marshalled data",
    "S306": "Picks a temporary name with mktemp, which another process can take first",
    "S307": "Evaluates a string with eval",
    "S323": "Turns off the checking of TLS certificates",
    "S324": "Hashes a secret with a weak algorithm, such as MD5 or SHA-1",
    "S501": "Turns off the checking of TLS certificates",
    "S506": "Loads YAML with a loader that is not known to be safe",
    "S507": "Trusts unknown SSH host keys",
    "S602": "Runs a computed command through the shell",
    "S605": "Runs a computed command through the shell",
}
_PERFORMANCE = {
    "PERF101": "Copies into a list only to loop over it",
    "S113": "Makes an HTTP request with no timeout",
    "ASYNC210": "Blocks an async function on an HTTP request",
    "ASYNC220": "Starts a process from an async function with a blocking call",
    "ASYNC221": "Blocks an async function on a process",
    "ASYNC230": "Blocks an async function on opening a file",
    "ASYNC251": "Blocks an async function with time.sleep",
}
_OPTIONS = "check --isolated --no-cache --ignore-noqa --no-respect-gitignore --exit-zero --output-format json"
_NAMES_A_SECRET = re.compile(r"passw|secret|credential|api_?key", re.IGNORECASE).search
_ROUND_TRIP = re.compile(r"loads\([\w.]*dumps\(").search
_EXTRACTION = re.compile(r"extractall\(((?:[^()]|\([^()]*\))*)\)").search
#: Arguments that choose the members, or may: by keyword, in second place, or unpacked.
_FILTERS = re.compile(
    r"""\b(?:members|filter)\s*=(?!\s*(?:None|["']fully))|^[^,=]*,\s*[\w.]+\s*(?:,|$)|\*\*"""
).search
_OWN_LOADER = re.compile(r"loader `(?!C?(?:Unsafe|Full)?Loader`)").search


def lint(texts: Mapping[str, str]) -> dict[str, tuple[Note, ...]]:
    """The notes of each Python text that has any, by the same key. Keys must be fit for file names."""
    notes = defaultdict(set)
    for key, rule, line, remark in _findings(texts):
        section, messages = (
            (NoteKind.SECURITY, _SECURITY) if rule in _SECURITY else (NoteKind.PERFORMANCE, _PERFORMANCE)
        )
        if rule in messages and _is_telling(rule, remark, texts[key], line):
            notes[key].add(Note(section, rule, line, messages[rule]))
    return {
        key: tuple(sorted(found, key=lambda note: (note.line, note.rule))) for key, found in notes.items()
    }


def _is_telling(rule: str, remark: str, text: str, line: int) -> bool:
    """Leaves out the harmless cases that make up most of some rules' findings."""
    if rule in ("S602", "S605"):
        # So ruff calls a command that is one fixed string.
        return "seems safe" not in remark
    if rule == "S506":
        # A project's own loader most often derives from the safe one.
        return not _OWN_LOADER(remark)
    if rule == "S202":
        call = _EXTRACTION(text.split("\n", line - 1)[-1])
        return not call or not _FILTERS(re.sub(r"\([^()]*\)", "", call[1]))
    if rule in ("S301", "S324"):
        code = text.split("\n", line)[line - 1]
        return not _ROUND_TRIP(code) if rule == "S301" else bool(_NAMES_A_SECRET(code))
    return True


def _findings(texts: Mapping[str, str]) -> Iterator[tuple[str, str, int, str]]:
    """Each finding's key, rule and line, and ruff's own words."""
    if not texts:
        return
    with TemporaryDirectory(prefix="autokw-") as folder:
        for key, text in texts.items():
            Path(folder, key + ".py").write_bytes(text.encode())
        command = [find_ruff_bin(), *_OPTIONS.split(), "--select", ",".join(_SECURITY | _PERFORMANCE), "."]
        # `--isolated` still obeys these, and `RUFF_OUTPUT_FILE` would take the answer away.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("RUFF_")}
        result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    if result.returncode == 0:
        for finding in json.loads(result.stdout):
            yield (
                Path(finding["filename"]).stem,
                finding["code"],
                finding["location"]["row"],
                finding["message"],
            )
    elif result.returncode == 2 and b"panic" not in result.stderr.lower():
        raise RuntimeError(f"ruff failed: {result.stderr.decode(errors='replace')}")
    elif len(texts) > 1:
        # One file overflowed its stack. Halving finds that file, and keeps the notes of the others.
        items = list(texts.items())
        yield from _findings(dict(items[::2]))
        yield from _findings(dict(items[1::2]))
