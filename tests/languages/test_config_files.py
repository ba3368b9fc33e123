"""Configuration and build files: what they are, and their keys, targets and functions."""

import json
from textwrap import dedent

import pytest

from sphinx_autokw.languages.config.outline import MAX_ENTRIES
from sphinx_autokw.languages.table import language_of
from sphinx_autokw.model.markup import plain
from sphinx_autokw.scan.file import scan_file


def scan(name, text):
    facts = scan_file(name, dedent(text).lstrip("\n").encode())
    assert all(
        facts.text.startswith(each.short_name, each.offset) for each in facts.symbols if each.offset >= 0
    )
    return facts


def spans(facts):
    return [(each.name, each.line, each.end_line) for each in facts.symbols]


def names(facts):
    return [each.name for each in facts.symbols]


def docs(facts):
    return {each.name: plain(each.doc.summary) for each in facts.symbols if each.doc}


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("Dockerfile.dev", "dockerfile"),
        ("api.Dockerfile", "dockerfile"),
        ("dockerfile.py", "python"),
        ("Dockerfile.dockerignore", None),
        ("Makefile.am", "makefile"),
        ("CMakeLists.txt", "cmake"),
        ("Pipfile", "toml"),
        (".flake8", "ini"),
    ],
)
def test_language_by_name(name, language):
    assert getattr(language_of(name), "id", None) == language


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("pyproject.toml", "[project]\n", "The Python project's metadata and settings."),
        ("pyproject.toml", "[tool.ruff]\n", "Settings for the Python project's tools."),
        ("tox.ini", "[tox]\n", "The test environments that tox runs."),
        ("tox.ini", "[flake8]\n", "Settings for the Python project's tools."),
        ("anything.yml", "on: push\njobs: {}\n", "A GitHub Actions workflow."),
        ("ci.yml", "jobs: {}\n", ""),
        ("package.json", "{}", "Packages and settings for npm."),
    ],
)
def test_titles(name, text, title):
    assert scan(name, text).title == title


def test_toml():
    facts = scan(
        "a.toml",
        '''
        "é key" = "😀"
        text = """
        [not.a.table]
        """

        # How it is linted.
        [tool . ruff]
        inner = 1

        # token = "old"
        [[bin]]
        [[bin]]
        ''',
    )
    assert spans(facts) == [("é key", 1, 1), ("text", 2, 4), ("tool.ruff", 7, 8), ("bin", 11, 11)]
    assert docs(facts) == {"tool.ruff": "How it is linted."}


def test_damaged_toml_gives_no_inner_key_as_a_top_level_one():
    found = names(scan("a.toml", "top = 1\n[broken\ninner = 2\n\n[good]\nother = 3\n"))
    assert "top" in found
    assert not {"inner", "other"} & set(found)


def test_yaml():
    facts = scan(
        "ci.yml",
        """
        name: é😀
        "on": [push]
        jobs:
          lint:
            run: |
              fake: key
          test: {a: 1}
        env:
          INNER: 1
        ---
        second: !!python/object/apply:os.getcwd []
        """,
    )
    assert spans(facts) == [
        ("name", 1, 1),
        ("on", 2, 2),
        ("jobs", 3, 7),
        ("jobs.lint", 4, 6),
        ("jobs.test", 7, 7),
        ("env", 8, 9),
        ("second", 11, 11),
    ]
    assert all(each.offset >= 0 for each in facts.symbols)


def test_yaml_template():
    text = '{% set v = "1" %}\npackage:\n  name: {{ n|lower }}-x\n'
    text += "{{ key }}: 1\n{{- if .A }}\nbuild: 2\n{{- end }}\n"
    facts = scan("meta.yaml", text)
    assert (spans(facts), facts.problem) == ([("package", 2, 3), ("build", 6, 6)], None)


def test_invalid_yaml_says_where():
    facts = scan("a.yaml", "first: 1\nsecond:\n  a: b: c\nthird: 3\n")
    assert (names(facts), facts.problem.line) == (["first", "second"], 3)


def test_json_with_comments_and_trailing_commas():
    facts = scan(
        "package.json",
        """
        {
          // What it is called.
          "name": "x",
          "caf\\u00e9": {"inner": 1,},
          "scripts": {"test": "run"},
        }
        """,
    )
    assert spans(facts) == [("name", 3, 3), ("café", 4, 4), ("scripts", 5, 5), ("scripts.test", 5, 5)]
    assert docs(facts) == {"name": "What it is called."}


@pytest.mark.parametrize(
    "text", ['{"a": 1, "b": {"inner": 2, "c', '{"a": 1, "b": [{"inner": 2}, ', '{"a": 1,']
)
def test_json_that_is_cut_short(text):
    assert names(scan("a.json", text)) in (["a"], ["a", "b"])


@pytest.mark.parametrize("name", ["data.json", "data.yaml"])
def test_data_lists_its_first_keys(name):
    facts = scan(name, json.dumps({f"k{number}": number for number in range(2000)}, indent=1))
    assert names(facts) == [f"k{number}" for number in range(MAX_ENTRIES)]
    assert names(scan(name, '[{"a": 1}]')) == []


def test_ini():
    facts = scan(
        "a.cfg",
        """
        root = true
        [one]
        values =
            [not a section]
        ; The second.
        [*.[ch]]  # C
        key: 1
        """,
    )
    assert spans(facts) == [("root", 1, 1), ("one", 2, 4), ("*.[ch]", 6, 7)]
    assert docs(facts) == {"*.[ch]": "The second."}


def test_cmake():
    facts = scan(
        "CMakeLists.txt",
        """
        option(USE_X "Use X (fast)" ON)
        #[[
        add_library(commented a.c)
        ]]
        message("add_library(quoted a.c) $ENV{SDK_ROOT}")
        # Adds one test.
        FUNCTION (add_one name)
          add_executable(${name} a.c)
        endfunction()
        add_library(
          core a.c)
        """,
    )
    assert spans(facts) == [("USE_X", 1, 1), ("add_one", 7, 9), ("core", 11, 11)]
    assert [each.kind for each in facts.symbols] == ["key", "function", "target"]
    assert docs(facts) == {"add_one": "Adds one test."}
    assert {(each.term, each.kind) for each in facts.keywords} == {("USE_X", "option"), ("SDK_ROOT", "env")}


def test_makefile():
    text = (
        "URL := http://host:80\nLIST = a \\\nb: c\n"
        "# Builds it all.\n.PHONY: all\nall docs: $(SRC:.c=.o)\n\techo not: this\n\n\techo more\n"
        "%.o: %.c\n.c.o:\n$(OUT)/x $(call f, y z): a\nall: FLAGS = 1\n"
        "define recipe\ninside: it\nendef\n"
        "ifeq ($(A),a:b)\nclean:: ## Removes output.\nendif\n$(info a: b)\nX ::= 1\n"
    )
    facts = scan_file("Makefile", text.encode())
    assert spans(facts) == [("all", 6, 9), ("docs", 6, 9), ("recipe", 14, 16), ("clean", 18, 18)]
    assert docs(facts) == {"all": "Builds it all.", "docs": "Builds it all.", "clean": "Removes output."}


def test_shell():
    facts = scan(
        "a.sh",
        """
        export MODE=1 OTHER
        # Says hello.
        greet() {
          cat <<END
        fake() { :; }
        export NOT=1
        END
        }
        if true; then function git::sync { :; }; fi
        items=()
        """,
    )
    assert spans(facts) == [("greet", 3, 8), ("git::sync", 9, 9)]
    assert [each.term for each in facts.keywords] == ["MODE", "OTHER"]


def test_dockerfile():
    facts = scan(
        "Dockerfile",
        """
        ARG VERSION=3
        FROM base:${VERSION} as build
        ENV A="x B=1" \\
            # a comment
            C=2
        ENV OLD some D=value
        RUN <<END
        from a import b as c
        END
        FROM build
        """,
    )
    assert spans(facts) == [("VERSION", 1, 1), ("build", 2, 9), ("A", 3, 3), ("C", 5, 5), ("OLD", 6, 6)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", '\na = 1\n# key = "hunter2"\nkey = "hunter2"'),
        ("a.yaml", "a: 1\n# KEY: hunter2\nkey: hunter2"),
        ("a.json", '{\n// "key": "hunter2",\n"key": "hunter2"}'),
        ("a.ini", "a = 1\n; key = hunter2\nkey = hunter2"),
        ("Dockerfile", "FROM a\n# ENV key hunter2\nENV key=hunter2"),
    ],
)
def test_no_value_is_repeated(name, text):
    facts = scan(name, text)
    assert "key" in names(facts)
    assert "hunter2" not in repr((facts.symbols, facts.keywords, facts.title))


@pytest.mark.parametrize(
    "name", ["a.toml", "a.yaml", "a.json", "a.ini", "a.cmake", "a.mk", "a.sh", "Dockerfile"]
)
@pytest.mark.parametrize("text", ["", "{[(" * 500])
def test_nothing_is_found_in_nonsense(name, text):
    assert scan(name, text).symbols == ()


def test_a_go_workspace():
    facts = scan("go.work", "go 1.22\n\nuse (\n\t./api\n)\n")
    assert (facts.title, spans(facts)) == ("The modules of a Go workspace.", [("go", 1, 1), ("use", 3, 5)])
