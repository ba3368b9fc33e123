"""What the look-up of a tree weighs, and what each query loads and takes in headless Chromium.

    python benchmarks/lookup_speed.py TREE QUERY...

Each query starts from a fresh page on `file://`. Its work is the time from the arrival of its names
to the request for its summaries, plus that from their arrival to the laid-out list. "In all" runs from
the keystroke and includes the loading.
"""

from __future__ import annotations

import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace
from playwright.sync_api import sync_playwright

import sphinx_autokw
from sphinx_autokw.index.concepts import concepts
from sphinx_autokw.markup import plain
from sphinx_autokw.model import Facts, Prose
from sphinx_autokw.render.lookup import LookupEntry, LookupFile, shards
from sphinx_autokw.scan.file import scan_file

PAGE = """<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="lookup.css">
<script defer src="lookup.js"></script><div class="autokw-lookup" data-root="" data-full="1"></div>"""

ASK = """async (text) => {
  const box = document.querySelector(".autokw-lookup"), input = box.querySelector("input");
  input.value = text;
  const start = performance.now();
  input.dispatchEvent(new Event("input"));
  await new Promise((done) => new MutationObserver(() => box.ariaBusy === "false" && done())
    .observe(box, { attributes: true }));
  box.offsetHeight;
  const end = performance.now();
  const matching = (times.asked ?? end) - Math.max(start, times.names ?? start, times.index);
  return [end - start, matching + end - (times.files ?? end)];
}"""
WATCH = """window.times = {};
document.addEventListener("load", (event) => {
  times[event.target.src?.split("/").at(-1).slice(0, 5)] = performance.now();
}, true);
new MutationObserver(() => document.querySelector("[src*='/files-']") && (times.asked ??= performance.now()))
  .observe(document, { childList: true, subtree: true })"""


def scan(tree: Path) -> Iterator[tuple[str, Facts]]:
    for file in sorted(tree.rglob("*")):
        if file.is_file() and ".git" not in file.parts and file.stat().st_size < 2_000_000:
            facts = scan_file(file.name, file.read_bytes())
            if facts.text:
                yield file.relative_to(tree).as_posix(), replace(facts, text="", tokens=b"", references=())


def summary(prose: Prose | None) -> str:
    return plain(prose.summary) if prose else ""


def lookup_files(files: dict[str, Facts]) -> Iterator[LookupFile]:
    for path, terms in concepts(files).items():
        facts = files[path]
        entries = [
            *(
                LookupEntry(s.short_name, s.kind, s.name, s.parent, summary(s.doc))
                for s in facts.symbols
                if not s.local
            ),
            *(LookupEntry(word.term, word.kind, f"L{word.lines[0]}") for word in facts.keywords),
            *(LookupEntry(term.form, "concept", f"L{term.lines[0]}" if term.lines else "") for term in terms),
        ]
        aside = {"tests", "docs", "examples"}.intersection(path.split("/"))
        weight = 0 if facts.machine_made else 0.3 if aside else 0.8
        yield LookupFile(
            path, f"autokw/{path}.html", summary(facts.doc), weight, tuple(dict.fromkeys(entries))
        )


def write_site(site: Path, files: list[LookupFile]) -> dict[str, str]:
    start = time.process_time()
    scripts = shards(files)
    print(f"{len(files)} files, {sum(len(file.entries) for file in files)} entries", end=": ")
    size = sum(map(len, scripts.values()))
    print(f"{len(scripts)} shards, {size / 1e6:.1f} MB, {time.process_time() - start:.1f} s")
    (folder := site / "_static/autokw/lookup").mkdir(parents=True, exist_ok=True)
    for name, script in scripts.items():
        (folder / name).write_text(script)
    for name in ("lookup.js", "lookup.css"):
        shutil.copy(Path(sphinx_autokw.__file__).with_name("static") / name, site)
    (site / "index.html").write_text(PAGE)
    return scripts


def measure(files: list[LookupFile], queries: list[str]) -> None:
    with tempfile.TemporaryDirectory() as site, sync_playwright() as playwright:
        scripts = write_site(Path(site), files)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script(WATCH)
        loaded: list[str] = []
        page.on("request", lambda request: loaded.append(request.url.rpartition("/")[2]))
        page.goto(Path(site, "index.html").as_uri())
        page.wait_for_timeout(2000)  # Chromium is still starting.
        for query in queries:
            loaded.clear()
            page.goto(Path(site, "index.html").as_uri())
            in_all, work = page.evaluate(ASK, query)
            size = sum(len(scripts.get(name, "")) for name in loaded)
            status = page.get_by_role("status").text_content()
            print(f"{query!r}: {size / 1000:.0f} kB, {work:.0f} ms work, {in_all:.0f} ms in all, {status}")
            for hit in page.get_by_role("option").and_(page.locator("a")).all()[:3]:
                print("   ", " | ".join(hit.locator("> span").all_text_contents()[:3]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tree", type=Path)
    parser.add_argument("queries", nargs="+")
    options = parser.parse_args()
    sys.setrecursionlimit(20_000)  # For long chains of terms.
    measure(list(lookup_files(dict(scan(options.tree)))), options.queries)


if __name__ == "__main__":
    main()
