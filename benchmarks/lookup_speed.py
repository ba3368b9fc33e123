"""What each query of a built site's look-up loads and takes in headless Chromium.

    python benchmarks/lookup_speed.py SITE QUERY...

Each query starts from a fresh page on `file://`. Its time runs from the key press to the laid-out hits,
with the loading of the search's scripts and data, and is the median of five. Its bytes are all of those.
"""

import argparse
import shutil
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Page, Request, sync_playwright

#: The page draws itself before anyone can type.
SETTLING_MS = 500
ASK = """async (text) => {
  const box = document.querySelector(".autokw-lookup"), input = box.querySelector("input");
  const start = performance.now();
  input.value = text;
  input.focus();
  input.dispatchEvent(new Event("input"));
  await new Promise((done) => new MutationObserver(() => box.ariaBusy === "false" && done())
    .observe(box, { attributes: true }));
  box.offsetHeight;
  return performance.now() - start;
}"""


def asked(page: Page, address: str, query: str, loaded: set[str] | None = None) -> float:
    """In milliseconds. It adds the files that the query loads to `loaded`."""

    def note(request: Request) -> None:
        loaded.add(url2pathname(urlsplit(request.url).path))

    page.goto(address)
    page.wait_for_timeout(SETTLING_MS)
    if loaded is None:
        return page.evaluate(ASK, query)
    page.on("request", note)
    try:
        return page.evaluate(ASK, query)
    finally:
        page.remove_listener("request", note)


def measure(site: Path, queries: list[str]) -> None:
    # The look-up's own page loads the index before any key is pressed. The front page loads nothing.
    address = (site / "autokw/index.html").as_uri()
    shards = list((site / "_static/autokw/lookup").iterdir())
    print(f"{len(shards)} shards, {sum(file.stat().st_size for file in shards) / 1e6:.1f} MB")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for query in queries:
            runs = [asked(page, address, query) for _ in range(5)]
            # Listening takes time from the browser, so it has a run of its own.
            loaded: set[str] = set()
            asked(page, address, query, loaded)
            size = sum(Path(file).stat().st_size for file in loaded)
            status = page.locator(".autokw-lookup [role=status]").text_content()
            print(f"{query!r}: {median(runs):.0f} ms, {size / 1000:.0f} kB in {len(loaded)} files, {status}")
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
