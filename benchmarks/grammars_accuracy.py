"""Definitions in JavaScript, TypeScript, Rust, Go, Java and build files, against Universal Ctags.

Usage: python benchmarks/grammars_accuracy.py TREE
"""

import json
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from sphinx_autokw.languages.table import language_of
from sphinx_autokw.scan.file import scan_file

#: By language: the kinds of tag to compare.
KINDS = {
    "javascript": "class function method",
    "typescript": "class interface enum function method alias",
    "rust": "function method struct enum interface macro typedef",
    "go": "func struct interface const var type methodSpec talias",
    "java": "class interface enum method field enumConstant",
    "cmake": "function macro target option",
    "makefile": "target",
    "shell": "function",
}


def tags(paths, kinds):
    """What Ctags finds, without locals and names that are anonymous or computed."""
    command = ["ctags", "--output-format=json", "--fields=+n", "-f", "-", "-L", "-"]
    output = subprocess.run(command, input="\n".join(paths), capture_output=True, text=True, check=True)
    return [
        tag
        for tag in map(json.loads, output.stdout.splitlines())
        if tag.get("kind") in kinds.split()
        and tag.get("scopeKind") not in ("function", "method", "func")
        and tag["name"] != "_"
        and not tag["name"].startswith(("Anonymous", ".", "%", "$"))
    ]


def main(root):
    paths = defaultdict(list)
    for path in sorted(root.rglob("*")):
        if (language := language_of(path.name)) and language.id in KINDS and path.is_file():
            paths[language.id].append(path)
    for language, found in sorted(paths.items()):
        start = time.process_time()
        files = {str(path): scan_file(path.name, path.read_bytes()) for path in found}
        speed = sum(facts.line_count for facts in files.values()) / (time.process_time() - start)
        names = {
            path: {symbol.short_name for symbol in facts.symbols}
            for path, facts in files.items()
            if not facts.machine_made
        }
        expected = tags(names, KINDS[language])
        missed = [tag for tag in expected if tag["name"] not in names[tag["path"]]]
        print(f"{language}: {len(expected) - len(missed)} of {len(expected)} listed, {speed:,.0f} lines/s")
        for tag in missed[:: len(missed) // 5 + 1]:
            print(f"    missed {tag['path']}:{tag['line']} {tag['name']}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
