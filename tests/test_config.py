"""Where settings come from, and that no exclusion is lost on the way."""

import json

import pytest
from helpers import commit, write
from sphinx.errors import ConfigError

from sphinx_autokw.cli import site
from sphinx_autokw.cli.conf_files import patterns_of_conf_files
from sphinx_autokw.config import command_settings, load_settings
from sphinx_autokw.settings import Settings, UserError
from sphinx_autokw.tree.discover import discover
from sphinx_autokw.tree.notices import idle_patterns

FILES = dict.fromkeys(["a.txt", "b.txt", "c.txt", "src/a.txt", "src/private/p.txt", "src/lib/b.txt"], "")


@pytest.fixture
def root(tmp_path):
    commit(tmp_path / "repo", FILES)
    return tmp_path / "repo"


def mapped(settings):
    return " ".join(path for path in discover(settings, []) if path.endswith(".txt"))


def test_a_later_source_goes_first_and_exclusions_add_up(project):
    table = '[tool.autokw]\nexclude = ["/a.txt"]\noutput = "file"\nmax_file_size = 1\n'
    project.write(FILES | {"pyproject.toml": table})
    project.configure(autokw_exclude=["/b.txt"], autokw_output="conf", autokw_max_file_size=2 * 1024 * 1024)
    pages = project.build(autokw_exclude="src", autokw_output="defined").contents()
    assert [name for name in pages if name.endswith(".txt.html")] == ["defined/files/c.txt.html"]
    assert b"too large" not in pages["defined/files/pyproject.toml.html"]


def test_a_rebuild_follows_the_file(project):
    project.write({"a.txt": ""}).build()
    build = project.write({"autokw.toml": 'output = "map"\ntoctree = false'}).build()
    assert (build.out / "map/files/a.txt.html").exists() and not (build.out / "autokw").exists()
    assert not build.page("index").select(".toctree-wrapper")


def test_the_commands_read_the_file(root, monkeypatch):
    write(root, {"autokw.toml": b'\xef\xbb\xbfexclude = ["a.txt"]\r\nbook = true\r\noutput = "one"'})
    monkeypatch.chdir(root / "src")
    settings = command_settings(None, ["exclude=b.txt", "autokw_exclude=private", "output=two"])
    assert (mapped(settings), settings.book, settings.output) == ("c.txt", True, "two")
    write(root, {"pyproject.toml": '[tool]\nautokw.exclude = ["c.txt"]'})
    assert (mapped(command_settings()), command_settings().book) == (
        "b.txt src/lib/b.txt src/private/p.txt",
        False,
    )


@pytest.mark.parametrize(
    ("home", "table", "given", "expected"),
    [
        ("", 'exclude = ["src/private", "a.txt", "/lib"]', "src", "lib/b.txt"),
        ("", 'exclude = ["*/private/", "**/lib/*.txt"]', "src", "a.txt"),
        ("", 'root = "src"\nexclude = ["/a.txt", "lib"]', None, "private/p.txt"),
        ("src", 'exclude = ["b.txt", "/private"]', None, "a.txt b.txt c.txt src/a.txt"),
    ],
)
def test_a_file_for_another_folder_still_excludes(root, home, table, given, expected):
    write(root / home, {"pyproject.toml": f"[tool.autokw]\n{table}"})
    assert mapped(load_settings([{"root": given}], root / home, pytest.fail)) == expected


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("pyproject.toml", "[tool.autokw]\nexlude = []", "pyproject.toml: .*Did you mean 'autokw_exclude'"),
        ("pyproject.toml", "[tool.sphinx-autokw]\nexclude = []", r"belong in the table \[tool.autokw\]"),
        ("pyproject.toml", "[tool.autokw]\nexclude = [", "cannot be read"),
        ("autokw.toml", "[tool.autokw]\nexclude = []", "is not a setting"),
        ("autokw.toml", "exclude = 1", "list of strings"),
        ("autokw.toml", "root = 'gone'", "not a folder"),
    ],
)
def test_a_mistake_in_the_file_stops_everything(root, name, text, message):
    write(root, {name: text})
    with pytest.raises(UserError, match=message):
        load_settings([], root, pytest.fail)


def test_a_broken_file_without_our_table_is_no_matter(root):
    write(root, {"pyproject.toml": '<<<<<<< HEAD\ndocs = [\n  "sphinx-autokw",\n  "sphinx-autokw[mcp]",\n'})
    assert load_settings([], root, pytest.fail) == Settings(root)


@pytest.mark.parametrize("name", ["autokw_exlude", "autowk_exclude", "AUTOKW_EXCLUDE"])
def test_a_misspelt_setting_stops_the_build(project, name):
    with pytest.raises(ConfigError, match="Did you mean 'autokw_exclude'"):
        project.build(**{name: "private"})
    with pytest.raises(ConfigError, match=f"{name} is not a setting"):
        project.configure(**{name: ["private"], "autodoc_exclude": []}).build()


def test_a_slip_in_a_section_does_not_bring_back_the_source(root):
    assert "source" not in load_settings([{"sections": ["overveiw"]}], root, lambda message: None).sections


def test_a_pattern_that_matches_nothing_is_named_without_a_warning(project, capsys):
    project.write(FILES | {".gitignore": "local/", "local/a": ""})
    project.configure(autokw_exclude=["privte", "local", "*.txt", "!src/a.txt"]).build("autokw-json")
    expected = "autokw: 'privte' in autokw_exclude matches nothing. The nearest path is 'src/private'.\n"
    assert capsys.readouterr().err == expected
    assert "'src/lib'" in next(idle_patterns(Settings(project.root, include=("src/Lib/",))))
    assert next(idle_patterns(Settings(project.root, exclude=("*.sql",)))).endswith("matches nothing.")


def test_the_site_command_obeys_conf_py_without_running_it(root, tmp_path):
    conf = "raise SystemExit\nautokw_exclude: list = ['private']\nautokw_exclude += ['/a.txt']\n"
    commit(root, {"doc/source/conf.py": conf, "autokw.toml": 'exclude = ["c.txt"]'})
    options = ["-q", "-b", "autokw-json", "-o", str(tmp_path / "out"), "-D", "autokw_exclude=b.txt"]
    assert site.main([str(root), *options]) == 0
    paths = [json.loads(line)["path"] for line in (tmp_path / "out/files.jsonl").read_text().splitlines()]
    assert [path for path in paths if path.endswith(".txt")] == ["src/a.txt"]
    assert patterns_of_conf_files(root / "src") == {"exclude": ["/**/private"]}


def test_a_conf_py_that_is_a_link_is_obeyed_too(root):
    write(root, {"docs/shared.py": "autokw_exclude = ['/a.txt']\n"})
    (root / "docs/conf.py").symlink_to("shared.py")
    assert patterns_of_conf_files(root) == {"exclude": ["/a.txt"]}


@pytest.mark.parametrize(
    "conf",
    [
        "autokw_exclude = PRIVATE",
        "autokw_exclude = []\nautokw_exclude.append('a')",
        "if tags.has('public'):\n    autokw_exclude = ['a']",
        "from shared import autokw_exclude",
        "def setup(app):\n    app.config.autokw_exclude = ['a']",
    ],
)
def test_the_site_command_stops_where_conf_py_has_no_literal(root, tmp_path, capsys, conf):
    write(root, {"docs/conf.py": conf})
    assert site.main([str(root), "-o", str(tmp_path / "out")]) == 2
    assert "move it to [tool.autokw]" in capsys.readouterr().err and not (tmp_path / "out").exists()
