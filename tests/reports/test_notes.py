"""Notes on single lines: patterns, performance, security and TODOs."""

from textwrap import dedent

import pytest

from sphinx_autokw.languages.python.lint import lint
from sphinx_autokw.scan.file import scan_file


def notes(text, name="a.py"):
    facts = scan_file(name, dedent(text).removeprefix("\n").encode())
    assert facts.problem is None
    return facts.notes


def found(text, name="a.py"):
    return " ".join(f"{note.rule}:{note.line}" for note in notes(text, name))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from dataclasses import dataclass as d\n@d(frozen=True)\nclass A: ...", "dataclass:3"),
        ("import attrs\n@attrs.define\nclass A: ...", "dataclass:3"),
        ("import typing as t\nclass A(t.NamedTuple): ...", "dataclass:2"),
        ("from enum import IntEnum\nclass A(IntEnum): ...", "enum:2"),
        ("from typing import Protocol\nclass A(Protocol[T]): ...", "protocol:2"),
        ("from asyncio import Protocol\nclass A(Protocol): ...", ""),
        ("import abc\nclass A(abc.ABC):\n @abc.abstractmethod\n def f(self): ...", "abstract-class:2"),
        ("from abc import ABCMeta\nclass A(metaclass=ABCMeta): ...", "abstract-class:2"),
        ("class A(type): ...", "metaclass:1"),
        ("class A:\n def __get__(self, a, b): ...", "descriptor:1"),
        ("class A:\n def __enter__(self): ...", "context-manager:1"),
        ("import contextlib\n@contextlib.contextmanager\ndef f():\n yield", "context-manager:3"),
        ("def f():\n def g():\n  yield from x\n return 1", "generator:2"),
        ("async def f(): ...", "async:1"),
        ("try:\n import yaml\nexcept ImportError:\n yaml = None", "optional-import:2"),
        ("try:\n import yaml\nexcept KeyError:\n pass", ""),
        ("import warnings\nwarnings.warn('It is old', DeprecationWarning)", "deprecation:2"),
        ("import warnings\nwarnings.warn('It is odd', UserWarning)", ""),
        ("from warnings import deprecated\n@deprecated('old')\ndef f(): ...", "deprecation:3"),
        ("def register(name, f):\n TABLE[name] = f", "registry:1"),
        ("def store(name, f):\n TABLE[name] = f", ""),
        (
            "def register(name):\n def add(f):\n  TABLE[name] = f\n  return f\n return add",
            "decorator:1 registry:1",
        ),
        ("def adder(n):\n def add(x):\n  return x + n\n return add", ""),
    ],
)
def test_patterns(text, expected):
    assert found(text) == expected
    assert all(note.section == "patterns" for note in notes(text))


def test_a_decorator_with_arguments_is_noted_at_its_own_name():
    text = """
        import functools
        def retry(times):
            def decorate(f):
                @functools.wraps(f)
                def wrapper(): ...
                return wrapper
            return decorate
        """
    assert found(text) == "decorator:2"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from functools import lru_cache\n@lru_cache\ndef f(): ...", "cache:2"),
        ("import functools\n@functools.lru_cache(maxsize=4)\ndef f(): ...", "cache:2"),
        ("from shop import cache\n@cache\ndef f(): ...", ""),
        ("from threading import Thread as T\nT(target=f)", "threads:2"),
        ("import threading\nx: threading.Thread  # threading.Thread()", ""),
        ("import threading\nlock = threading.RLock()", "lock:2"),
        ("import multiprocessing as mp\nmp.Pool(2)", "processes:2"),
        ("import subprocess\ndef f(subprocess):\n subprocess.run()", ""),
        ("import numba\n@numba.njit\ndef f(): ...", "jit:2"),
        ("import torch\ndef f(x):\n x.cuda()\n torch.cuda.synchronize()", "gpu:3 gpu:4"),
        ("def f(x):\n x.cuda()", ""),
        ("for a in b:\n for c in a:\n  while c:\n   for d in c:\n    for e in d: ...", "deep-loops:4"),
        ("for a in b:\n for c in a:\n  for d in c: ...\n  for d in c: ...", ""),
        ("for a in b:\n for c in a:\n  def f():\n   for d in c:\n    for e in d: ...", ""),
    ],
)
def test_performance(text, expected):
    assert found(text) == expected
    assert all(note.section == "performance" for note in notes(text))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("reinterpret_cast<int*>(&x);", "unchecked-cast:1"),
        ("reinterpret_cast<const Pair<int>&>(x);", "unchecked-cast:1"),
        ("reinterpret_cast<Block*>(handle); reinterpret_cast<char*>(&x);", ""),
        ("ModeGuard a; }\nvoid g() { ModeGuard b;\nDeviceGuard c;", "scope-guard:1 scope-guard:2"),
        ("std::unique_lock a(m); }\nvoid g() { std::unique_lock a(m);", "lock:1 lock:2"),
        ("strcpy(a, b);\nstrcat(a, b);", "unbounded-copy:1 unbounded-copy:2"),
        ("}\n__global__ void add() {", "kernel:2"),
    ],
)
def test_the_c_family(body, expected):
    assert found(f"void f() {{ {body} }}", "a.cu") == expected


def test_ruff_rules():
    cases = {
        "exec(code)": "security S102",
        "eval(code)  # noqa: S307": "security S307",
        "pickle.loads(data)": "security S301",
        "pickle.loads(pickle.dumps(data))": "",
        "tarfile.open(p).extractall(join(a, b))": "security S202",
        "tarfile.open(p).extractall(out, filter='fully_trusted')": "security S202",
        "tarfile.open(p).extractall(out, members=safe(p))": "",
        "tarfile.open(p).extractall(out, safe)": "",
        "tarfile.open(p).extractall(out, filter=check)": "",
        "hashlib.md5(password)": "security S324",
        "hashlib.md5(template_name)": "",
        "yaml.load(text)": "security S506",
        "yaml.load(text, Loader=yaml.UnsafeLoader)": "security S506",
        "yaml.load(text, Loader=OurLoader)": "",
        "subprocess.run(command, shell=True)": "security S602",
        "subprocess.run('git log', shell=True)": "",
        "subprocess.run(command)": "",
        "os.system(command)": "security S605",
        "os.system('clear')": "",
        "requests.get(url, timeout=1, verify=False)": "security S501",
        "requests.get(url)": "performance S113",
        "for x in list((1, 2)): print(x)": "performance PERF101",
        "async def f(): time.sleep(1)": "performance ASYNC251",
        "assert data": "",
        "password = 'hunter2'": "",
    }
    imports = "import hashlib, os, pickle, requests, subprocess, tarfile, time, yaml"
    linted = lint({"a": "\n".join([imports, *cases])})["a"]
    by_line = {note.line: f"{note.section} {note.rule}" for note in linted}
    assert {code: by_line.get(line, "") for line, code in enumerate(cases, 2)} == cases


def test_ruff_ignores_the_projects_settings_and_leaves_nothing_behind(index_of, tmp_path, monkeypatch):
    files = {
        "pyproject.toml": '[tool.ruff]\nexclude = ["*.py"]\nfix = true\nlint.ignore = ["S"]\n',
        "shop/ruff.toml": "no such setting = 1\n",
        "shop/a.py": "# ruff: noqa\nexec(code)\n",
    }
    root = tmp_path / "tree"
    root.mkdir()
    monkeypatch.chdir(root)
    monkeypatch.setenv("RUFF_CACHE_DIR", str(root / "cache"))
    monkeypatch.setenv("RUFF_OUTPUT_FILE", str(root / "report"))
    assert [(note.rule, note.line) for note in index_of(files).files["shop/a.py"].notes] == [("S102", 2)]
    left = {path.relative_to(root).as_posix() for path in root.rglob("*")}
    assert left == {"shop", *files}


def test_a_file_that_ruff_cannot_parse_costs_no_other_its_notes():
    assert list(lint({"broken": "def (:\n", "whole": "exec(code)\n"})) == ["whole"]


def test_no_note_repeats_a_value(index_of):
    index = index_of(
        {
            "a.py": """
                import hashlib, os
                password = "hunter2"
                hashlib.md5(b"hunter2" + password)
                os.system(f"login hunter2 {password}")
                """,
            "a.c": 'void f() { system("login hunter2"); }\n',
        }
    )
    messages = [note.message for report in index.files.values() for note in report.notes]
    assert len(messages) == 3
    assert "hunter2" not in " ".join(messages)


def test_tests_keep_only_their_todos_and_generated_files_nothing(index_of):
    text = "import threading\nclass A(type): ...\nthreading.Lock()\nexec(code)  # TODO: stop\n"
    index = index_of({"a.py": text, "test_a.py": text, "made.py": f"# @generated\n\n{text}"})
    assert {path: {note.section for note in report.notes} for path, report in index.files.items()} == {
        "a.py": {"patterns", "performance", "security", "analysis"},
        "made.py": set(),
        "test_a.py": {"analysis"},
    }


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.py", "x = 1  # TODO(ann): round up", ["TODO(ann): round up"]),
        ("a.py", "# TODO: round\n# the total up\n#\n# Another thought.", ["TODO: round the total up"]),
        ("a.py", "# TODO: one\n# FIXME two", ["TODO: one", "FIXME two"]),
        ("a.py", "x = 1  # TODO: round up\ny = 2  # in cents", ["TODO: round up"]),
        ("a.py", "x = 1  # TODO: round up\n# Now the tax.\ny = 2", ["TODO: round up"]),
        ("a.py", "x = 1  # TODO: round\n       # up", ["TODO: round up"]),
        ("a.py", "# Slow. TODO: cache it", ["TODO: cache it"]),
        ("a.py", "# see the TODO above\nx = 'TODO: text'\nTODO = 1", []),
        ("a.c", "/* FIXME: leaks\n * on errors */", ["FIXME: leaks on errors"]),
        ("a.html", "<!-- TODO: translate -->", ["TODO: translate"]),
    ],
)
def test_todos(name, text, expected):
    assert [note.message for note in notes(text + "\n", name)] == expected


def test_a_long_todo_is_cut():
    (note,) = notes("# TODO: " + "word " * 200)
    assert len(note.message) <= 240
