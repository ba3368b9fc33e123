"""Our links from requests to handlers, against those that `record_requests.py` saw at run time.

Usage: python benchmarks/requests/score_requests.py [--verbose] ROOT SEEN.jsonl
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx_autokw.project import Project
from sphinx_autokw.settings import Settings


def linked_requests(index, path):
    """By line: the definitions that its requests lead to."""
    facts, found = index.facts[path], defaultdict(set)
    count = 2 * len(facts.wiring.requests)
    pairs = list(zip(facts.references, index.links[path].references, strict=False))
    for reference, target in pairs[len(pairs) - count :]:
        if target and reference.role == "call":
            found[reference.lines[0]].add(target)
    return found


def score(index, seen, verbose):
    """Each call that sent a request counts once. One in a helper may have had several handlers."""
    handlers = defaultdict(set)
    for record in map(json.loads, seen.read_text().splitlines()):
        handler = record["handler"]
        handlers[tuple(record["site"])].add(handler and (handler[0], handler[1].replace(".<locals>", "")))
    counts = Counter()
    for (path, first, last), real in sorted(handlers.items()):
        by_line = linked_requests(index, path)
        ours = {(each.path, each.symbol) for line in range(first, last + 1) for each in by_line[line]}
        verdict = "right" if ours & real else "wrong" if ours else "missed" if real != {None} else "outside"
        counts[verdict] += 1
        if verbose and verdict in ("wrong", "missed"):
            print(
                verdict, f"{path}:{first}", index.facts[path].text.split("\n")[first - 1].strip(), ours, real
            )
    print(dict(counts))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("seen", type=Path)
    parser.add_argument("--verbose", action="store_true")
    arguments = parser.parse_args()
    with TemporaryDirectory() as cache:
        project = Project(Settings(arguments.root.resolve()), Path(cache), jobs=0)
        score(project.refresh(), arguments.seen, arguments.verbose)


if __name__ == "__main__":
    main()
