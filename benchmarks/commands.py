"""How long the `autokw` command takes as a whole process, beside codegraph, and what the history adds.

    python benchmarks/commands.py DJANGO [--codegraph PROGRAM] [--clone CLONE]

DJANGO is Django's unpacked source distribution. PROGRAM is the `codegraph` of the npm package
`@colbymchenry/codegraph`. CLONE is a full clone with at least 20,000 commits. Neither tree is changed.
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measure import measure

import sphinx_autokw
from sphinx_autokw.tree.history import head_of, read_history

AUTOKW = Path(sys.executable).with_name("autokw")
RUNS = 3
#: A file that much of Django uses, and the function of it that is asked about.
EDITED, NAME = "django/db/models/query.py", "get_or_create"
#: By name: a text of that file, and what takes its place in one run.
_LINE = "        self._for_write = True\n        try:\n            return self.get(**kwargs), False\n"
EDITS = {
    "a new call in a body": (_LINE, "        self.{method}()\n" + _LINE),
    "a new function": ("class RawQuerySet:", "def added_{run}(): ...\n\n\nclass RawQuerySet:"),
}
METHODS = ("count", "exists", "first", "last", "reverse", "none", "all", "update", "delete")
QUESTIONS = {
    "show": ["show", f"QuerySet.{NAME}"],
    "find": ["find", "where", "are", "passwords", "hashed"],
    "impact": ["impact"],
    "check": ["check"],
}
_QUIET_PEER = {"DO_NOT_TRACK": "1", "CODEGRAPH_TELEMETRY": "0", "CODEGRAPH_NO_DAEMON": "1"}
#: A file that is newer than this is read again by every command, as its time may not show a second edit.
_SETTLING_SECONDS = 2.2


def seconds(command: list, folder: Path) -> float:
    started = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    return time.perf_counter() - started


def repository(source: Path, folder: Path) -> Path:
    shutil.copytree(source, folder)
    author = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Start"]):
        seconds(["git", *arguments], folder)
    time.sleep(_SETTLING_SECONDS)
    return folder


def after_edits(tree: Path, commands: list[list], runs: Iterator[int]) -> dict[str, float]:
    """By edit: the median time of some commands right after it. No text of the file comes twice."""
    text, medians = (tree / EDITED).read_text("utf-8"), {}
    for name, (old, new) in EDITS.items():
        assert old in text
        times = []
        for run in islice(runs, RUNS):
            text = text.replace(old, new.format(run=run, method=METHODS[run % len(METHODS)]), 1)
            (tree / EDITED).write_text(text, "utf-8")
            times.append(sum(seconds(command, tree) for command in commands))
        medians[name] = median(times)
    return medians


def commands(source: Path, work: Path, codegraph: Path | None) -> None:
    peer: dict[str, float] = {}
    if codegraph:
        os.environ.update(_QUIET_PEER)
        tree, callers = repository(source, work / "peer"), [codegraph, "callers", NAME]
        peer = {"an empty cache": seconds([codegraph, "init"], tree) + seconds(callers, tree)}
        peer |= after_edits(tree, [[codegraph, "sync"], callers], count())
        print(*(f"codegraph, {case}: {taken:.2f} s" for case, taken in peer.items()), sep="\n")

    def report(question: str, case: str, taken: float) -> None:
        share = f", {taken / peer[case]:.2f} of codegraph's" if case in peer else ""
        print(f"{question}, {case}: {taken:.2f} s{share}", flush=True)

    tree, runs = repository(source, work / "django"), count()
    for name, question in QUESTIONS.items():
        case = "an empty cache" if name == "show" else "the first time"
        report(name, case, seconds([AUTOKW, *question], tree))
        for case, taken in after_edits(tree, [[AUTOKW, *question]], runs).items():
            report(name, case, taken)
        time.sleep(_SETTLING_SECONDS)
        report(name, "nothing changed", median(seconds([AUTOKW, *question], tree) for _ in range(2 * RUNS)))
        if name == "show":
            others = ([AUTOKW, "show", f"QuerySet.{method}"] for method in METHODS)
            report(name, "nothing changed, another name", median(seconds(each, tree) for each in others))


def history(clone: Path, work: Path) -> None:
    started = time.perf_counter()
    read_history(clone, head_of(clone))
    reading = time.perf_counter() - started
    cold = measure([AUTOKW.with_name("sphinx-autokw"), clone, "-j2", "-o", "site"], work).seconds
    print(f"history: {reading:.1f} s of a cold build's {cold:.1f} s, or {reading / cold:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("django", type=Path)
    parser.add_argument("--codegraph", type=Path)
    parser.add_argument("--clone", type=Path)
    options = parser.parse_args()
    compileall.compile_dir(Path(sphinx_autokw.__file__).parent, quiet=1)
    with TemporaryDirectory() as work:
        os.environ["XDG_CACHE_HOME"] = str(Path(work, "cache"))
        commands(options.django, Path(work), options.codegraph)
        if options.clone:
            history(options.clone.resolve(), Path(work))


if __name__ == "__main__":
    main()
