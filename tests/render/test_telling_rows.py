"""Rows that are left out, as they would say nothing or claim too much."""

import pytest
from helpers import commit, index_tree

from sphinx_autokw.model.markup import plain
from sphinx_autokw.render.pages import file_sections, folder_sections
from sphinx_autokw.reports.inventories import INVENTORIES

INN = {
    "inn/__init__.py": "db = 1\n",
    "inn/config.py": "PATH = 'inn.db'\n",
    "inn/desk.py": "class Desk(object):\n    def copy(self):\n        return Desk()\n"
    "def greet(): ...\ndef refuse(): ...\n"
    "def run(full):\n    def rooms():\n        yield 1\n    rooms()\n"
    "    greet()\n    if full:\n        refuse()\n",
    "tests/test_desk.py": "from unittest import mock\nfrom inn.desk import run\ndef helper(): ...\n"
    '@mock.patch("inn.db", 2)\ndef test_run():\n    run(False)\n',
    "tests/test_set_up.py": "import pytest\n"
    '@pytest.fixture(autouse = True, name="my_fixture")\ndef always(): ...\n'
    "@pytest.fixture  # not autouse=True\ndef asked(): ...\n",
    "docs/desk.md": "# Desk\n\nSee [more](more.md).\n\n## Bell\n",
    "docs/more.md": "# More\n\nPut yours in tests/conftest.py.\n",
    "tests/conftest.py": "import pytest\n@pytest.fixture\ndef guest(): ...\n",
    "web/errors.js": "export class Full extends Error {}\n",
    "web/book.js": "import { Full } from './errors.js'\nexport function book() {\n  throw new Full()\n}\n",
    "Cargo.toml": '[package]\nname = "inn"\n[dependencies]\nserde_json = "1"\ntoml = "1"\n',
    "src/json.rs": "// toml::parse\npub fn dump() { serde_json::to_string(1); }\n",
    "src/lib.rs": "use reqwest::Request;\npub fn send(request: Request) { request.body(); }\n",
    "tests/cli.rs": "use hyper::Request;\ntrait Ext { fn body(self); }\n"
    "impl Ext for Request { fn body(self) {} }\n",
}


@pytest.fixture(scope="module")
def inn(tmp_path_factory):
    return index_tree(tmp_path_factory.mktemp("inn"), INN)


def text_of(reports, path, section):
    sections = file_sections(reports.files[path], reports.facts[path], [section])
    return "".join(plain(each.blocks) for each in sections)


def test_an_entry_names_no_test_whose_way_has_a_condition(inn):
    calls = inn.files["inn/desk.py"].calls
    assert [each.test.symbol for each in calls["greet"].tests] == ["test_run"]
    assert "refuse" not in calls
    assert "refuse" not in text_of(inn, "inn/desk.py", "testing")


def test_a_definition_is_not_used_by_its_own_members_or_its_owner(inn):
    analysis = text_of(inn, "inn/desk.py", "analysis")
    assert analysis.count("Used by") == 2  # Those of `greet` and `refuse`.
    assert "Bases" not in analysis
    assert text_of(inn, "inn/desk.py", "patterns") == ""


def test_a_decorator_has_its_first_argument(inn):
    assert '@mock.patch("inn.db", …)' in text_of(inn, "tests/test_desk.py", "analysis")


def test_a_fixture_is_autouse_by_its_argument_and_not_by_a_comment(inn):
    always, _, asked = text_of(inn, "tests/test_set_up.py", "analysis").partition("asked")
    assert "set to autouse" in always
    assert asked and "autouse" not in asked


def test_a_conftest_is_summarised_by_its_code_and_not_as_a_sample(inn):
    assert (
        plain(inn.files["tests/conftest.py"].summary) == "Defines guest. The file's imports include pytest."
    )


def test_the_strip_does_not_call_importers_users(inn):
    assert text_of(inn, "web/errors.js", "metadata").count("a direct dependency of at least 1 file") == 1


def test_a_test_has_no_fan_out_and_no_helpers_in_its_folders_index(inn):
    assert text_of(inn, "tests/test_desk.py", "architecture") == ""
    (index,) = folder_sections(inn.folders["tests"], ["keywords"])
    assert "test_run" in plain(index.blocks) and "helper" not in plain(index.blocks)


def test_a_documents_keywords_repeat_neither_its_headings_nor_its_links(inn):
    assert text_of(inn, "docs/desk.md", "keywords") == ""


def test_the_name_of_a_file_is_no_dotted_path(inn):
    assert not any(inn.index.links["inn/config.py"].references)


def test_a_library_never_calls_into_its_tests_crate(inn):
    assert not any(each and each.path == "tests/cli.rs" for each in inn.index.links["src/lib.rs"].references)


def test_an_exception_of_javascript_has_its_throws(inn):
    (row,) = INVENTORIES["exceptions"].find(inn.index).rows
    assert [(site.path, site.line) for site in row.sites] == [("web/book.js", 3)]


def test_files_that_met_only_in_sweeps_do_not_change_with_each_other(tmp_path):
    for version in "012":
        commit(tmp_path / "tree", {f"{number}.py": f"x = {version}\n" for number in range(9)}, "2024-01-01")
    reports = index_tree(tmp_path, {})
    assert reports.index.history.partners("0.py")
    assert "Changes with" not in text_of(reports, "0.py", "history") and not reports.files["0.py"].related


def test_a_crate_that_is_only_named_in_a_path_is_a_dependency(inn):
    assert text_of(inn, "src/json.rs", "dependencies") == "Third partyserde_json line 2"


def test_a_sample_project_among_the_tests_does_not_hide_the_library(index_of):
    files = {
        "src/inn/__init__.py": "",
        "tests/sample/inn.py": "",
        "tests/sample/pyproject.toml": "[project]\n",
    }
    reports = index_of(files | {"tests/test_inn.py": "import inn\n"})
    assert [each.path for each in reports.files["tests/test_inn.py"].links.dependencies] == [
        "src/inn/__init__.py"
    ]


def test_a_trait_is_not_called_a_class(index_of):
    reports = index_of({"lib.rs": "pub trait Bell {}\npub struct Desk;\npub fn ring() {}\n"})
    assert text_of(reports, "lib.rs", "keywords").replace("§", "") == "TypesBell, DeskFunctionsring"


def test_two_tests_of_one_title_are_two(index_of):
    reports = index_of({"a.test.js": "it('rings twice', () => {})\nit('rings twice', () => {})\n"})
    assert plain(reports.files["a.test.js"].summary).startswith("Has at least 2 tests")


def test_what_a_program_loads_is_not_untested_where_a_test_starts_it(index_of):
    files = {
        "Cargo.toml": '[package]\nname = "inn"\n',
        "src/main.rs": "mod desk;\nfn main() { desk::open(); }\n",
        "src/desk.rs": "pub fn open() {}\n",
    }
    reports = index_of(files | {"tests/run.rs": '#[test]\nfn runs() { Command::cargo_bin("inn"); }\n'})
    assert INVENTORIES["untested"].find(reports.index).rows == ()
