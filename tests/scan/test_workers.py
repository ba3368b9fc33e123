"""A bad file loses only itself, and a bad cache loses nothing."""

import sqlite3
import sys
from contextlib import closing

import pytest
from helpers import open_tree, write

from sphinx_autokw.model.facts import Facts, Problem
from sphinx_autokw.project import Project
from sphinx_autokw.scan import scanned_tree, workers
from sphinx_autokw.settings import Settings
from sphinx_autokw.tree.survey import Survey

OWN_WORKERS = True
GOOD = b"def found():\n    return 1\n"
#: A real worker, whose scanner misbehaves on files of certain names.
FAULTY_WORKER = """
import os, time
from sphinx_autokw.scan import worker
scan_file = worker.scan_file
def endless(): endless()
def spin():
    while True: pass
faults = {"kill": lambda: os._exit(9), "hang": spin, "deep": endless, "bug": lambda: 1 / 0}
faults["wait"] = lambda: time.sleep(0.7)
def faulty(name, content, problem):
    if name in faults and not problem:
        faults[name]()
    return scan_file(name, content, problem)
worker.scan_file = faulty
worker.main()
"""


def scan(files, jobs):
    with closing(workers.WorkerPool(jobs)) as pool:
        return [outcome.facts for outcome in pool.scan_all([name for name, _ in files], dict(files).get)]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("kill", "crashed"),
        ("hang", "limit of 0.5 seconds"),
        ("deep", "too deeply"),
        ("bug", "ZeroDivisionError"),
    ],
)
def test_a_fault_loses_only_its_file(monkeypatch, name, reason):
    monkeypatch.setattr(workers, "_COMMAND", (sys.executable, "-c", FAULTY_WORKER))
    monkeypatch.setattr(workers, "SECONDS_PER_FILE", 0.5 if name == "hang" else 30)
    lost, after = scan([(name, b"still listed"), ("after", b"next")], 1)
    assert reason in lost.problem.message
    assert (lost.text, after.text, after.problem) == ("still listed", "next", None)


def test_waiting_for_the_processor_does_not_count(monkeypatch):
    monkeypatch.setattr(workers, "_COMMAND", (sys.executable, "-c", FAULTY_WORKER))
    monkeypatch.setattr(workers, "SECONDS_PER_FILE", 0.5)
    assert scan([("wait", b"text")], 1)[0].problem is None


def test_long_chains_are_analysed_and_endless_nesting_is_explained():
    chain = b"x = " + b" + ".join([b"1"] * 900) + b"\n" + GOOD
    nest = b"x = " + b"[" * 200_000 + b"]" * 200_000
    nested, chained = scan([("nest.py", nest), ("chain.py", chain)], 1)
    assert nested.problem and nested.text == nest.decode()
    assert [(symbol.name, symbol.line) for symbol in chained.symbols] == [("x", 1), ("found", 2)]


def test_results_keep_their_order_with_several_workers():
    texts = ["word " * (20_000 if number == 0 else number) for number in range(9)]
    assert [facts.text for facts in scan([(f"a{len(text)}", text.encode()) for text in texts], 2)] == texts


def test_a_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    write(tmp_path, {"msgspec.py": "raise SystemExit"})
    monkeypatch.chdir(tmp_path)
    assert [facts.text for facts in scan([("a", b"text")], 1)] == ["text"]


def test_a_worker_that_cannot_start_says_why(monkeypatch):
    monkeypatch.setattr(workers, "_COMMAND", (sys.executable, "-c", "import absent_parser"))
    with pytest.raises(RuntimeError, match="absent_parser"):
        list(scan([("a", b"")], 1))


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Gives the facts of a small tree, and the paths that had to be scanned for them."""
    write(tmp_path / "repo", {"a.py": GOOD, "b.py": "exec(input())\n"})

    def run(progress=iter):
        scanned = []
        project = Project(
            Settings(tmp_path / "repo"),
            tmp_path / "cache",
            jobs=0,
            progress=lambda paths: scanned.extend(paths) or progress(paths),
        )
        with closing(project):
            return dict(project.refresh().facts), scanned

    return run


def in_store(folder, statement):
    with closing(sqlite3.connect(folder / "cache/store.sqlite")) as store, store:
        return store.execute(statement).fetchall()


def test_only_changed_content_is_scanned_again(build, tmp_path):
    first, _ = build()
    assert build() == (first, [])
    (tmp_path / "repo/b.py").unlink()
    write(tmp_path / "repo", {"a.py": "x = 1\n", "moved/b.py": "exec(input())\n"})
    facts, scanned = build()
    assert (scanned, facts["moved/b.py"]) == (["a.py"], first["b.py"])
    assert in_store(tmp_path, "SELECT count(*) FROM facts") == [(2,)]


@pytest.mark.parametrize(
    "damage",
    [
        "data = x''",
        "data = substr(data, 1, 50)",
        "data = 'text'",
        "(data, crc) = (SELECT data, crc FROM facts AS other WHERE other.id != facts.id)",
    ],
)
def test_damaged_facts_are_scanned_again(build, tmp_path, damage):
    first, _ = build()
    in_store(tmp_path, f"UPDATE facts SET {damage}")
    assert build()[0] == first


def test_the_facts_of_another_version_are_not_used(build, monkeypatch):
    first, _ = build()
    monkeypatch.setattr(scanned_tree, "scan_version", lambda: "another")
    assert build() == (first, ["a.py", "b.py"])


def test_a_dead_worker_is_tried_again_until_the_file_is_plainly_at_fault(build, monkeypatch):
    with monkeypatch.context() as patch:
        dead = workers.Outcome(Facts(problem=Problem("crashed")), worker_died=True)
        patch.setattr(workers, "_scan_here", lambda name, content: dead)
        assert [len(build()[1]) for _ in range(4)] == [2, 2, 2, 0]
    assert build()[0]["a.py"].problem == Problem("crashed")
    monkeypatch.setattr(scanned_tree, "_DAY", 0)
    assert build()[0]["a.py"].problem is None


def test_an_open_project_tries_a_failed_file_again_and_keeps_nothing_of_the_failure(tmp_path, monkeypatch):
    project = open_tree(tmp_path, {"a.py": GOOD})
    with monkeypatch.context() as patch:
        dead = workers.Outcome(Facts(problem=Problem("crashed")), worker_died=True)
        patch.setattr(workers, "_scan_here", lambda name, content: dead)
        assert project.show("a.py").error == "crashed"
    assert [symbol.name for symbol in project.show("a.py").symbols] == ["found"]


def test_a_scan_that_is_stopped_keeps_what_it_has_finished(build, monkeypatch):
    def interrupt(paths):
        yield paths[0]
        raise KeyboardInterrupt

    monkeypatch.setattr(scanned_tree, "_BATCH", 1)
    with pytest.raises(KeyboardInterrupt):
        build(interrupt)
    assert build()[1] == ["b.py"]


def test_a_file_that_changes_during_a_scan_is_not_stored_as_what_it_was(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Survey, "content", lambda self, path: None)
        assert "changed while" in open_tree(tmp_path, {"a.py": "before = 1"}).show("a.py").error
    assert open_tree(tmp_path, {}).show("before").line == 1
