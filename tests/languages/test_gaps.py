"""A file whose definitions are listed only in part says so."""

import json

import pytest

from sphinx_autokw.languages.config.outline import MAX_ENTRIES
from sphinx_autokw.model.markup import plain
from sphinx_autokw.render.sections.overview import overview
from sphinx_autokw.scan.file import scan_file


def gap_of(name, text):
    return scan_file(name, text.encode()).gap


def keys(count):
    return json.dumps({f"k{number}": number for number in range(count)}, indent=1)


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.json", '```json\n{"a": 1}\n```\n', 1),
        ("a.json", '{\n"a": 1,\n"b": ?,\n"c": 3\n}\n', 3),
        ("a.toml", "a = 1\nb = = 2\n", 2),
        ("a.ts", "function a() {}\nlet = = 3\n", 2),
        ("a.go", "package a\nfunc a() {}\nfunc ) b() {}\n", 3),
        ("a.rs", "fn a() {}\nfn b() { let = ; }\n", 2),
        ("A.java", "class A {\n  void a() {}\n  void b( {}\n}\n", 3),
        ("a.js", "function a() {\n\n", 1),
    ],
)
def test_what_does_not_parse_is_named_by_its_line(name, text, line):
    gap = gap_of(name, text)
    assert (gap.line, gap.message.startswith("The parser cannot read this line")) == (line, True)


@pytest.mark.parametrize(
    "text",
    [
        "",
        '{"a": [1, 2,], "b": NaN, "c": -Infinity, // the last\n}',
        '{"a": 1, /* , } */ "address": "http://x/,}", /* none */ }',
    ],
)
def test_lenient_json_is_whole(text):
    assert gap_of("a.json", text) is None


@pytest.mark.parametrize("name", ["a.json", "a.yaml"])
def test_a_list_is_cut_only_past_the_limit(name):
    assert gap_of(name, keys(MAX_ENTRIES)) is None
    assert gap_of(name, keys(MAX_ENTRIES + 1)).line == MAX_ENTRIES + 2


def test_the_page_says_so_and_gives_no_total(index_of):
    reports = index_of({"a.json": keys(400)})
    blocks = overview(reports.files["a.json"], reports.index.facts["a.json"])
    assert [plain(block.children) for block in blocks] == [
        "Line 302: Only the first 300 entries are listed, and the next is here.",
    ]


CONFLICT = "\n<<<<<<< HEAD\n\n=======\n\n>>>>>>> other\n"


@pytest.mark.parametrize(
    ("name", "text", "line", "reason"),
    [
        *((name, CONFLICT, 2, "merge conflict") for name in ("a.c", "a.pyx", "a.cmake", "Makefile", "a.ini")),
        ("a.c", "int a;\nint f() {\nint g() {}\n", 2, "never closed"),
        ("a.c", "int f() {\n  g(1;\n}\n", 2, "never closed"),
        ("a.cpp", "int a;\n}\nint b;\n", 2, "closes nothing"),
        ("a.h", "int a;\n/* int b;\n", 2, "comment is never closed"),
        ("a.cpp", 'int a;\nauto b = R"x(\nint c;\n', 2, "string is never closed"),
        ("a.cpp", "namespace a {\n" * 70 + "}" * 70, 65, "too deeply"),
        ("a.c", "int a;\nint NAME(open)(void *p) { return 0; }\n", 2, "cannot tell what this block defines"),
        ("a.pyx", "a = 1\nb = f(1,\ndef g(): pass\n", 2, "never closed"),
        ("a.pyx", 'a = 1\n"""text\ndef g(): pass\n', 2, "string is never closed"),
        ("a.pyx", "a = 1\ndef (x): pass\n", 2, "does not understand"),
        ("a.cmake", "set(a 1)\nadd_library(b\nadd_library(c)\n", 2, "never closed"),
        ("a.cmake", "set(a 1)\nfunction(f)\n", 2, "never ended"),
        ("a.cmake", "set(a 1)\nstray words(1)\n", 2, "does not understand"),
        ("a.cmake", "set(a 1)\n#[[ note\nadd_library(c)\n", 2, "comment is never closed"),
        ("Makefile", "a:\ndefine b\nc:\n", 2, "never ended"),
        ("Makefile", "a:\n    echo a\n", 2, "does not understand"),
        ("Dockerfile", "FROM a\nFORM b AS c\n", 2, "does not understand"),
        ("a.sh", "a=1\nf() { if; }\n", 2, "cannot read"),
    ],
)
def test_a_reader_without_a_grammar_says_where_it_could_not_read(name, text, line, reason):
    gap = gap_of(name, text)
    assert gap.line == line and reason in gap.message


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", "#if A\nint f(int a) {\n#else\nint f(void) {\n#endif\n}\n#if 0\n(\n#endif\n/* end */"),
        ("a.h", '#ifdef __cplusplus\nextern "C" {\n#endif\nEXPORT(a);\n#ifdef __cplusplus\n}\n#endif\n'),
        ("a.pyx", "cdef extern from 'a.h':\n    int f(int)\ndef g():\n    cdef int x\n    return ''\n"),
        ("a.cmake", "#[[ ( ]]\nif((A))\nendif()\n"),
        ("Makefile", "include a.mk\nifdef A\nB = a \\\n  b\nendif\na:\n\techo a\n"),
        ("Dockerfile", "FROM a\nRUN a \\\n  b\nRUN <<END\nc\nEND\n"),
    ],
)
def test_ordinary_code_has_no_gap(name, text):
    assert gap_of(name, text) is None
