"""After any changes, a pipeline with its cache gives what one without gives. It goes round Sphinx."""

import shutil

import pytest
from helpers import commit, write
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from mixed import CHANGES, MIXED, apply
from msgspec import msgpack

from sphinx_autokw.languages.python.linker import PythonLinker
from sphinx_autokw.pipeline import Pipeline
from sphinx_autokw.render.json_edition import json_lines
from sphinx_autokw.settings import Settings

SEQUENCES_PER_PART = 100


def run(root, cache):
    """All that outputs are made from, as bytes."""
    pipeline = Pipeline(Settings(root), cache, jobs=0)
    catalog, reports = pipeline.catalog, pipeline.reports
    made = {name: msgpack.encode(report) for name, report in reports.pages.items()}
    made |= {"catalog": msgpack.encode(catalog), "json": "".join(json_lines(reports, "autokw")).encode()}
    pipeline.release()
    return made


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """A repository, and the cache that a build of it leaves."""
    folder = tmp_path_factory.mktemp("start")
    commit(folder / "tree", MIXED)
    shutil.rmtree(folder / "tree/.git/hooks", ignore_errors=True)
    run(folder / "tree", folder / "cache")
    return folder


@pytest.mark.parametrize("round_count", [1, 2])
@settings(max_examples=SEQUENCES_PER_PART, phases=[Phase.generate])
@given(st.data())
def test_any_changes_end_in_a_clean_result(start, tmp_path_factory, round_count, data):
    folder = shutil.copytree(start, tmp_path_factory.mktemp("changes") / "copy")
    for _ in range(round_count):
        for change in data.draw(st.lists(CHANGES, min_size=1, max_size=3)):
            apply(folder / "tree", *change)
        rebuilt = run(folder / "tree", folder / "cache")
    # A file's facts depend on that file alone, so scanning them again would only take time.
    (folder / "clean").mkdir()
    (folder / "cache/files").rename(folder / "clean/files")
    clean = run(folder / "tree", folder / "clean")
    assert [name for name in clean | rebuilt if clean.get(name) != rebuilt.get(name)] == []
    shutil.rmtree(folder)


@pytest.mark.parametrize(
    ("text", "relinked"),
    [
        ("\n" + MIXED["shop/prices.py"], ["shop/prices.py"]),
        (
            MIXED["shop/prices.py"].replace("def cents(self): ...", "def cents(self): print(1)"),
            ["shop/prices.py"],
        ),
        (
            MIXED["shop/prices.py"].replace("cents", "pence"),
            [path for path in sorted(MIXED) if ".py" in path],
        ),
    ],
)
def test_other_files_are_linked_again_only_if_an_interface_changed(
    start, tmp_path, monkeypatch, text, relinked
):
    folder = shutil.copytree(start, tmp_path / "copy")
    linked, link = [], PythonLinker.link
    monkeypatch.setattr(PythonLinker, "link", lambda self, path: linked.append(path) or link(self, path))
    write(folder / "tree", {"shop/prices.py": text.encode()})
    run(folder / "tree", folder / "cache")
    assert linked == relinked
