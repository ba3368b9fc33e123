"""Python's classes and functions against `ast`, their complexity against radon, and the scan's speed.

Usage: python benchmarks/python_definitions.py ROOT...
"""

import ast
import gc
import sys
import threading
import time
import warnings
from collections import Counter
from pathlib import Path

from radon.visitors import ComplexityVisitor

from sphinx_autokw.scan.file import scan_file

FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef


def definitions(node, prefix=""):
    """Each class and function under a node, with its qualified name."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.ClassDef, *FUNCTIONS)):
            yield prefix + child.name, child
            yield from definitions(child, f"{prefix}{child.name}.")
        elif not isinstance(child, ast.expr):
            yield from definitions(child, prefix)


def compare(path, counts):
    content = path.read_bytes()
    try:
        with warnings.catch_warnings(action="ignore"):
            expected = list(definitions(ast.parse(content)))
    except (SyntaxError, ValueError):
        return
    start = time.process_time()
    facts = scan_file(path.name, content)
    counts.update(seconds=time.process_time() - start, lines=facts.line_count, files=1)
    ours = {
        (s.name, s.line, s.end_line): s for s in facts.symbols if s.kind in ("class", "function", "method")
    }
    theirs = {(name, node.lineno, node.end_lineno): node for name, node in expected}
    counts.update(definitions=len(theirs), equal=ours.keys() == theirs.keys())
    if ours.keys() != theirs.keys():
        print(f"    {path}: {facts.problem or facts.machine_made or sorted(ours.keys() ^ theirs.keys())[:4]}")
    for key, node in theirs.items():
        if isinstance(node, FUNCTIONS):
            complexity = ComplexityVisitor.from_ast(node).functions[0].complexity
            counts.update(functions=1, same=key in ours and ours[key].complexity == complexity)


def main():
    for root in map(Path, sys.argv[1:]):
        counts = Counter()
        for path in sorted(root.rglob("*.py")):
            if "site-packages" not in path.relative_to(root).parts:
                compare(path, counts)
        print(
            f"{root.name}: {counts['equal']:,} of {counts['files']:,} files equal ast "
            f"({counts['definitions']:,} definitions), "
            f"{counts['same']:,} of {counts['functions']:,} functions equal radon, "
            f"{counts['lines'] / counts['seconds']:,.0f} lines/s"
        )


if __name__ == "__main__":
    # The same room as in a scan worker.
    sys.setrecursionlimit(50_000)
    threading.stack_size(255 * 1024 * 1024)
    gc.set_threshold(500_000, 10, 10)
    threading.Thread(target=main).start()
