"""The search's shards: their size, what they hold, and how an edit changes them."""

import json
import random

from helpers import index_tree
from hypothesis import given, settings
from hypothesis import strategies as st

from sphinx_autokw.index.search import tables
from sphinx_autokw.index.search.data import SearchData
from sphinx_autokw.index.search.details import SearchFile
from sphinx_autokw.index.search.finder import Finder
from sphinx_autokw.index.search.tables import Tables
from sphinx_autokw.model.facts import Facts, Symbol
from sphinx_autokw.model.kinds import SymbolKind
from sphinx_autokw.model.record import digest
from sphinx_autokw.queries.find import finder_of
from sphinx_autokw.scan.file import scan_file

WORDS = ["cart", "price", "total", "größe", "order", "tax", "item", "税率"]


def scanned(path, text):
    return SearchFile(path, "library", 24, digest(text), scan_file(path.rpartition("/")[2], text.encode()))


def with_methods(path, names):
    symbols = tuple(Symbol(f"{owner}.{name}", SymbolKind.METHOD, 1, 1, owner, name) for owner, name in names)
    return SearchFile(path, "library", 24, digest(names), Facts(symbols=symbols))


def data_of(files, kept=None, with_source=True):
    return SearchData(files, kept or Tables(), "def-{}".format, with_source)


def function(chance):
    first, second, third = chance.sample(WORDS, 3)
    return f"def {first}_{second}():\n    raise KeyError('no {second} for {third}')\n"


def test_an_empty_tree_finds_nothing():
    assert list(Finder(data_of([])).find("where is the cart")) == []


def test_a_name_in_very_many_places_is_cut_up_and_loses_none():
    data = data_of([with_methods("a.py", [(f"Job{number}", "run") for number in range(8000)])])
    shards = [data[name] for name in data if name.startswith("names")]
    assert max(map(len, shards)) < 50_000
    assert sum(len(postings) for shard in shards for _, postings in json.loads(shard)) == 8000


def test_patched_tables_equal_new_ones_and_a_stamp_changes_with_its_shard(monkeypatch):
    monkeypatch.setattr(tables, "_BATCH_BYTES", 300)
    monkeypatch.setattr(tables, "_SHARD_BYTES", 80)
    chance, kept, files, seen = random.Random(0), Tables(), {}, {}
    for _ in range(40):
        for path in chance.sample([f"shop/{word}.py" for word in WORDS], chance.choice([1, 1, 4])):
            files[path] = scanned(path, "".join(function(chance) for _ in range(chance.randrange(4))))
            if chance.random() < 0.3:
                del files[path]
        patched, new = data_of(files.values(), kept), data_of(reversed(files.values()))
        assert dict(patched) == dict(new)
        assert patched.stamps == new.stamps
        for name, stamp in patched.stamps.items():
            assert seen.setdefault((name, stamp), patched[name]) == patched[name]


def test_a_moved_line_changes_only_the_files_own_details():
    others = [with_methods(f"m{number}.py", [("Box", f"get_{number}")]) for number in range(50)]
    text = function(random.Random(0))
    before, after = (data_of([*others, scanned("a.py", top + text)]) for top in ("", "\n"))
    changed = [name for name in after if after.stamps[name] != before.stamps[name]]
    assert changed == ["files-0"]


def test_without_the_source_section_no_line_is_in_the_data():
    file = scanned(
        "a.py", "def pay():\n    # wire the money\n    raise KeyError('card was declined today')\n"
    )
    everything = b"".join(data_of([file], with_source=False).values())
    assert b"wire the" not in everything
    assert b"was declined" not in everything
    hit = next(Finder(data_of([file], with_source=False)).find("card was declined today"))
    assert (hit.line, hit.name, hit.text) == (3, "pay", "")


def test_the_command_follows_an_edit(tmp_path):
    for name in ("checkout", "refund"):
        finder = finder_of(index_tree(tmp_path, {"a.py": f"def {name}(): ...\n"}).index)
        assert [hit.name for word in ("checkout", "refund") for hit in finder.find(word)] == [name]


@settings(max_examples=40)
@given(st.text(), st.text(st.characters(exclude_categories=())))
def test_any_name_stays_ascii_data_and_any_query_has_an_answer(name, query):
    data = data_of([with_methods(f"a{name}", [("Box", f"x{name}")])])
    assert all(shard.isascii() for shard in data.values())
    assert all(hit.path == f"a{name}" for hit in Finder(data).find(query))
