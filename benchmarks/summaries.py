"""How many summaries of library files are only a list of names, and how large the Markdown edition is.

summaries.py ROOT...
"""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

CODE = {"python", "c", "cpp", "javascript", "jsx", "typescript", "tsx", "vue", "svelte", "rust", "go", "java"}
#: One sentence that names definitions or imports. A base class is one more name.
NAMES = re.compile(r"(?:Defines|Declares|Its definitions include|Imports|Includes) (?:(?!\. ).)*")
NAMES_AND_USERS = re.compile(NAMES.pattern + r"\. It is used by (?:(?!\. ).)*")
SORTS = {"names": NAMES, "names and users": NAMES_AND_USERS, "re-exports": re.compile("Re-exports .*")}


def measure(root: Path, out: Path) -> None:
    for builder in ("autokw-json", "autokw-markdown"):
        subprocess.run(["sphinx-autokw", "-q", root, "-b", builder, "-o", out], check=True)
    records = [json.loads(line) for line in (out / "files.jsonl").read_text("utf-8").splitlines()]
    library = [each for each in records if each["kind"] == "library" and each["language"] in CODE]
    summaries = [each["summary"] for each in library if not each["summary"].startswith("Empty")]
    sorts = Counter(sort for text in summaries for sort, pattern in SORTS.items() if pattern.fullmatch(text))
    sorts["none"] = summaries.count("")
    # Generated files are left out, since a page shows only the start of some.
    pairs = [
        (root / each["path"], out / f"{each['path']}_docs.md")
        for each in records
        if each["kind"] != "generated"
    ]
    sizes = [(source.stat().st_size, page.stat().st_size) for source, page in pairs if page.exists()]
    ratio = sum(page for _, page in sizes) / sum(source for source, _ in sizes)
    llms = (out / "llms.txt").stat().st_size
    print(f"{root.name}: {len(summaries)} library files, {dict(sorts)}")
    print(f"   Markdown pages: {ratio:.2f} times their source. llms.txt: {llms:,} bytes")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        with TemporaryDirectory() as folder:
            measure(Path(argument).resolve(), Path(folder))
