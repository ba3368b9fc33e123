"""CPU time to read every docstring of a tree: `prose.py TREE`."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from time import process_time

from sphinx_autokw.text.prose import read_prose


def docstrings(tree: Path) -> Iterator[str]:
    for path in sorted(tree.rglob("*.py")):
        try:
            module = ast.parse(path.read_bytes())
        except (SyntaxError, ValueError, RecursionError):
            continue
        for node in ast.walk(module):
            holders = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
            if isinstance(node, holders) and (text := ast.get_docstring(node)):
                yield text


if __name__ == "__main__":
    texts = list(docstrings(Path(sys.argv[1])))
    start = process_time()
    read = [read_prose(text, "docstring", 1) for text in texts]
    seconds = process_time() - start
    summaries = sum(bool(prose and prose.summary) for prose in read)
    print(f"{len(texts)} docstrings in {seconds:.2f} s, {summaries} with a summary")
