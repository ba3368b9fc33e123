"""The look-up's shards, read as the browser reads them."""

from __future__ import annotations

import json
from typing import Any

from hypothesis import given
from hypothesis import strategies as st

from sphinx_autokw.render.lookup import LookupEntry, LookupFile, shards


def data(script: str) -> Any:
    return json.loads(script[script.index(",") + 1 : script.rindex(")")])


def module(number: int) -> LookupFile:
    names = [f"get_{number * 7919 % 1000}_item{n}" for n in range(60)]
    entries = tuple(LookupEntry(name, "method", f"Box.{name}", "Box", f"Fetch {name}.") for name in names)
    return LookupFile(f"pkg/m{number}.py", f"m{number}.html", "A module.", 0.5, entries)


TREE = [module(number) for number in range(300)]


def test_an_empty_tree_has_an_index() -> None:
    assert data(shards([])["index.js"])["files"] == []


def test_the_index_names_every_shard_and_none_is_large() -> None:
    scripts = shards(TREE)
    index = data(scripts["index.js"])
    named = {f"{name}.js" for _, name, _ in index["ranges"]} | {
        f"files-{n}.js" for n in range(index["buckets"])
    }
    assert named == scripts.keys() - {"index.js"}
    firsts = [first for first, _, _ in index["ranges"]]
    assert len(firsts) > 10
    assert firsts == sorted(firsts)
    assert max(map(len, scripts.values())) < 120_000


def test_a_name_in_very_many_places_is_cut_up_and_loses_none() -> None:
    entries = tuple(LookupEntry("run", "method", f"Job{n}.run", f"Job{n}") for n in range(20_000))
    scripts = shards([LookupFile("a.py", "a.html", "", 1, entries)])
    names = [script for name, script in scripts.items() if name.startswith("names")]
    assert max(map(len, names)) < 120_000
    assert sum(len(row) - 1 for script in names for row in data(script)) == len(entries)


def test_a_new_file_leaves_most_shards_alone() -> None:
    before = shards(TREE)
    after = shards([LookupFile("a.py", "a.html", "", 1, (LookupEntry("get_x", "method", "get_x"),)), *TREE])
    changed = [name for name, script in after.items() if before.get(name) != script]
    assert 2 <= len(changed) <= 5, changed


def test_the_order_of_files_does_not_matter() -> None:
    assert shards(TREE[:20]) == shards(TREE[19::-1])


@given(st.text(st.characters(exclude_categories=())), st.text())
def test_any_text_stays_ascii_data(term: str, other: str) -> None:
    entry = LookupEntry(f"x{term}", "key", other, other, other)
    scripts = shards([LookupFile(f"a{term}", "a.html", other, 1, (entry,))])
    assert all(script.isascii() and data(script) for script in scripts.values())
