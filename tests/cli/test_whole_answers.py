"""Answers that need no second call: code, users' lines, unresolved uses, chains and centred outlines."""

import json
import re

import pytest
from helpers import write

from sphinx_autokw.cli.ask import main
from sphinx_autokw.queries import unresolved

TREE = {
    "bank/ledger.py": '''
        import functools


        class Ledger:
            rate = 1

            @functools.wraps(
                print
            )
            def settle(self, sums):
                """Close the accounts of a day."""
                return round_off(sums)

            def größe(self): ...


        def round_off(sums):
            return sums
        ''',
    "bank/desk.py": """
        from bank.ledger import Ledger


        class Bet:
            def settle(self): ...


        def close(ledger: Ledger, bet: Bet, other):
            ledger.settle([1])
            bet.settle()
            other.anything().settle()
            getattr(other, "settle")  # Or not.
            # Always settle first.
            other.call(settle=True, rate=2).größe()
            return resettle, settled


        def shadowed(settle):
            return settle + 1


        def assigned():
            settle = 2
            return settle


        def open_desk():
            close(Ledger(), Bet(), None)


        def blind(name, other):
            getattr(other, name)()
        """,
    "bank/long.py": "def tally():\n"
    + "".join(f"    step{number} = 'number {number}'\n" for number in range(300))
    + "    raise ValueError('the vault is overdrawn')\n"
    + "".join(f"def use{number}():\n    return tally()\n" for number in range(60)),
    "weather.py": "def forecast_rain():\n    '''Say whether it will rain.'''\n",
    "tabs.go": "package tabs\n\nfunc Indented() int {\n\treturn 1\n}\n",
    "docs/guide.md": "# Guide\n\nCall `book.settle()` at night.\n",
    "jobs.yaml": "nightly: settle\n",
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole").resolve()
    write(folder, TREE)
    return folder


@pytest.fixture
def ask(root, capsys):
    def run(*arguments, status=0):
        assert main([*arguments, "-C", str(root)]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in arguments else printed.out + printed.err

    return run


def places(rows):
    return [(row["path"], row["line"]) for row in rows]


def test_show_gives_the_code_with_its_decorators_and_each_users_line(ask):
    entry = ask("show", "Ledger.settle", "--json")
    assert entry["source_line"] == 7
    assert entry["source"].startswith("    @functools.wraps(\n")
    assert entry["source"].endswith("return round_off(sums)")
    assert [use["text"] for use in entry["used_by"]] == ["ledger.settle([1])"]
    text = ask("show", "Ledger.settle")
    assert "\n12\t        return round_off(sums)\n" in text
    assert "  bank/desk.py:9  call in close\n    ledger.settle([1])\n" in text
    assert "\n4\t\treturn 1\n" in ask("show", "Indented")
    assert "1\tnightly: settle" in ask("show", "jobs.yaml")


def test_unresolved_uses_leave_out_namesakes_locals_and_longer_words(ask):
    found = {
        (row["path"], row["line"]): row["where"]
        for row in ask("show", "Ledger.settle", "--json")["unresolved"]
    }
    assert found.pop(("jobs.yaml", 1))
    assert list(found.items()) == [
        (("bank/desk.py", 11), "code"),
        (("bank/desk.py", 12), "string"),
        (("docs/guide.md", 3), "docs"),
        (("bank/desk.py", 13), "comment"),
    ]


@pytest.mark.parametrize("name", ["Ledger.rate", "Ledger.größe"])
def test_a_field_may_be_an_argument_and_a_name_need_not_be_ascii(ask, name):
    assert places(ask("show", name, "--json")["unresolved"]) == [("bank/desk.py", 14)]


def test_a_common_names_search_is_cut_and_says_so(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(unresolved, "MOST_FILES", 2)
    write(tmp_path, {"a.py": "def spin(): ...", **{f"{name}.md": "spin" for name in "bcde"}})
    main(["show", "a.py::spin", "-C", str(tmp_path)])
    assert "also in 3 more files, which --all searches" in capsys.readouterr().out
    main(["show", "a.py::spin", "--all", "-C", str(tmp_path)])
    assert "e.md:1" in capsys.readouterr().out


@pytest.mark.parametrize("tokens", [80, 300, 1500])
def test_show_keeps_to_its_budget_and_names_one_that_gives_the_rest(ask, tokens):
    text = ask("show", "tally", "--tokens", str(tokens))
    assert 2.5 * tokens < len(text) <= 3.5 * tokens
    assert "… up to line 302" in text
    assert "Used by at least (60)" in text
    enough = re.search(r"--tokens (\d+)", text)[1]
    assert ask("show", "tally", "--tokens", enough) == ask("show", "tally", "--all")


@pytest.mark.parametrize(
    "question", ["show Ledger.settle", "show jobs.yaml", "find settle --tokens 900", "path close round_off"]
)
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_no_line_is_quoted_where_the_source_is_withheld(ask, question, form):
    quoted = re.compile(r"round_off\(sums\)|settle\(\[1|anything|nightly: ").search
    assert quoted(str(ask(*question.split(), *form)))
    assert not quoted(str(ask(*question.split(), *form, "-D", "sections=overview")))


def test_path_gives_each_step_with_its_line_and_reason(ask):
    steps = ask("path", "open_desk", "round_off", "--json")
    assert [(step["name"], step["line"]) for step in steps] == [
        ("open_desk", 27),
        ("close", 8),
        ("Ledger.settle", 10),
        ("round_off", 17),
    ]
    assert "Ledger.settle  called by close\n    bank/desk.py:9  ledger.settle([1])\n" in ask(
        "path", "open_desk", "round_off"
    )


def test_path_says_where_the_trail_is_lost(ask):
    assert ask("path", "blind", "round_off", "--json") == []
    text = ask("path", "blind", "round_off")
    assert text.startswith("No chain of calls is known from blind to round_off.")
    assert "bank/desk.py:32  getattr(other, name)()" in text
    assert "several meanings" in ask("path", "settle", "round_off", status=1)


def test_find_gives_code_and_callers(ask):
    text = ask("find", "close the accounts of a day", "--tokens", "400")
    assert text.startswith("bank/ledger.py:")
    assert "12\t        return round_off(sums)\nCalled by close bank/desk.py:9\n" in text
    assert len(text) <= 400 * 3.5


def test_find_cuts_a_long_definition_around_the_line_that_matched(ask):
    text = ask("find", "the vault is overdrawn", "--tokens", "400")
    assert "1\tdef tally():" in text
    assert "\n… lines 4 to " in text
    assert "302\t    raise ValueError" in text
    assert "and 57 more" in text


def test_find_quotes_no_line_twice(ask):
    assert ask("find", "Ledger", "settle", "--tokens", "4000").count("return round_off(sums)") == 1


def test_an_outline_centres_on_files_or_on_a_question(ask):
    around = [row["name"] for row in ask("outline", "--around", "bank/ledger.py", "--json")]
    assert around[0] == "Ledger"
    assert "close" in around
    assert not {"tally", "forecast_rain", "blind"} & set(around)
    assert ask("outline", "--query", "will it rain", "--json")[0]["name"] == "forecast_rain"
    assert "the map has no file" in ask("outline", "--around", "nowhere.py", status=2)


def test_an_outline_says_what_an_undocumented_definition_does(ask):
    assert re.search(r"class Ledger  # .*settle", ask("outline", "bank/ledger.py", "--tokens", "80"))
