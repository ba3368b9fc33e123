"""The files and names that break tools like ours."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest
from helpers import Build, Project, differing, text_of
from hypothesis import given, settings
from hypothesis import strategies as st
from links import broken_links

from sphinx_autokw.reports.addresses import page_names

GOAL = b"def goal():\n    pass\n"
#: Each defines `goal` on the line before its last.
READ = {
    "marked.py": b"\xef\xbb\xbf" + GOAL,
    "windows.py": (b"#\n" + GOAL).replace(b"\n", b"\r\n"),
    "old_mac.py": (b"#\n" + GOAL).replace(b"\n", b"\r"),
    "declared.py": b"# coding: cp1252\nx = '\x80'\n" + GOAL,
    "paged.py": b"\x0c\nx = '\xe2\x80\xa8'\n" + GOAL,
    "half.py": b"'\\ud800'\n" + GOAL,
    "modern.py": b"type Id[K = str] = K\nname = t'{Id}'\n" + GOAL,
    "chain.py": b"n = " + b" | ".join([b"a"] * 800) + b"\n" + GOAL,
    "loop/a.py": b"from .b import *\n" + GOAL,
    "loop/b.py": b"from .a import *\nfrom ....far import away\n" + GOAL,
    **dict.fromkeys(("index.py", "index/index.py", "Case.py", "case.py", "CASE/x.py", "case/x.py"), GOAL),
    **dict.fromkeys(
        ("_a/_b.py", ".c/d.py", "e f#?%[ü]*.py", "会话.py", "g.html/h.py", "i" * 250 + ".py"), GOAL
    ),
    **dict.fromkeys(("sub.md/j.py", "k.py", "k.py.html/l.py", "k.py_docs.md/m.py", "aux.py"), GOAL),
}
#: Its time grows with the square of an expression's length.
SLOW_PARSER = version("libcst").startswith("1.8.")
#: Each with words of its explanation.
REFUSED = {
    "two.py": (b"x = 1\nexec 'x'\n", "Line 2"),
    "merge.py": (b"x = 1\n<<<<<<< HEAD\n", "Line 2"),
    "latin.py": (b"\n\n# \xfc\n", "Line 3"),
    "large.py": (b"#\n" * 1_100_000, "autokw_max_file_size"),
    "deep.py": (b"n = " + b"-".join([b"a"] * 70_000), "30 seconds" if SLOW_PARSER else "too deeply"),
}
OTHERS = {"index.md": b"````\n```\n# no\n```\n````\n", "doc.md": b"# Doc\n", "a.png": b"\x89PNG\r\n\x1a\n\0"}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("awkward") / "repo").configure(autokw_book=True)
    project.write(READ | OTHERS | {name: content for name, (content, _) in REFUSED.items()})
    (project.root / "circle").symlink_to(".")
    (project.root / "nowhere.py").symlink_to("gone.py")
    return project


def test_each_is_read_or_explained_on_a_page_of_its_own(awkward):
    records, build = awkward.records(), awkward.build()
    for name, content in READ.items():
        lines = [each["line"] for each in records[name]["symbols"] if each["name"] == "goal"]
        assert lines == [len(content.splitlines()) - 1], name
        assert build.page(records[name]["page"]).find(id="def-goal").find_parent(id=f"L{lines[0]}")
    for name, (_, words) in REFUSED.items():
        assert words in records[name]["error"] and words in text_of(build.file_page(name))
    assert f"{len(REFUSED)} of {len(records)} files could not be analysed" in build.log
    assert "a.png" in text_of(build.page("autokw/index")) and "a.png" not in records
    pages = [record["page"] for record in records.values()]
    assert len({page.casefold() for page in pages}) == len(pages)
    assert not [page for page in pages if "/_" in page or "/." in page]


@pytest.mark.parametrize("builder", ["html", "dirhtml", "autokw-markdown"])
def test_no_link_is_broken(awkward, builder):
    assert broken_links(awkward.build(builder).out, "*.md" if "markdown" in builder else "*.html") == []


@pytest.mark.parametrize("builder", ["latex", "epub", "man", "text", "singlehtml"])
def test_the_book_builds(awkward, builder):
    assert b"goal" in b"".join(awkward.build(builder).contents().values())


@pytest.mark.parametrize("builder", ["html", "autokw-markdown"])
def test_an_ascii_locale_gives_the_same_bytes(project, builder):
    expected = project.write({"größe.py": '"""Größe."""\n'}).build(builder)
    out, doctrees = project.builds / "ascii", project.builds / "doctrees"
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [sys.executable, "-m", "sphinx", "-qWb", builder, "-d", doctrees, project.docs, out]
    subprocess.run(command, env=os.environ | ascii_only, check=True)
    assert set(differing(Build(out), expected)) <= {".buildinfo"}


NAMES = st.one_of(
    st.sampled_from(["index", "Index", "index.html", "a", "A", "a.html", "_a", "-_a", ".a", "a.", "é", "e"]),
    st.text(
        st.characters(exclude_characters="/", categories=["L", "M", "N", "P", "S", "Zs"]),
        min_size=1,
        max_size=4,
    ),
).filter(lambda name: name not in (".", ".."))
TREES = st.sets(st.lists(NAMES, min_size=1, max_size=3).map("/".join), min_size=1, max_size=12).map(
    lambda paths: sorted(path for path in paths if not any(other.startswith(path + "/") for other in paths))
)


@given(TREES)
def test_any_names_give_distinct_pages(paths):
    files, folders = page_names(paths, paths)
    pages = [page.casefold() for page in (*files.values(), *folders.values())]
    for outputs in (
        {f"{page}.html" for page in pages},
        {page.removesuffix("/index") + "/index.html" for page in pages},
    ):
        assert len(outputs) == len(pages)
        assert not any(other.startswith(output + "/") for output in outputs for other in outputs)


@settings.get_profile("sites")
@given(TREES)
def test_any_names_give_pages_that_their_folders_lead_to(tmp_path_factory, paths):
    project = Project(tmp_path_factory.mktemp("names") / "repo").write(dict.fromkeys(paths, "text\n"))
    build, records = project.build(), project.records()
    assert broken_links(build.out) == []
    for path in paths:
        folder, _, page = records[path]["page"].rpartition("/")
        listing = build.page(f"{folder}/index" if "/" in path else "autokw/index").find(id="contents")
        assert [link for link in listing.select("a") if link["href"].removeprefix("files/") == f"{page}.html"]
