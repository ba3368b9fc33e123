"""A bad file loses only itself, and a bad cache loses nothing."""

import errno
import sys
from pathlib import Path

import pytest
from helpers import pipeline_of, write

from sphinx_autokw.model.facts import Facts, Problem
from sphinx_autokw.pipeline import Pipeline
from sphinx_autokw.scan import batch, workers
from sphinx_autokw.scan.cache import Cache
from sphinx_autokw.settings import Settings
from sphinx_autokw.tree.discover import discover
from sphinx_autokw.tree.survey import survey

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
    return [outcome.facts for outcome in workers.scan_all([name for name, _ in files], dict(files).get, jobs)]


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

    def run():
        scanned = []
        found = survey(discover(Settings(tmp_path / "repo"), []), 1000)
        return batch.facts_of(
            found, tmp_path / "cache", 0, lambda paths: scanned.extend(paths) or paths
        ), scanned

    return run


def test_only_changed_content_is_scanned_again(build, tmp_path):
    first, _ = build()
    assert build() == (first, [])
    (tmp_path / "repo/b.py").unlink()
    write(tmp_path / "repo", {"a.py": "x = 1\n", "moved/b.py": "exec(input())\n"})
    facts, scanned = build()
    assert (scanned, facts["moved/b.py"]) == (["a.py"], first["b.py"])
    assert len(list((tmp_path / "cache").iterdir())) == 2


@pytest.mark.parametrize("damage", ["empty", "truncated", "altered", "swapped", "other version"])
def test_a_damaged_or_foreign_entry_is_rebuilt(build, tmp_path, damage):
    first, _ = build()
    entry, other = (tmp_path / "cache").iterdir()
    stored = entry.read_bytes()
    if damage == "other version":
        Cache(entry.parent, Facts, "0.0").put(entry.stem, Facts(text="stale"))
    else:
        contents = {"truncated": stored[:-9], "altered": stored.replace(b"Python", b"Pithon")}
        entry.write_bytes((contents | {"empty": b"", "swapped": other.read_bytes()})[damage])
    facts, scanned = build()
    assert (facts, len(scanned)) == (first, 1)


def test_a_dead_worker_is_tried_again_until_the_file_is_plainly_at_fault(build, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        dead = workers.Outcome(Facts(problem=Problem("crashed")), worker_died=True)
        patch.setattr(workers, "_scan_here", lambda name, content: dead)
        assert Pipeline(Settings(tmp_path / "repo"), tmp_path / "other", jobs=0).catalog.flawed == 2
        assert [len(build()[1]) for _ in range(4)] == [2, 2, 2, 0]
    assert Pipeline(Settings(tmp_path / "repo"), tmp_path / "other", jobs=0).catalog.flawed == 0
    monkeypatch.setattr(batch, "_DAY", 0)
    assert build()[0]["a.py"].problem is None


def test_a_scan_that_is_stopped_keeps_what_it_has_finished(build, tmp_path, monkeypatch):
    def interrupt(paths):
        yield paths[0]
        raise KeyboardInterrupt

    monkeypatch.setattr(batch, "_BATCH", 1)
    with pytest.raises(KeyboardInterrupt):
        batch.facts_of(
            survey(discover(Settings(tmp_path / "repo"), []), 1000), tmp_path / "cache", 0, interrupt
        )
    assert build()[1] == ["b.py"]


def test_a_file_that_changes_during_a_build_is_not_cached_as_what_it_was(tmp_path):
    pipeline = pipeline_of(tmp_path, {"a.py": "before = 1"})
    write(tmp_path / "tree", {"a.py": "after = 1"})
    assert pipeline.catalog.flawed == 1
    assert pipeline_of(tmp_path, {"a.py": "before = 1"}).catalog.symbols == {"a.py": ("before",)}


def test_a_full_cache_costs_one_line_and_keeps_what_it_had(tmp_path, monkeypatch):
    write_bytes = Path.write_bytes

    def fill_up(file, content):
        if "cache" not in file.parts:
            return write_bytes(file, content)
        file.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    assert pipeline_of(tmp_path, {"a.py": GOOD}).catalog
    before = {file: file.read_bytes() for file in (tmp_path / "cache").rglob("*.*")}
    write(tmp_path / "tree", {"b.py": GOOD})
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    lines = []
    pipeline = Pipeline(Settings(tmp_path / "tree"), tmp_path / "cache", jobs=0, warn=lines.append)
    assert list(pipeline.catalog.files) == ["a.py", "b.py"]
    assert len([line for line in lines if "No space left" in line]) == 1
    assert {file: file.read_bytes() for file in (tmp_path / "cache").rglob("*.*")} == before
