"""The strongest simple searches, for ours to beat."""

import ast
import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from itertools import chain
from math import log
from pathlib import Path

import snowballstemmer
from cases import Hits, Search
from changes import DOCS, TESTS, definitions_in

SUFFIXES = {".py", ".pyi", ".h", ".c", ".cpp", ".js", ".cmake", ".rst", ".md", ".txt", ".toml", ".cfg"}
WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
DEFINITION = re.compile(r"(?m)^[ \t]*(?:async def|def|class|struct|enum class|enum) (\w+)")
ASKS_FOR_TESTS = re.compile(r"\b(tests|tested)\b")
ASKS_FOR_DOCS = re.compile(r"\b(docs|documentation|documented|guide|tutorial|changelog)\b")
SMALL_WORDS = re.compile(
    r"\b(a|an|and|are|as|at|be|by|can|do|does|for|from|how|i|in|is|it|my|of|on|or|the|to|what|when|where"
    r"|which|why|with)\b",
    re.IGNORECASE,
)
#: Chosen by a grid search on the tuning projects' questions and descriptions.
K1, B, PATH_WEIGHT, NAME_WEIGHT = 2.0, 0.3, 1.0, 0.3
FUNCTION_WEIGHT, FILE_HITS, TITLE_WEIGHT = 1.0, 4, 4
STEMMER = snowballstemmer.stemmer("english")


@cache
def stem(word: str) -> str:
    return STEMMER.stemWord(word.lower())


def words(text: str) -> list[str]:
    return list(map(stem, WORD.findall(text)))


def texts(root: Path) -> dict[str, str]:
    files = sorted(file for file in root.rglob("*") if file.suffix in SUFFIXES and file.is_file())
    return {
        file.relative_to(root).as_posix(): file.read_text(encoding="utf-8", errors="replace")
        for file in files
    }


def bm25(documents: dict, k1: float = 1.2, b: float = 0.75) -> Callable[[str], Counter]:
    """A function from a query to the score of each document that has one of its words."""
    counts = {key: Counter(words(text)) for key, text in documents.items()}
    average = sum(count.total() for count in counts.values()) / len(counts) or 1
    postings = defaultdict(dict)
    for key, count in counts.items():
        damping = k1 * (1 - b + b * count.total() / average)
        for word, times in count.items():
            postings[word][key] = times * (k1 + 1) / (times + damping)

    def scores(query: str) -> Counter:
        total = Counter()
        title, _, body = query.partition("\n")
        in_title, in_body = set(words(title)), Counter(words(body))
        for word in sorted({*in_title, *in_body}):
            asked = TITLE_WEIGHT * (word in in_title) + log(1 + in_body[word])
            holders = postings.get(word, {})
            rarity = log(1 + (len(counts) - len(holders) + 0.5) / (len(holders) + 0.5))
            for key, weight in holders.items():
                total[key] += asked * rarity * weight
        return total

    return scores


def hit(path: str, line: int = 1, name: str = "", kind: str = "file") -> dict:
    return {"path": path, "line": line, "name": name, "kind": kind}


def prior(path: str, query: str) -> float:
    """Tests and docs count 0.4, unless the query asks for them: then everything else does."""
    is_test, is_doc = TESTS.search(path), DOCS.search(path)
    if ASKS_FOR_TESTS.search(query):
        wanted = is_test
    elif ASKS_FOR_DOCS.search(query):
        wanted = is_doc
    else:
        wanted = not (is_test or is_doc)
    return 1.0 if wanted else 0.4


def functions_of(text: str) -> dict[str, str]:
    """By qualified name: the text of each function of a module."""
    try:
        module = ast.parse(text)
    except (SyntaxError, ValueError):
        return {}
    lines = text.split("\n")
    return {
        name: "\n".join([name, *lines[node.lineno - 1 : node.end_lineno]])
        for name, node in definitions_in(module)
        if not isinstance(node, ast.ClassDef)
    }


def tuned_bm25(root: Path) -> Search:
    """BM25 of a file's text, path and names, plus that of each function. A long query's title counts most."""
    files = texts(root)
    paths = {path: path.rpartition(".")[0].removesuffix("/__init__") for path in files}
    names = {path: " ".join(DEFINITION.findall(text)) for path, text in files.items()}
    fields = [(1.0, bm25(files, K1, B)), (PATH_WEIGHT, bm25(paths)), (NAME_WEIGHT, bm25(names, K1, B))]
    modules = [path for path in files if path.endswith(".py") and prior(path, "") == 1]
    functions = bm25(
        {(path, name): text for path in modules for name, text in functions_of(files[path]).items()}
    )

    def search(query: str) -> Hits:
        query = SMALL_WORDS.sub(" ", query)
        asks_for = "" if "\n" in query else query
        total = Counter()
        for weight, scores in fields:
            for path, score in scores(query).items():
                total[path, ""] += weight * score * prior(path, asks_for)
        for (path, name), score in functions(query).items():
            total[path, name] = total[path, ""] + FUNCTION_WEIGHT * score * prior(path, asks_for)
        best = defaultdict(list)
        for (path, name), score in total.most_common():
            if len(best[path]) < (FILE_HITS if name else 1):
                best[path].append((score, path, name))
        return [hit(path, name=name) for _, path, name in sorted(chain(*best.values()), reverse=True)[:20]]

    return search


def line_bm25(root: Path) -> Search:
    """For messages: each line of library code is a document."""
    library = {path: text for path, text in texts(root).items() if prior(path, "") == 1}
    lines = {
        (path, number): line
        for path, text in library.items()
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip()
    }
    scores = bm25(lines, b=0.3)
    return lambda query: [hit(path, line, kind="line") for (path, line), _ in scores(query).most_common(10)]


def close_names(root: Path) -> Search:
    """For typos: difflib's nearest of the defined names."""
    places = {
        match[1]: hit(path, text.count("\n", 0, match.start()) + 1, match[1], "definition")
        for path, text in texts(root).items()
        for match in DEFINITION.finditer(text)
    }
    return lambda query: [places[name] for name in difflib.get_close_matches(query, places, 5, 0.75)]
