"""`autokw find`, and the order of its hits."""

import json

import pytest
from helpers import index_tree, write
from lookup_tree import APP, FIRST_HITS, TEST, TREE

from sphinx_autokw.cli.ask import main
from sphinx_autokw.index.search.reader import Match
from sphinx_autokw.queries.find import finder_of
from sphinx_autokw.text.stems import stem_of


@pytest.fixture(scope="module")
def finder(tmp_path_factory):
    return finder_of(index_tree(tmp_path_factory.mktemp("search"), TREE).index)


@pytest.mark.parametrize(("query", "first"), FIRST_HITS.items())
def test_the_first_hit(finder, query, first):
    assert next(finder.find(query))[:3] == first


def test_a_hit_on_text_shows_its_line(finder):
    assert next(finder.find("redirects followed")).text == "# Follow each redirect until the answer is final."


def test_a_word_matches_from_its_start_only(finder):
    assert list(finder.find("erializ")) == []


def test_a_name_that_starts_so_comes_before_a_similar_spelling(finder):
    assert next(finder.find("flashe")).match is Match.NAME


def test_another_packages_file_is_no_place_of_ours(finder):
    hits = finder.find('File "/env/site-packages/other/app.py", line 9')
    assert Match.PLACE not in [hit.match for hit in hits]


@pytest.mark.parametrize("query", ["why is it already taken on", "unknown command"])
def test_plain_words_do_not_pass_for_a_message(finder, query):
    first = next(finder.find(query))
    assert (first.path, first.match) == (APP, Match.TEXT)


def test_plain_text_among_the_code_comes_after_it(tmp_path):
    files = {
        "PKG-INFO": "A command line client.\nThe command line.\n",
        "run.py": "x = 1  # The command line.\n",
    }
    assert (
        next(finder_of(index_tree(tmp_path, files).index).find("where is the command line")).path == "run.py"
    )


@pytest.mark.parametrize("query", ["what has timed out", "who tries again"])
def test_two_words_find_the_one_that_stands_for_them(tmp_path, query):
    files = {"a.py": "x = 1\n", "b.py": "timeout = retry = 1\n"}
    assert [hit.path for hit in finder_of(index_tree(tmp_path, files).index).find(query)] == ["b.py"]


def test_filters(finder):
    assert [hit.name for hit in finder.find("run", kind="env")] == ["WEB_RUN_FROM_CLI"]
    assert {hit.path for hit in finder.find("redirects followed", folder="./tests/")} == {TEST}
    assert [hit.name for hit in finder.find("final answer", kind="function")] == ["_send_again"]


def test_an_unknown_name_has_its_nearest(finder):
    assert finder.nearest("SessoinMixin")[0].name == "SessionMixin"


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

    def find(*arguments):
        assert main(["find", "-C", str(tmp_path / "tree"), *arguments]) == 0
        return capsys.readouterr().out

    assert find("who", "bills") == "pay.py:2  function charge\n    return 1  # bill the  [2Jcard\n"
    hit = json.loads(find("charge", "--json"))[0]
    assert [hit[field] for field in ("path", "line", "name", "kind")] == ["pay.py", 1, "charge", "function"]
    assert json.loads(find("--json", "zeppelin")) == []
