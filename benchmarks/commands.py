"""How long the `autokw` command takes, as a whole process, and what the history adds to a cold build.

    python benchmarks/commands.py DJANGO CLONE

DJANGO is Django's unpacked source distribution. CLONE is a full clone with at least 20,000 commits. Neither
is changed.
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measure import measure

import sphinx_autokw
from sphinx_autokw.tree.history import head_of, read_history

AUTOKW = Path(sys.executable).with_name("autokw")
RUNS = 5
EDITED = "django/utils/text.py"
#: By name: a text of that file, and what takes its place in one run.
EDITS = {
    "a changed constant": ("    value = str(value)\n", "    value = str(value) * {run}\n"),
    "a new function": ("class Truncator(", "def added_{run}(): ...\n\n\nclass Truncator("),
}


def seconds(command: list, folder: Path) -> float:
    started = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def commands(source: Path, work: Path) -> None:
    tree = shutil.copytree(source, work / "django")
    author = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Start"]):
        seconds(["git", *arguments], tree)
    for question in (["find", "where", "are", "passwords", "hashed"], ["show", "QuerySet.filter"]):
        first, *warm = [seconds([AUTOKW, *question], tree) for _ in range(1 + RUNS)]
        print(f"{question[0]}: {median(warm):.2f} s, and {first:.1f} s the first time")
    text = (tree / EDITED).read_text("utf-8")
    for name, (old, new) in EDITS.items():
        times = []
        for run in range(RUNS):
            (tree / EDITED).write_text(text.replace(old, new.format(run=run + 1), 1), "utf-8")
            times.append(seconds([AUTOKW, "impact", "HEAD"], tree))
        print(f"impact HEAD after {name}: {median(times):.2f} s")
    for question in (["find", "slug"], ["show", "Truncator"]):
        print(f"{question[0]}, the first time after that: {seconds([AUTOKW, *question], tree):.1f} s")


def history(clone: Path, work: Path) -> None:
    started = time.perf_counter()
    read_history(clone, head_of(clone))
    reading = time.perf_counter() - started
    cold = measure([AUTOKW.with_name("sphinx-autokw"), clone, "-j2", "-o", "site"], work).seconds
    print(f"history: {reading:.1f} s of a cold build's {cold:.1f} s, or {reading / cold:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("django", type=Path)
    parser.add_argument("clone", type=Path)
    options = parser.parse_args()
    compileall.compile_dir(Path(sphinx_autokw.__file__).parent, quiet=1)
    with TemporaryDirectory() as work:
        os.environ["XDG_CACHE_HOME"] = str(Path(work, "cache"))
        commands(options.django, Path(work))
        history(options.clone.resolve(), Path(work))


if __name__ == "__main__":
    main()
