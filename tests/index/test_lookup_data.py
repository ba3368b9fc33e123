"""The look-up's shards: what they hold, and how an edit changes them."""

import json
import random
from collections import defaultdict

from helpers import git, open_tree, write
from hypothesis import given, settings
from hypothesis import strategies as st

from sphinx_autokw.queries.find import find
from sphinx_autokw.reports import search_table
from sphinx_autokw.reports.search import SearchData
from sphinx_autokw.scan.file import scan_file
from sphinx_autokw.scan.searchable import searchable_of, unpack_lines, unpack_searchable
from sphinx_autokw.settings import SECTIONS
from sphinx_autokw.store.database import Records

WORDS = ["cart", "price", "total", "größe", "order", "tax", "item", "税率"]


def data_of(project, sections=SECTIONS):
    return SearchData(project.refresh(), defaultdict(str), sections)


def shards_of(data):
    return {name: data[name] for name in data.stamps}


def function(chance):
    first, second, third = chance.sample(WORDS, 3)
    return f"def {first}_{second}():\n    raise KeyError('no {second} for {third}')\n"


def test_an_empty_tree_finds_nothing(tmp_path):
    (tmp_path / "tree").mkdir()
    project = open_tree(tmp_path, {})
    assert project.find("where is the cart").hits == []
    assert json.loads(data_of(project)["index"])["paths"] == []


@settings(max_examples=30, deadline=None)
@given(st.sets(st.integers(1, 400), min_size=1))
def test_a_words_lines_are_read_back(lines):
    text = "".join("cart carts\n" if line in lines else "\n" for line in range(1, 401))
    searchable = unpack_searchable(searchable_of(scan_file("a.txt", text.encode())))
    assert unpack_lines(searchable.lines["cart"])[:200] == sorted(lines)[:200]


def test_patched_shards_equal_new_ones_and_a_stamp_changes_with_its_shard(tmp_path, monkeypatch):
    monkeypatch.setattr(search_table, "_SHARD_BYTES", 80)
    chance, files, seen = random.Random(0), {"a.py": ""}, {}
    kept = open_tree(tmp_path, files)
    for turn in range(10):
        for path in chance.sample([f"shop/{word}.py" for word in WORDS], chance.choice([1, 1, 4])):
            files[path] = "".join(function(chance) for _ in range(chance.randrange(4)))
            write(kept.settings.root, files)
            if chance.random() < 0.3:
                del files[path]
                (kept.settings.root / path).unlink()
        if turn == 6:  # As if another build had written it.
            Records(kept.database, dict[str, bytes], "True").put("wca", {})
        patched, new = data_of(kept), data_of(open_tree(tmp_path / str(turn), files))
        assert patched.stamps == new.stamps
        shards = shards_of(patched)
        assert shards == shards_of(new)
        for name, stamp in patched.stamps.items():
            assert shards[name].isascii()
            assert seen.setdefault((name, stamp), shards[name]) == shards[name]


def test_an_edit_makes_only_the_shards_of_its_words_again(tmp_path, monkeypatch):
    text = "".join(f"def {word}(): ...\n" for word in WORDS) + "\n" * 24
    project = open_tree(tmp_path, {"a.py": text, "b.py": text})
    before, cut, groups = data_of(project), search_table.TableShards._cut, []
    monkeypatch.setattr(
        search_table.TableShards, "_cut", lambda *given: groups.append(given[1]) or cut(*given)
    )
    write(project.settings.root, {"a.py": "\n\n" + text})
    after = data_of(project)
    assert [name for name in after.stamps if after.stamps[name] != before.stamps[name]] == ["files-0"]
    write(project.settings.root, {"a.py": text + "# zebra\n"})
    data_of(project)
    assert groups == ["wze"]


def test_without_the_source_section_no_line_is_in_the_data(tmp_path):
    text = "def pay():\n    # wire the money\n    raise KeyError('card was declined today')\n"
    project = open_tree(tmp_path, {"a.py": text}, sections=("overview",))
    everything = b"".join(shards_of(data_of(project, ())).values())
    assert b"wire the" not in everything
    assert b"was declined" not in everything
    hit = project.find("card was declined today").hits[0]
    assert (hit.line, hit.name, hit.text) == (3, "pay", "")


def test_no_word_that_only_a_commit_has_is_in_the_data(tmp_path):
    project = open_tree(tmp_path, {"a.py": "def pay(): ...\n"})
    without_history = shards_of(data_of(project))
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Pay for the zeppelin"]):
        git(project.settings.root, *arguments)
    shards = shards_of(data_of(project))
    assert shards != without_history
    assert b"zeppelin" not in b"".join(shards.values())
    assert shards_of(data_of(project, ("source",))) == without_history


def test_the_command_follows_an_edit(tmp_path):
    for name in ("checkout", "refund"):
        project = open_tree(tmp_path, {"a.py": f"def {name}(): ...\n"})
        assert [hit.name for word in ("checkout", "refund") for hit in project.find(word).hits] == [name]


def test_any_query_has_an_answer(tmp_path):
    index = open_tree(
        tmp_path, {"shop/a.py": function(random.Random(0)), "shop/b.min.js": "x", "c.py": b"\xff"}
    ).refresh()
    pieces = st.sampled_from(
        [*WORDS, *' \n.:/"(', "shop", "a.py", "c.py", ":1", 'File "a.py", line 0', "b.min.js"]
    )

    @settings(max_examples=150, deadline=None, derandomize=True)
    @given(
        st.lists(pieces | st.text(st.characters(exclude_categories=()), max_size=4), max_size=70).map("".join)
    )
    def ask(query):
        assert all(hit.path.startswith(("shop", "c.py")) for hit in find(index, query).hits)

    ask()
