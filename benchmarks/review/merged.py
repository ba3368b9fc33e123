"""False alarms: runs `autokw check` on merged commits, and prints each failing finding to be read.

It takes the newest commits of the main line that remove or rewrite a line of code.
"""

import re
import time
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

from clones import CODE, clones_of


def commits_of(clone, count):
    log = clone.git(
        "log", "--first-parent", "-m", f"-{count * 6}", "--format=%H %P", "--numstat", "--", *CODE
    )
    entries = re.findall(r"^(\w{40}) (\w{40}).*\n\n((?:[\d-]+\t.*\n)*)", log, re.MULTILINE)
    editing = [
        (parent, commit)
        for commit, parent, files in entries
        if re.search(r"^\d+\t[1-9]", files, re.MULTILINE)
    ]
    return editing[:count][::-1]


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("clones", nargs="+", metavar="NAME=CLONE")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--all", action="store_true", help="also print the findings that do not fail")
    options = parser.parse_args()
    for clone in clones_of(options.clones, options.work):
        commits, counts, start = commits_of(clone, options.count), Counter(), time.process_time()
        for parent, commit in commits:
            for each in clone.check(parent, commit):
                counts["failing" if each.fails else str(each.rule)] += 1
                if each.fails or options.all:
                    mark = "FAILS" if each.fails else each.doubt
                    print(
                        clone.name,
                        commit[:8],
                        f"{each.path}:{each.line}",
                        each.rule,
                        each.message,
                        mark,
                        flush=True,
                    )
        seconds = time.process_time() - start
        print(
            f"{clone.name}: {len(commits)} commits up to {commits[-1][1][:8]}, {dict(counts)}",
            f"{seconds:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
