"""After any changes, a pipeline with its cache gives what one without gives. It goes round Sphinx."""

import os
import shutil
import signal
import sys

import pytest
from helpers import commit, write
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from mixed import CHANGES, MIXED, apply
from msgspec import msgpack

from sphinx_autokw.languages.python.linker import PythonLinker
from sphinx_autokw.pipeline import Pipeline
from sphinx_autokw.render.json_edition import json_lines
from sphinx_autokw.scan import forks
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


@pytest.fixture
def eager_forks(monkeypatch):
    monkeypatch.setattr(forks, "MIN_FILES", 1)
    monkeypatch.setattr(forks, "_BATCH", 2)
    # The test runner has a thread of its own.
    monkeypatch.setattr(forks, "_may_fork", lambda: True)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")
@pytest.mark.filterwarnings("ignore:.*multi-threaded")
class TestForks:
    def test_they_give_what_one_process_gives(self, tmp_path, eager_forks):
        write(tmp_path / "tree", MIXED)
        alone, shared = (
            Pipeline(Settings(tmp_path / "tree"), tmp_path / f"cache{jobs}", jobs=jobs) for jobs in (0, 2)
        )
        assert msgpack.encode(shared.reports.pages) == msgpack.encode(alone.reports.pages)

    def test_they_share_the_work_and_keep_its_order(self, eager_forks):
        paths = list("abcdefg")
        results = list(forks.map_in_forks(lambda path: (path, os.getpid()), paths, tuple[str, int], 2))
        assert [path for path, _ in results] == paths
        assert len({process for _, process in results} - {os.getpid()}) == 2

    def test_one_that_is_killed_costs_only_time(self, eager_forks):
        parent = os.getpid()

        def work(path):
            if path == "c" and os.getpid() != parent:
                os.kill(os.getpid(), signal.SIGKILL)
            return path.upper()

        assert list(forks.map_in_forks(work, list("abcd"), str, 2)) == list("ABCD")
