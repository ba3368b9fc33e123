"""Do concepts find files, what do they cost, and how far does one edit reach?

    python benchmarks/concept_retrieval.py TREE [--synopses DOCS] [--edits N]

The queries are descriptions that people wrote: the `:synopsis:` of each `.. module::` under DOCS, or
else the first line of each module's docstring, in which case no module docstring is scanned. The
tree's Python files, tests aside, are ranked by the words of their concepts alone. The baseline has
the words of each path, and ten more by TF-IDF.
"""

from __future__ import annotations

import argparse
import ast
import random
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import log
from pathlib import Path

import snowballstemmer

from sphinx_autokw.index.concepts import Concepts
from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.model.facts import Facts, Term
from sphinx_autokw.scan.file import scan_file

LEFT_OUT = {"test", "tests", "idle_test", "site-packages"}
SYNOPSIS = re.compile(r"\.\. module:: (\S+)\n(?: +:(?!synopsis).*\n)* +:synopsis: (.*(?:\n +[^:\s].*)*)")
stem = cache(snowballstemmer.stemmer("english").stemWord)


def concepts(files: dict[str, Facts]) -> dict[str, tuple[Term, ...]]:
    found = workspace_of(files).snapshot.part(Concepts)
    return {path: found.of_file(path) for path in files}


def stems(text: str) -> list[str]:
    return [stem(word) for word in re.findall(r"[^\W_]{2,}", text.lower())]


def synopses(docs: Path, paths: set[str]) -> Iterator[tuple[str, str]]:
    for page in sorted([*docs.rglob("*.rst"), *docs.rglob("*.txt")]):
        for module, synopsis in SYNOPSIS.findall(page.read_text(errors="replace")):
            base = module.replace(".", "/")
            yield from ((path, synopsis) for path in (f"{base}.py", f"{base}/__init__.py") if path in paths)


def hold_out_docstrings(sources: dict[str, bytes]) -> Iterator[tuple[str, str]]:
    for path, source in sources.items():
        try:
            module = ast.parse(source)
        except (SyntaxError, RecursionError):
            continue
        docstring = ast.get_docstring(module)
        if docstring:
            lines = source.splitlines(keepends=True)
            del lines[module.body[0].lineno - 1 : module.body[0].end_lineno]
            sources[path] = b"".join(lines)
            first = docstring.split("\n")[0]
            if len(module.body) > 1 and len(stems(first)) >= 3:
                yield path, first


def share_in_first_five(words: dict[str, list[str]], queries: dict[str, str]) -> float:
    """Files score the rarity of each word of the query that they have. Ties count against the right file."""
    holders: dict[str, list[str]] = {}
    for path, held in words.items():
        for word in set(held):
            holders.setdefault(word, []).append(path)
    found = 0
    for right, query in queries.items():
        scores: Counter[str] = Counter()
        for word in sorted(set(stems(query)) & holders.keys()):
            for path in holders[word]:
                scores[path] += log(len(words) / len(holders[word])) / (1 + words[path].index(word) / 20)
        found += right in scores and sum(score >= scores[right] for score in scores.values()) <= 5
    return found / len(queries)


def tf_idf_words(files: dict[str, Facts]) -> dict[str, list[str]]:
    """The baseline: the words of the path from its end, and then the text's ten best by TF-IDF."""
    counts = {path: Counter(stems(facts.text)) for path, facts in files.items()}
    frequency = Counter(word for count in counts.values() for word in count)
    words = {}
    for path, count in counts.items():
        names = path.removesuffix(".py").removesuffix("/__init__").split("/")
        best = sorted(count, key=lambda word: -count[word] * log(len(files) / frequency[word]))
        words[path] = stems(" ".join(reversed(names))) + best[:10]
    return words


def concept_words(files: dict[str, Facts]) -> dict[str, list[str]]:
    return {path: stems(" ".join(term.form for term in terms)) for path, terms in concepts(files).items()}


def reach_of_edits(files: dict[str, Facts], count: int) -> Counter[int]:
    """Add a line of another file to a file, a comment or a definition in turn: how many others change?"""
    chance, before, reach = random.Random(0), concepts(files), Counter[int]()
    paths = [path for path, facts in files.items() if facts.text]
    text = "\n".join(facts.text for facts in files.values())
    comments = re.findall(r"(?m)^ *(# \w+ \w+ .*)", text)
    definitions = [f"def {name}(): pass" for name in re.findall(r"\bdef (\w+)\(", text)]
    for number in range(count):
        path, line = chance.choice(paths), chance.choice(definitions if number % 2 else comments)
        edited = scan_file(path.rpartition("/")[2], f"{files[path].text}\n{line}\n".encode())
        after = concepts({**files, path: edited})
        reach[sum(after[other] != before[other] for other in files if other != path)] += 1
    return reach


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--synopses", type=Path)
    parser.add_argument("--edits", type=int, default=0)
    options = parser.parse_args()
    sys.setrecursionlimit(20_000)  # For long chains of terms.
    paths = sorted(file.relative_to(options.tree) for file in options.tree.rglob("*.py"))
    sources = {
        path.as_posix(): (options.tree / path).read_bytes()
        for path in paths
        if LEFT_OUT.isdisjoint(path.parts)
    }
    queries = dict(
        synopses(options.synopses, set(sources)) if options.synopses else hold_out_docstrings(sources)
    )

    start = time.process_time()
    files = {path: scan_file(path.rpartition("/")[2], source) for path, source in sources.items()}
    scanned = time.process_time()
    concepts(files)
    chosen = time.process_time()
    print(f"{len(files)} files, {len(queries)} descriptions")
    print(f"scan {scanned - start:.1f} s, concepts {chosen - scanned:.2f} s")
    print(f"in the first five, by concepts: {share_in_first_five(concept_words(files), queries):.1%}")
    print(f"in the first five, by TF-IDF and path: {share_in_first_five(tf_idf_words(files), queries):.1%}")
    for others, edits in sorted(reach_of_edits(files, options.edits).items()):
        print(f"{edits} edits changed the concepts of {others} other files")


if __name__ == "__main__":
    main()
