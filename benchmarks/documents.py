"""Speed of the document scanners, and their rst headings against docutils: `documents.py TREE [SUFFIX]`.

Files that end in SUFFIX (`.rst` unless given) are read as rst.
"""

import sys
from pathlib import Path
from time import process_time

from docutils import nodes
from docutils.frontend import get_default_settings
from docutils.parsers.rst import Parser
from docutils.utils import new_document

from sphinx_autokw.languages.documents import markdown, rst
from sphinx_autokw.model.facts import Source


def docutils_headings(text: str) -> set[int]:
    settings = get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5
    settings.file_insertion_enabled = settings.raw_enabled = False
    document = new_document("", settings)
    Parser().parse(text, document)
    # docutils gives a title the line of its underline.
    return {(section[0].line or 0) - 1 for section in document.findall(nodes.section)}


def main(tree: Path, rst_suffix: str) -> None:
    for suffix, scanner in ((".md", markdown), (rst_suffix, rst)):
        texts = {path: path.read_text("utf-8", "replace") for path in sorted(tree.rglob(f"*{suffix}"))}
        start = process_time()
        facts = {path: scanner.scan(Source(path.name, "", text)) for path, text in texts.items()}
        lines = sum(found.line_count for found in facts.values())
        print(f"{suffix}: {len(texts)} files, {lines} lines, {process_time() - start:.2f} s")
    start, same, headings = process_time(), 0, 0
    for path, text in texts.items():
        ours, theirs = {symbol.line for symbol in facts[path].symbols}, docutils_headings(text)
        same += ours == theirs
        headings += len(theirs)
        if ours != theirs:
            print(f"{path}: lines {sorted(ours ^ theirs)} differ")
    print(f"docutils: {headings} headings, the same in {same} files, {process_time() - start:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else ".rst")
