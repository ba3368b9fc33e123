"""Statements drawn at random from built sites, each with the source that it links to.

    audit.py SEED SITE...

A SITE is the HTML output of `sphinx-autokw`. A reader judges each statement against the tree.
"""

import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from sphinx_autokw.render.inventories import SCOPES

#: How many of a site's 25 statements are of each kind. By chance alone, most would be keywords.
QUOTAS = {
    "front page": 2,
    "folder": 3,
    "inventory": 2,
    "metadata": 1,
    "overview": 3,
    "flows": 1,
    "entry": 2,
    "users": 2,
    "calls": 1,
    "architecture": 1,
    "dependencies": 1,
    "testing": 2,
    "history": 1,
    "related": 1,
    "notes": 1,
    "keywords": 1,
}
ENTRY_ROWS = {
    **dict.fromkeys(("Calls", "Set by calling", "Reaches by a request or a command", "Refers to"), "calls"),
    **dict.fromkeys(("Run first", "Run in passing by"), "testing"),
    "To do": "notes",
}
SECTIONS = {"analysis": "entry", "patterns": "notes", "performance": "notes", "security": "notes"}
BLOCKS = "p, li, tr, pre, .autokw-entry > .autokw-label"
#: Captions and links that are the same on every site, and so no claim about this one.
NOTICES = re.compile(
    r"Users are a lower bound|The uses of .* are not followed|The tests to run first|Look up any"
    r"|They are known by their usual forms"
    r"|In the order of the code|Each leads to its main steps|Each arrow leads to|(?:All k|K)eywords, A to Z"
    "|" + "|".join(re.escape(scope[:40]) for scope in SCOPES.values())
)
LINKS_SHOWN, WIDTH = 5, 150


@cache
def html_of(page: Path) -> str:
    return page.read_text("utf-8")


def words(tag: Tag) -> str:
    separator = " " if tag.name in ("tr", "li") else ""
    return " ".join(tag.get_text(separator).split())


def row_label(block: Tag) -> str:
    for cell in block.parents:
        if cell.parent and "autokw-facts" in cell.parent.get("class", ()):
            return words(cell.find_previous_sibling(class_="autokw-label") or cell)
    return ""


def section_of(block: Tag) -> str:
    section = block.find_parent(id=lambda name: name and not name.startswith(("use-", "flow-")))
    return section["id"] if section else ""


def kind_of(block: Tag) -> str:
    """For a statement on a file's page."""
    section = section_of(block)
    if section == "analysis" and row_label(block):
        return ENTRY_ROWS.get(row_label(block), "users")
    return SECTIONS.get(section, section)


def is_statement(block: Tag) -> bool:
    if block.select_one("li, th") or block.find_parent(class_="autokw-details"):
        return False
    if block.name == "p" and (block.find_parent(("li", "tr")) or "rubric" in block.get("class", ())):
        return False
    return bool(words(block)) and not NOTICES.match(words(block))


@cache
def statements(page: Path) -> list[Tag]:
    """Those from the page's title down to its listing."""
    html = html_of(page)
    html = html[html.index("<h1") :].partition('<section id="source">')[0]
    bodies = BeautifulSoup(html, "html.parser").select("div.autokw")
    return [block for body in bodies for block in body.select(BLOCKS) if is_statement(block)]


def pages_by_kind(home: Path) -> dict[str, list[Path]]:
    pages = sorted(home.glob("files/**/*.html"))
    files = [page for page in pages if page.name != "index.html"]
    return dict.fromkeys(QUOTAS, files) | {
        "front page": [home / "index.html"],
        "folder": [page for page in pages if page.name == "index.html"],
        "inventory": sorted(home.glob("inventories/*.html")),
    }


def pick(kind: str, pages: list[Path], chance: random.Random) -> tuple[Path, Tag] | None:
    """A page that has this kind, one of its sections, and a statement there: a long list counts once."""
    for page in chance.sample(pages, len(pages)):
        sections = defaultdict(list)
        for block in statements(page):
            if kind in ("front page", "folder", "inventory") or kind_of(block) == kind:
                sections[section_of(block)].append(block)
        if sections:
            block = chance.choice(chance.choice(list(sections.values())))
            statements(page)[:] = [other for other in statements(page) if other is not block]
            return page, block
    return None


def draw(site: Path, chance: random.Random) -> Iterator[tuple[str, Path, Tag]]:
    pages = pages_by_kind(site / "autokw")
    for kind, quota in QUOTAS.items():
        for _ in range(quota):
            if found := pick(kind, pages[kind], chance) or pick("overview", pages["overview"], chance):
                yield kind, *found


def source_at(page: Path, address: str) -> str:
    """The line that a link leads to, or why there is none."""
    parts = urlsplit(address)
    target = (page.parent / unquote(parts.path or page.name)).resolve()
    if not target.is_file():
        return f"BROKEN: {address}"
    if not parts.fragment or parts.query:
        return ""
    html, anchor = html_of(target), re.sub(r"-L\d+$", "", unquote(parts.fragment))
    if f'id="{anchor}"' not in html:
        return f"BROKEN: {address}"
    at = html.find(f'id="{anchor.replace("use-", "def-", 1)}"')
    if at < 0 or not anchor.startswith(("L", "def-", "use-")):
        return ""
    start = html.rfind('<span id="L', 0, at + len('id="L'))
    line = BeautifulSoup(html[start : html.index("\n", at)], "html.parser").span
    return f"{target.stem}:{line['id'][1:]}: {words(line)[:WIDTH]}"


def show(number: int, kind: str, site: Path, page: Path, block: Tag) -> None:
    entry = block.find_parent(class_="autokw-entry")
    context = [entry.get("id", "")] if entry else []
    # A reader sees a row under its table's head, and a step under its flow's title and its caller.
    if (table := block.find_parent("table")) and table.find("th"):
        context.append(f"(columns: {' | '.join(map(words, table.select('th')))})")
    if flow := block.find_parent(id=re.compile("^flow")):
        callers = [
            words(each.select_one("a:not(.autokw-arrow)") or each) for each in block.find_parents("li")
        ]
        context.append(f"(in {words(flow.find(class_='rubric') or flow)[:60]}, below {' < '.join(callers)})")
    where = page.relative_to(site / "autokw").as_posix().removeprefix("files/").removesuffix(".html")
    print(f"{number}. [{kind}] {site.name} {where}", *context, row_label(block))
    print(f"   {words(block)[: 4 * WIDTH]}")
    addresses = dict.fromkeys(link["href"] for link in block.select("a[href]:not(.external)"))
    sources = dict.fromkeys(filter(None, (source_at(page, address) for address in addresses)))
    for source in sorted(sources, key=lambda source: not source.startswith("BROKEN"))[:LINKS_SHOWN]:
        print(f"     > {source}")


def main(seed: str, sites: list[Path]) -> None:
    number = 0
    for site in sites:
        for kind, page, block in draw(site, random.Random(f"{seed} {site.name}")):
            number += 1
            show(number, kind, site, page, block)


if __name__ == "__main__":
    main(sys.argv[1], [Path(site).resolve() for site in sys.argv[2:]])
