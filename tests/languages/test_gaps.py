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
    assert [plain(block.children) for block in blocks[:2]] == [
        "Its keys include k0, k1 and k2.",
        "Line 302: Only the first 300 entries are listed, and the next is here.",
    ]
