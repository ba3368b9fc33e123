"""After any changes, a project with its store answers as one without. It goes round Sphinx."""

import shutil
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from helpers import commit, git, write
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from mixed import CHANGES, MIXED, apply
from msgspec import msgpack

from sphinx_autokw.project import Project
from sphinx_autokw.render.json_edition import json_lines
from sphinx_autokw.reports.cataloguing import catalog_of
from sphinx_autokw.reports.pages import Reports
from sphinx_autokw.settings import NoEntryError, Settings
from sphinx_autokw.store import checking, forks, groups, memory, snapshot, tables

SEQUENCES = 12
NAMES = ("Cart", "cents", "draw", "ring", "New", "weigh", "shop/cart.py", "web/app.ts")
SETTINGS = st.sampled_from([{}, {"output": "map"}, {"exclude": ("web",)}, {"max_file_size": 150}])


def open_project(folder, cache="cache", jobs=0, **chosen):
    return Project(Settings(folder / "tree", untracked=True, **chosen), folder / cache, jobs=jobs)


def pages_of(index):
    """All that outputs are made from, as bytes."""
    reports = Reports(index)
    made = {name: msgpack.encode(report) for name, report in reports.pages.items()}
    return made | {"catalog": msgpack.encode(catalog_of(index)), "json": list(json_lines(reports, "autokw"))}


def answers_of(project):
    made = {"outline": project.outline()}
    for name in NAMES:
        try:
            made[name] = project.show(name)
        except NoEntryError as error:
            made[name] = str(error)
    with project.asking():
        return made | pages_of(project.refresh())


def differences(one, other):
    return [name for name in one | other if one.get(name) != other.get(name)]


def clean_store(folder):
    """A file's facts depend on that file alone, so scanning them again would only take time."""
    shutil.rmtree(folder / "clean", ignore_errors=True)
    shutil.copytree(folder / "cache", folder / "clean")
    with closing(sqlite3.connect(folder / "clean/store.sqlite")) as store:
        store.executescript("DELETE FROM traces; DELETE FROM results; DELETE FROM records")
    return "clean"


@pytest.fixture(scope="module", autouse=True)
def small_groups():
    """So that even this tree's results are checked in groups."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checking, "SMALLEST_GROUP", 8)
        patch.setattr(groups, "SMALLEST_GROUP", 8)
        yield


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """A repository, and the store that a build of it leaves."""
    folder = tmp_path_factory.mktemp("start")
    commit(folder / "tree", MIXED)
    shutil.rmtree(folder / "tree/.git/hooks", ignore_errors=True)
    with closing(open_project(folder)) as project:
        answers_of(project)
    return folder


@pytest.mark.parametrize("stays_open", [False, True])
@settings(max_examples=SEQUENCES, phases=[Phase.generate])
@given(st.data())
def test_any_changes_and_settings_end_in_a_clean_result(start, tmp_path_factory, stays_open, data):
    folder = shutil.copytree(start, tmp_path_factory.mktemp("changes") / "copy")
    project = open_project(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tables, "MOST_CHANGED", data.draw(st.sampled_from([2, 100])))
        for _ in range(data.draw(st.integers(1, 2))):
            for change in data.draw(st.lists(CHANGES, min_size=1, max_size=4)):
                apply(folder / "tree", *change)
            chosen = {} if stays_open else data.draw(SETTINGS)
            project = project if stays_open else open_project(folder, **chosen)
            rebuilt = answers_of(project)
            project.close()
    with closing(open_project(folder, clean_store(folder), **chosen)) as clean:
        assert differences(rebuilt, answers_of(clean)) == []
    shutil.rmtree(folder)


@settings(max_examples=5, phases=[Phase.generate])
@given(st.lists(CHANGES, min_size=3, max_size=6))
def test_a_revision_has_the_pages_that_it_had_when_it_was_checked_out(start, tmp_path_factory, changes):
    folder = shutil.copytree(start, tmp_path_factory.mktemp("revisions") / "copy")
    project, first = open_project(folder), git(folder / "tree", "rev-parse", "HEAD").strip()
    before = pages_of(project.refresh())
    for change in changes:
        apply(folder / "tree", *change)
    after = answers_of(project)
    assert differences(pages_of(project.at(first)), before) == []
    project.close()
    assert differences(answers_of(open_project(folder)), after) == []


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks.")
@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_forks_and_passes_give_what_one_process_gives(tmp_path, monkeypatch):
    write(tmp_path / "tree", MIXED)
    alone = pages_of(open_project(tmp_path).refresh())
    monkeypatch.setattr(forks, "WORTH_FORKING_SECONDS", 0)
    monkeypatch.setattr(snapshot, "SMALLEST_PASS", 2)
    # The test runner has a thread of its own.
    monkeypatch.setattr(forks, "may_fork", lambda: True)
    assert differences(pages_of(open_project(tmp_path, "other", jobs=2).refresh()), alone) == []


def test_a_project_that_is_short_of_memory_gives_the_same_answers(start, tmp_path, monkeypatch):
    folder = shutil.copytree(start, tmp_path / "copy")
    expected = answers_of(open_project(folder))
    monkeypatch.setattr(memory, "STEP_BYTES", 20_000)
    monkeypatch.setattr(memory, "MOST_BLOCKS", 0)
    monkeypatch.setattr(memory, "_GROWTH", 0)
    monkeypatch.setattr(memory, "gc", SimpleNamespace(collect=lambda: collections.append(None)))
    collections = []
    assert differences(answers_of(open_project(folder, clean_store(folder))), expected) == []
    assert collections, "No linker was let go."
