"""`autokw check`, and `autokw impact` as a review uses it: ranges, formats, the workflow and the hook."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from helpers import SHOP, commit, git, write
from markdown_it import MarkdownIt

from sphinx_autokw.cli import ask
from sphinx_autokw.project import Project

REPOSITORY = Path(__file__).parents[2]
FILES = SHOP | {"docs/guide.rst": "Prices\n======\n\nAsk :func:`shop.prices.price_of`.\n"}


def edit(root, path, old, new):
    (root / path).write_text((root / path).read_text().replace(old, new))


@pytest.fixture
def root(tmp_path):
    commit(tmp_path / "shop", FILES)
    return tmp_path / "shop"


@pytest.fixture
def autokw(root, tmp_path, capsys, monkeypatch):
    """Runs the command without workers, and gives its status and its output."""
    monkeypatch.setattr(ask, "Project", lambda settings, **_: Project(settings, tmp_path / "cache", jobs=0))
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    monkeypatch.chdir(root)

    def run(*arguments):
        status = ask.main(arguments)
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in arguments else out + err

    return run


def test_a_rename_fails_until_it_is_waived(root, autokw):
    assert autokw("check") == (0, "Nothing is known to break.\n")
    edit(root, "shop/prices.py", "price_of", "cost_of")
    status, rows = autokw("check", "--json")
    assert status == 1
    assert [(row["rule"], row["path"], row["line"], row["fails"]) for row in rows] == [
        ("broken-use", "shop/cart.py", 4, True),
        ("stale-doc", "docs/guide.rst", 4, True),
        ("api-break", "shop/prices.py", 4, False),
    ]
    waivers = '[[waivers]]\nrule = "broken-use"\nname = "price_of"\nreason = "Soon."\n'
    write(
        root, {"autokw.toml": waivers + '[[waivers]]\nrule = "stale-doc"\npath = "docs"\nreason = "Later."\n'}
    )
    status, text = autokw("check")
    assert (status, text.count("Waived: ")) == (0, 2)
    assert autokw("check", "--fail-on", "api-break")[0] == 1
    waiver = '[[waivers]]\nrule = "api-break"\nname = "shop.prices.price_of"\nreason = "Planned."\n'
    write(root, {"autokw.toml": waiver})
    text = autokw("check")[1]
    assert "Waived: Planned." in text and "autokw.toml" not in text
    write(root, {"autokw.toml": '[[waivers]]\nrule = "cycle"\n'})
    status, text = autokw("check")
    assert status == 2
    assert "needs a reason" in text


def test_a_range_needs_no_checkout_and_tells_a_signature_from_a_body(root, autokw):
    edit(root, "shop/prices.py", "price_of(item)", "price_of(item, tax)")
    edit(root, "shop/prices.py", "dumps(1)", "dumps(2)")
    commit(root, {"a/test_first.py": "def test_first(): ...\n"})
    git(root, "checkout", "-q", "--detach", "HEAD^")
    shutil.rmtree(root / "shop")
    _, answer = autokw("impact", "HEAD..main", "--json")
    changed = [(row["name"], row["change"]) for row in answer["changed"]]
    assert changed == [("price_of", "signature"), ("unused", "body"), ("", "added"), ("test_first", "added")]
    assert (answer["changed"][0]["old_signature"], answer["changed"][0]["new_signature"]) == (
        "(item)",
        "(item, tax)",
    )
    assert answer["docs"] == [
        {"path": "docs/guide.rst", "name": "Prices", "line": 4, "reason": "names price_of"}
    ]
    assert "Cart.total" in [row["name"] for row in answer["affected"]]
    status, text = autokw("check", "HEAD...main")
    assert status == 1
    assert (
        "shop/cart.py:18: error: The call of `price_of` (shop/prices.py:4) lacks `tax`. [broken-call]" in text
    )
    _, comment = autokw("impact", "HEAD..main", "--format", "markdown")
    assert (
        "- Changed `shop.prices.price_of(item, tax)`, was `(item)`. **Breaking:** `tax` is new and required"
        in comment
    )
    assert "**Changed, and no test is known to reach it**\n\n- `unused` in `shop/prices.py`\n\n" in comment


def test_several_targets(autokw):
    _, answer = autokw("impact", "shop/prices.py::price_of", "shop/cart.py", "tests", "--json")
    assert [row["path"] for row in answer["changed"]] == [
        "shop/prices.py",
        "shop/cart.py",
        "tests/test_cart.py",
    ]
    status, text = autokw("impact", "HEAD", "shop/cart.py")
    assert status == 2
    assert "'HEAD' is no file or folder" in text


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such file names.")
def test_scanned_text_stays_text_in_a_comment_and_in_annotations(root, autokw):
    name = "shop/@all <img src=x> `[a](b)` www.a.org #1,\n::error::%0A.py"
    commit(root, {name: "from .prices import price_of\ndef f(a='<b>`@x`</b>'):\n    price_of(1)\n"})
    edit(root, "shop/prices.py", "price_of", "cost_of")
    edit(root, name, "def f(a", "def f(b")
    for question in ("impact", "check"):
        blocks = MarkdownIt().parse(autokw(question, "--format", "markdown")[1])
        tokens = [token for block in blocks for token in block.children or ()]
        assert any("@all" in token.content for token in tokens)
        assert not [each for each in tokens if each.type in ("link_open", "image")]
        prose = "".join(
            each.content for each in (*tokens, *blocks) if each.type in ("text", "html_inline", "html_block")
        )
        assert not [mark for mark in ("@", "<img", "<b>", "www.", "#1") if mark in prose]
        lines = autokw(question, "--format", "github")[1].splitlines()
        assert lines
        assert all(line.startswith(("::error file=", "::warning file=", "::notice file=")) for line in lines)
        assert all(line.split("::")[1].count(",") == 2 for line in lines)


def test_a_comment_on_a_huge_change_fits(root, autokw):
    write(
        root,
        {
            "shop/big.py": "",
            "shop/prices.py": "".join(f"def {'é' * 300}{at}({'a' * 300}): ...\n" for at in range(150)),
        },
    )
    _, comment = autokw("impact", "--format", "markdown")
    assert len(comment.encode()) < 65_536
    assert " more\n" in comment


def test_the_hook_passes_over_untracked_files(root, autokw):
    (hook,) = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())
    edit(root, "shop/prices.py", "unused", "spare")
    write(root, {"scratch.py": "from shop.prices import unused\n"})
    assert autokw(*shlex.split(hook["entry"])[1:])[0] == 0
    git(root, "add", "scratch.py")
    assert autokw(*shlex.split(hook["entry"])[1:])[0] == 1


@pytest.mark.skipif(os.name == "nt", reason="The workflow runs on Linux.")
def test_the_manuals_workflow_runs_on_a_shallow_clone(root, tmp_path):
    commit(root, {"NOTES.md": "Older than the clone.\n"})
    git(root, "checkout", "-q", "-b", "feature")
    edit(root, "shop/prices.py", "price_of", "cost_of")
    commit(root)
    commit(root)
    git(root, "checkout", "-q", "main")
    commit(root, {"shop/other.py": "def by_others(): ...\n"})
    git(root, "merge", "-q", "--no-ff", "-m", "Merge", "feature")
    steps = yaml.safe_load((REPOSITORY / "docs/review.yml").read_text())["jobs"]["review"]["steps"]
    clone = tmp_path / "clone"
    git(tmp_path, "clone", "-q", f"--depth={steps[0]['with']['fetch-depth']}", root.as_uri(), clone)
    assert git(clone, "rev-parse", "--is-shallow-repository") == "true\n"
    write(tmp_path, {"bin/gh": '#!/bin/sh\nfor last; do :; done\ncp "$last" "$RUNNER_TEMP/posted-to-$3"\n'})
    (tmp_path / "bin/gh").chmod(0o755)
    environment = os.environ | {
        "PATH": os.pathsep.join(
            [str(tmp_path / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]]
        ),
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
        "GITHUB_SERVER_URL": "https://example.org",
        "GITHUB_REPOSITORY": "a/shop",
        "NUMBER": "7",
    }
    results = [
        subprocess.run(
            ["bash", "-e", "-c", step["run"]], cwd=clone, env=environment, capture_output=True, text=True
        )
        for step in steps
        if "run" in step and step["name"] != "Install"
    ]
    assert [(each.returncode, each.stderr) for each in results] == [(0, ""), (0, ""), (1, "")]
    assert results[-1].stdout.startswith("::error file=shop/cart.py,line=4,title=broken-use::Uses `price_of`")
    comment = (tmp_path / "posted-to-7").read_text()
    assert (
        f"https://example.org/a/shop/blob/{git(clone, 'rev-parse', 'HEAD').strip()}/docs/guide.rst#L4"
        in comment
    )
    assert "Removed `shop.prices.price_of`" in comment
    assert "by_others" not in comment
