"""Compare the C and C++ scanner with Universal Ctags on a tree, and time scanning and linking.

python benchmarks/cfamily_accuracy.py TREE [--skip ATen/ops] [--misses 20]
"""

from __future__ import annotations

import argparse
import gc
import json
import random
import re
import subprocess
import time
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from sphinx_autokw.languages.cfamily.linking.linker import CFamilyLinker
from sphinx_autokw.languages.cfamily.scanning.scanner import scan
from sphinx_autokw.languages.table import language_of, workspace_of
from sphinx_autokw.model.facts import Facts, Source
from sphinx_autokw.model.links import Links

GROUPS = {"class": "classes", "struct": "classes", "function": "functions", "prototype": "prototypes"}


def scan_tree(root: Path) -> dict[str, Facts]:
    sources = {
        path.relative_to(root).as_posix(): Source(path.name, language.id, path.read_text("utf-8", "replace"))
        for path in sorted(root.rglob("*"))
        if (language := language_of(path.name)) and language.id in ("c", "cpp", "cuda") and path.is_file()
    }
    start = time.process_time()
    files = {path: replace(scan(one), language=one.language, text=one.text) for path, one in sources.items()}
    seconds = time.process_time() - start
    megabytes = sum(len(one.text) for one in sources.values()) / 1e6
    print(f"scan: {len(files)} files, {megabytes:.1f} MB, {seconds:.1f} s, {megabytes / seconds:.2f} MB/s")
    return files


def link_tree(files: dict[str, Facts]) -> dict[str, Links]:
    start = time.process_time()
    linker = CFamilyLinker(workspace_of(files))
    links = {path: linker.link(path) for path in files}
    print(f"link: {time.process_time() - start:.1f} s")
    targets = [target for one in links.values() for target in one.references]
    print(f"references: {sum(map(bool, targets))} of {len(targets)} lead to a definition")
    dependencies = [dependency for one in links.values() for dependency in one.dependencies]
    print("includes:", dict(Counter(one.origin for one in dependencies)))
    endings = {"/".join(path.split("/")[start:]) for path in files for start in range(path.count("/") + 1)}
    in_tree = [one for one in dependencies if "/" in one.name and one.name in endings]
    resolved = sum(bool(one.path) for one in in_tree)
    print(f"includes with a folder that end a path of the tree: {resolved} of {len(in_tree)} resolve")
    return links


def compare(root: Path, files: dict[str, Facts], misses: int) -> None:
    """A tag is found if a symbol of its kind has its name on its line. Names in capitals count too."""
    command = (
        "ctags --language-force=C++ --kinds-C++=csfp --fields=+n --extras=-{anonymous} "
        "--output-format=json -L -"
    )
    output = subprocess.run(
        command.split(), input="\n".join(files), cwd=root, capture_output=True, text=True, check=True
    ).stdout
    ours = {
        (path, symbol.line, symbol.short_name.replace(" ", ""), symbol.kind == "class")
        for path, facts in files.items()
        for symbol in facts.symbols
        if symbol.kind in ("class", "function", "method")
    }
    tags = [tag for tag in map(json.loads, output.splitlines()) if tag.get("kind") in GROUPS]
    for group in dict.fromkeys(GROUPS.values()):
        wanted = [tag for tag in tags if GROUPS[tag["kind"]] == group]
        missed = [
            tag
            for tag in wanted
            if (tag["path"], tag["line"], tag["name"].replace(" ", ""), group == "classes") not in ours
        ]
        macros = sum(bool(re.fullmatch(r"[A-Z\d_]+|__\w+__", tag["name"])) for tag in missed)
        found = len(wanted) - len(missed)
        print(
            f"{group}: {found} of {len(wanted)} ({found / max(len(wanted), 1):.2%}); "
            f"{macros} of the rest are spelled like macros"
        )
        for tag in random.Random(0).sample(missed, min(misses, len(missed))):
            line = files[tag["path"]].text.split("\n")[tag["line"] - 1].strip()
            print(f"  {tag['path']}:{tag['line']} {tag['name']} | {line[:90]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--skip", help="leave paths that contain this out of the comparison with Ctags")
    parser.add_argument("--misses", type=int, default=0, help="show this many tags of each kind that we lack")
    options = parser.parse_args()
    gc.disable()
    files = scan_tree(options.tree)
    link_tree(files)
    compared = {path: facts for path, facts in files.items() if not (options.skip and options.skip in path)}
    compare(options.tree, compared, options.misses)


if __name__ == "__main__":
    main()
