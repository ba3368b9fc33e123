"""However a file was saved, it gives the result of a clean one, or a message that names the cause."""

import pytest

from sphinx_autokw.model.markup import plain
from sphinx_autokw.scan.file import scan_file

PURPOSE = "Prices for the café, in €."
#: By name: its text, and its definitions with their lines.
SAMPLES = {
    "shop.py": (
        f'"""{PURPOSE}"""\n\nclass Till:\n    # TODO: round up\n    def total(self):\n        return 1\n',
        [("Till", 3), ("Till.total", 5)],
    ),
    "shop.cpp": (
        f"// {PURPOSE}\n\nstruct Till {{\n    // TODO: round up\n    int total() {{ return 1; }}\n}};\n",
        [("Till", 3), ("Till::total", 5)],
    ),
    "shop.md": (
        f"# Shop\n{PURPOSE}\n\n```sh\n# no heading\n```\n\nUsage\n-----\n",
        [("Shop", 1), ("Usage", 8)],
    ),
    "shop.toml": (
        f"# {PURPOSE}\nname = 'x'\n\n# TODO: round up\n[till]\nlimit = 4\n",
        [("name", 2), ("till", 5)],
    ),
    "shop.yaml": (
        f"# {PURPOSE}\nname: x\n\n# TODO: round up\ntill:\n  limit: 4\n",
        [("name", 2), ("till", 5)],
    ),
}
WAYS_TO_SAVE = {
    "clean": lambda text: text,
    "byte-order mark": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 2),
    "no final newline": lambda text: text.rstrip("\n"),
    "trailing blank lines": lambda text: text + "\n  \n\n",
    "trailing spaces": lambda text: text.replace("\n", " \n"),
}


def outline(facts):
    return [(symbol.name, symbol.line) for symbol in facts.symbols]


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("name", SAMPLES)
def test_ways_of_saving_change_nothing(name, way):
    text, definitions = SAMPLES[name]
    facts = scan_file(name, WAYS_TO_SAVE[way](text).encode())
    assert (facts.problem, plain(facts.doc.summary), outline(facts)) == (None, PURPOSE, definitions)
    todos = [(note.line, note.message) for note in facts.notes]
    assert todos == ([(4, "TODO: round up")] if "TODO" in text else [])


@pytest.mark.parametrize("name", SAMPLES)
def test_a_suffix_in_capitals(name):
    text, definitions = SAMPLES[name]
    assert outline(scan_file(name.upper(), text.encode())) == definitions


@pytest.mark.parametrize("name", SAMPLES)
def test_an_empty_file_is_no_flaw(name):
    facts = scan_file(name, b"")
    assert (facts.problem, facts.doc, facts.symbols, facts.line_count) == (None, None, (), 0)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("name", SAMPLES)
def test_another_encoding_is_named_and_never_guessed(name, encoding):
    facts = scan_file(name, SAMPLES[name][0].encode(encoding))
    assert facts.problem.message.endswith("Save it as UTF-8.")
    assert (facts.text, facts.symbols) == ("", ())


@pytest.mark.parametrize("name", SAMPLES)
def test_a_stray_byte_is_named_with_its_line(name):
    problem = scan_file(name, b"\n\n\ncaf\xe9\n").problem
    assert (problem.line, problem.message) == (4, "Byte 0xe9 is not valid UTF-8. Save it as UTF-8.")


def test_utf_16_keeps_its_page(index_of):
    index = index_of({name: text.encode("utf-16") for name, (text, _) in SAMPLES.items()})
    assert all("UTF-16" in plain(index.files[name].summary) for name in SAMPLES)


def test_python_may_declare_its_encoding():
    facts = scan_file("shop.py", f'# coding: cp1252\n"""{PURPOSE}"""\n'.encode("cp1252"))
    assert plain(facts.doc.summary) == PURPOSE


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_ruff_counts_the_same_lines(index_of, way):
    text = WAYS_TO_SAVE[way]("# café\n\f\ndef run(code):\n    exec(code)\n")
    notes = index_of({"a.py": text.encode()}).files["a.py"].notes
    assert [(note.rule, note.line) for note in notes] == [("S102", 4)]


@pytest.mark.parametrize(
    ("name", "opening"),
    [("shop.yaml", "---\n"), ("shop.yaml", "\n--- \n"), *((name, "\n\n") for name in SAMPLES)],
)
def test_a_marker_or_blank_lines_above_the_purpose(name, opening):
    facts = scan_file(name, (opening + SAMPLES[name][0]).encode())
    assert plain(facts.doc.summary) == PURPOSE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: 1\nb:\n\tc: 2\n", "indented with a tab"),
        ("a: 1\nb:\N{NO-BREAK SPACE}2\nc: 3\n", "no-break space"),
        ("a: 1\nb: 2\n  c: 3\n", "mapping values are not allowed"),
    ],
)
def test_invalid_yaml_says_why(text, cause):
    problem = scan_file("a.yaml", text.encode()).problem
    assert cause in problem.message
    assert problem.line == 3
