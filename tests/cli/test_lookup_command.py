"""`autokw find`, and the order of its hits."""

import io
import json

import pytest
from helpers import git, open_tree, write
from lookup_tree import FIRST_HITS, REPORT, SESSIONS, TEST, TREE

from sphinx_autokw.cli.ask import main
from sphinx_autokw.index.search.reader import Match
from sphinx_autokw.queries.find import find, nearest_to
from sphinx_autokw.text.stems import stem_of


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return open_tree(tmp_path_factory.mktemp("search"), TREE).refresh()


def names(index, *arguments, **filters):
    return [hit.name for hit in find(index, *arguments, **filters).hits]


@pytest.mark.parametrize(("query", "first"), FIRST_HITS.items())
def test_the_first_hit(index, query, first):
    hit = find(index, query).hits[0]
    assert (hit.path, hit.line, hit.name) == first


def test_a_hit_on_text_shows_its_line_and_gives_its_definitions_lines(index):
    hit = find(index, "final answer").hits[0]
    assert (hit.text, hit.start_line, hit.end_line) == (
        "# Follow each redirect until the answer is final.",
        5,
        8,
    )


def test_a_word_matches_from_its_start_only(index):
    assert names(index, "erializ") == []


def test_a_name_that_starts_so_comes_before_a_similar_spelling(index):
    assert find(index, "flashe").hits[0].match is Match.NAME


def test_another_packages_file_is_no_place_of_ours(index):
    hits = find(index, 'File "/env/site-packages/other/app.py", line 9').hits
    assert Match.PLACE not in [hit.match for hit in hits]


@pytest.mark.parametrize("query", ["why is it already taken on", "unknown command"])
def test_plain_words_do_not_pass_for_a_message(index, query):
    hits = find(index, query).hits
    assert "App.run" in [hit.name for hit in hits[:2]]
    assert {hit.match for hit in hits} == {Match.TEXT}


def test_plain_text_among_the_code_comes_after_it(tmp_path):
    files = {
        "PKG-INFO": "A command line client.\nThe command line.\n",
        "run.py": "x = 1  # The command line.\n",
    }
    assert open_tree(tmp_path, files).find("where is the command line").hits[0].path == "run.py"


def test_a_file_has_several_hits_and_close_ones_stand_together(index):
    assert sorted(names(index, "lock file")[:2]) == ["Locker.is_fresh", "Locker.write"]


def test_an_import_is_no_hit_on_text(index):
    assert {hit.name for hit in find(index, "the hashlib digest").hits} == {"Locker.is_fresh"}


@pytest.mark.parametrize("query", ["render_page", "how is a page rendered"])
def test_a_body_comes_before_its_stubs(index, query):
    assert names(index, query)[0] == "Html.render_page"


def test_a_declared_option_comes_before_the_docs_that_mention_it(index):
    paths = [hit.path for hit in find(index, "--no-reload").hits]
    assert paths[0] == "src/web/cli.py"
    assert "docs/redirects.md" in paths


def test_a_report_leads_to_the_function_that_it_is_about(index):
    hit = find(index, REPORT).hits[0]
    assert (hit.name, hit.match) == ("Locker.is_fresh", Match.TEXT)


def test_a_report_leads_to_the_message_that_it_quotes(index):
    report = (
        "It stops at once\n" + "Nothing that I tried would help. " * 6 + "\nSocket 7 was closed by its peer"
    )
    hit = find(index, report).hits[0]
    assert (hit.name, hit.line) == ("net::runHTTP2Loop", 4)


def test_a_name_that_a_report_spells_comes_before_its_like(tmp_path):
    files = {
        f"{name}.py": f"def {name}(rows):\n    return sorted(rows)\n" for name in ("list_tidy", "tidy_list")
    }
    report = "tidy_list() is wrong\n" + "It gives me sorted rows. " * 7
    assert open_tree(tmp_path, files).find(report).hits[0].name == "tidy_list"


def test_the_subjects_of_commits_lead_to_their_files_and_are_never_shown(tmp_path):
    root, function = tmp_path / "tree", "def {}():\n    return timeout\n"
    project = open_tree(tmp_path, {"a.py": function.format("first"), "notes.md": "It may hang.\n"})
    git(root, "init", "-q")
    git(root, "add", "-A")
    git(root, "commit", "-qm", "Start")
    write(root, {"b.py": function.format("second")})
    git(root, "add", "-A")
    git(root, "commit", "-qm", "Do not hang in the zeppelin")
    assert project.find("hangs on timeout").hits[0].name == "second"
    assert project.find("zeppelin").hits == []
    assert open_tree(tmp_path, {}, sections=("source",)).find("hangs on timeout").hits[0].name == "first"


def test_a_mended_word_is_reported(index):
    assert find(index, "open the sesion").mended == {"sesion": "session"}
    assert find(index, "open the session").mended == {}


def test_filters(index):
    assert names(index, "run", kind="env") == ["WEB_RUN_FROM_CLI"]
    assert names(index, "cli run", kind="env") == ["WEB_RUN_FROM_CLI"]
    assert names(index, "final answer", kind="function") == ["_send_again"]
    assert names(index, "signing serializer", kind="class") == ["CookieSessionInterface"]
    assert [hit.path for hit in find(index, "signing serializer", kind="file").hits] == [SESSIONS]
    assert {hit.path for hit in find(index, "redirects followed", folder="./tests/").hits} == {TEST}


@pytest.mark.parametrize("folder", ["src/web/json", "json", "web/json/", "son/ta"])
def test_the_folder_filter_takes_any_part_of_a_path(index, folder):
    assert {hit.path for hit in find(index, "tagged value run", folder=folder).hits} == {
        "src/web/json/tag.py"
    }


def test_a_filter_applies_before_the_cut(tmp_path):
    files = {f"m{number}.py": "def upload_package(): ...\n" for number in range(40)}
    project = open_tree(tmp_path, files | {"z.py": "class Uploader:\n    x = 1\n"})
    assert [hit.name for hit in project.find("upload package", kind="class").hits] == ["Uploader"]
    assert len(project.find("where is a package uploaded", limit=99).hits) == 41


def test_an_unknown_name_has_its_nearest(index):
    assert nearest_to(index, "SessoinMixin")[0].name == "SessionMixin"


@pytest.mark.parametrize(
    "forms",
    [
        "follow follows followed following",
        "cookie cookies",
        "configure configured configuration",
        "serialize serialiser serialization",
        "proxy proxies proxied",
        "class classes",
        "log logs logged logging logger",
        "connect connections",
        "string strings",
        "alias aliases",
        "recover recovered recovery",
        "depend dependent dependency dependencies",
        "automatic automatically",
    ],
)
def test_inflections_share_a_stem(forms):
    assert len(set(map(stem_of, forms.split()))) == 1


def test_the_command_answers_in_text_and_in_json(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    write(tmp_path / "tree", {"pay.py": "def charge():\n    return 1  # bill the \x1b[2Jcard\n"})

    def ask(*arguments):
        assert main(["find", "-C", str(tmp_path / "tree"), *arguments]) == 0
        return capsys.readouterr().out

    assert ask("who", "bills") == "pay.py:2  function charge\n    return 1  # bill the  [2Jcard\n"
    hit = json.loads(ask("charge", "--json"))[0]
    assert [hit[field] for field in ("path", "line", "name", "kind")] == ["pay.py", 1, "charge", "function"]
    assert json.loads(ask("--json", "zeppelin")) == []
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        monkeypatch.setattr(
            "sys.stdin", io.TextIOWrapper(io.BytesIO("Who bills\r\nthe café?".encode(encoding)))
        )
        assert ask("-").startswith("pay.py:2 ")
