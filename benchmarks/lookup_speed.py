"""What each query of a built site's look-up loads and takes in headless Chromium.

    python benchmarks/lookup_speed.py SITE QUERY...

Each query starts from a fresh page on `file://`, and the median of five is shown. Its work is the time
from the arrival of its names to the request for its summaries, plus that from their arrival to the
laid-out list. "In all" runs from the keystroke and includes the loading.
"""

import argparse
import shutil
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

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


def measure(site: Path, queries: list[str]) -> None:
    address = (site / "autokw/lookup.html").as_uri()
    sizes = {file.name: file.stat().st_size for file in (site / "_static/autokw/lookup").iterdir()}
    print(f"{len(sizes)} shards, {sum(sizes.values()) / 1e6:.1f} MB")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script(WATCH)
        loaded: set[str] = set()
        page.on("request", lambda request: loaded.add(request.url.rpartition("/")[2].partition("?")[0]))
        for query in queries:
            loaded.clear()
            runs = []
            for _ in range(5):
                page.goto(address)
                runs.append(page.evaluate(ASK, query))
            in_all, work = map(median, zip(*runs, strict=True))
            size = sum(sizes.get(name, 0) for name in loaded)
            status = page.get_by_role("status").text_content()
            print(f"{query!r}: {size / 1000:.0f} kB, {work:.0f} ms work, {in_all:.0f} ms in all, {status}")
            for hit in page.locator("a[role=option]").all()[:3]:
                print("   ", " | ".join(hit.locator("> span").all_text_contents()[:3]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path)
    parser.add_argument("queries", nargs="+")
    options = parser.parse_args()
    measure(options.site.resolve(), options.queries)


if __name__ == "__main__":
    main()
