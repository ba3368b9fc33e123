"""What the scanner lists for one file."""

from textwrap import dedent

import pytest

from sphinx_autokw.languages.python.names import names_of
from sphinx_autokw.model.markup import plain
from sphinx_autokw.scan.file import scan_file


def scan(text, name="module.py"):
    facts = scan_file(name, dedent(text).removeprefix("\n").encode())
    assert facts.problem is None
    return facts


def listed(text, *fields):
    return [(symbol.name, *(getattr(symbol, field) for field in fields)) for symbol in scan(text).symbols]


def test_classes_functions_and_methods_with_the_lines_of_their_names():
    text = '''
        """The class provides: def nothing(): pass"""
        @decorated(
            twice,
        )
        class Outer:
            class Inner:
                async def fetch(self):
                    def helper():
                        return [
                            1,
                        ]
            # def commented(): ...

        def \\
            late(): pass
    '''
    assert listed(text, "kind", "line", "end_line", "local") == [
        ("Outer", "class", 5, 11, False),
        ("Outer.Inner", "class", 6, 11, False),
        ("Outer.Inner.fetch", "method", 7, 11, False),
        ("Outer.Inner.fetch.helper", "function", 8, 11, True),
        ("late", "function", 15, 15, False),
    ]


def test_each_conditional_definition_and_overload_is_listed():
    text = """
        if windows:
            def home(): ...
        else:
            def home(): ...
        try:
            class Fast: ...
        finally:
            @typing.overload
            def get(key: int): ...
            def get(key): ...
    """
    assert listed(text, "line", "declaration") == [
        ("home", 2, False),
        ("home", 4, False),
        ("Fast", 6, False),
        ("get", 9, True),
        ("get", 10, False),
    ]


def test_labels_tell_kinds_of_member_apart():
    text = """
        class Box:
            size: int
            def __init__(self):
                self.content = []
                local = 1
            @property
            def full(self): ...
            @full.setter
            def full(self, value): ...
            @classmethod
            def make(cls): ...
            @staticmethod
            def fits(): ...
            async def send(self): ...
    """
    assert listed(text, "label")[1:] == [
        ("Box.size", "attribute"),
        ("Box.__init__", ""),
        ("Box.content", "attribute"),
        ("Box.full", "property"),
        ("Box.full", "property"),
        ("Box.make", "class method"),
        ("Box.fits", "static method"),
        ("Box.send", "async method"),
    ]


def test_constants_variables_and_aliases_are_listed_once():
    text = """
        LIMIT = 4  # not part of it
        LIMIT = 5
        names: list[str] = [
            "a",
        ]
        first, (second, *rest) = pairs
        T = TypeVar("T")
        Path: TypeAlias = "str | bytes"
        type Pair[V] = tuple[V, V]
        for index in names: pass
        other.attribute = table["key"] = 1
    """
    assert listed(text, "kind", "line", "signature") == [
        ("LIMIT", "constant", 1, " = 4"),
        ("names", "variable", 3, ': list[str] = ["a"]'),
        ("first", "variable", 6, ""),
        ("second", "variable", 6, ""),
        ("rest", "variable", 6, ""),
        ("T", "type", 7, ' = TypeVar("T")'),
        ("Path", "type", 8, ': TypeAlias = "str | bytes"'),
        ("Pair", "type", 9, "[V] = tuple[V, V]"),
    ]


def test_the_value_of_a_secret_is_not_repeated():
    assert listed('API_KEY = "abc"\nTOKEN_LENGTH = 8', "signature") == [
        ("API_KEY", ""),
        ("TOKEN_LENGTH", " = 8"),
    ]


@pytest.mark.parametrize(
    "signature",
    [
        "()",
        "(a, /, b=1, *args, c: int = 2, **rest) -> list[int]",
        "(a, *, b={1: 2}, c='#:')",
        "(a=items[1:], b=items[::])",
        "(a=lambda: ())",
        "(a=lambda x: x) -> 'Later'",
        "[T: int, *Ts, **P](a: T) -> T",
    ],
)
def test_a_signature_is_as_written(signature):
    assert listed(f"def f{signature}: ()", "signature") == [("f", signature)]


def test_a_signature_is_one_line_without_comments():
    text = """
        def f(
            a,  # first: this
            b=(),  # (last)
        ):  # noqa: E501
            pass
    """
    assert listed(text, "signature") == [("f", "(a, b=())")]


@pytest.mark.parametrize("following", ["()", "[] or f()", "(\n).x", "{}", "(a, b) = 1, 2"])
def test_a_definition_ends_before_the_brackets_of_the_next_statement(following):
    assert listed(f"def f():\n    g(\n    )\n\n{following}\n", "end_line")[0] == ("f", 3)


@pytest.mark.parametrize("value", ["(a\n or []\n)", "(a if b\n else ()\n)", "[a, [\n]\n]", "a \\\n(\n)"])
def test_a_definition_ends_after_its_own_brackets(value):
    assert listed(f"x = {value}\nif (): pass", "end_line") == [("x", 3)]


def test_bases_and_decorators_are_as_written():
    text = """
        @tools.register("name")
        @final
        class Table(base.Mapping[str, int], make(), metaclass=Meta): ...
    """
    assert listed(text, "bases", "decorators") == [
        ("Table", ("base.Mapping", "make(…)"), ("tools.register", "final"))
    ]


def test_docstrings_and_doc_comments():
    facts = scan('''
        # A comment.
        """The module. More."""
        #: Above,
        #: on two lines.
        A = 1
        B = 2  #: Beside.
        C = 3
        """Below."""
        # An ordinary comment.
        D = 4
        def f():
            "In " "two parts."
        def g():
            f"Not {a} docstring."
    ''')
    assert (plain(facts.doc.summary), facts.doc.line) == ("The module.", 2)
    assert {symbol.name: symbol.doc and plain(symbol.doc.summary) for symbol in facts.symbols} == {
        "A": "Above, on two lines.",
        "B": "Beside.",
        "C": "Below.",
        "D": None,
        "f": "In two parts.",
        "g": None,
    }


def test_an_underscore_is_private_unless_all_lists_it():
    text = '__all__ = ["_shown"]\n_shown = _hidden = plain = 1'
    assert [name for name, private in listed(text, "private") if private] == ["_hidden"]


def test_an_all_that_is_partly_computed_counts_as_absent():
    assert names_of(scan('__all__ = ("a", "b")')).exports == ("a", "b")
    assert names_of(scan('__all__ = ["a"] + other.__all__')).exports is None


def test_a_stub_is_read_as_python():
    facts = scan("class Native:\n    size: int\n    def run(self) -> None: ...", "native.pyi")
    assert facts.language == "python"
    assert [symbol.name for symbol in facts.symbols] == ["Native", "Native.size", "Native.run"]


@pytest.mark.parametrize(
    "code",
    [
        "class Box[T = int, *Ts = *tuple[int], **P = [int]]: ...",
        'print(f"{table["key"]!r:>{width}} {{{ {1: 2} }}} {x=}")',
        'print(f"""{\n    value  # }\n}""")',
        'print(t"{name!r} {value:{width}}")',
        "try: pass\nexcept* OSError: pass",
        "try: pass\nexcept OSError, ValueError: pass",
        "match = case = type = 1\nmatch match:\n    case Point(x=0) | [1, *_] | {'k': -1, **r} if case: pass",
        "with (open(a) as b, open(c) as d): pass",
        "x = 1if y else 0x_ff",
    ],
)
def test_newer_and_odd_syntax_is_read(code):
    assert listed(f"{code}\ndef after(): ...", "line")[-1] == ("after", code.count("\n") + 2)


@pytest.mark.parametrize(
    "content",
    [
        b"x = 1\r\n\r\ndef caf\xc3\xa9(): ...\r\n",
        b"x = 1\r\rdef caf\xc3\xa9(): ...",
        b"\xef\xbb\xbfx = '\xe2\x80\xa8'\n\x0c\ndef caf\xc3\xa9(): ...",
        b"# coding: latin-1\n\ndef caf\xe9(): ...",
    ],
)
def test_encodings_and_line_breaks_move_nothing(content):
    facts = scan_file("module.py", content)
    symbol = facts.symbols[-1]
    assert (symbol.name, symbol.line) == ("café", 3)
    assert facts.text.startswith("café(", symbol.offset)


@pytest.mark.parametrize("code", ["print 'old'", "def f(:", "x = 'open", "x = b'a' 'b'", "x = $"])
def test_a_file_that_does_not_parse_says_why_and_keeps_its_text(code):
    facts = scan_file("module.py", f"a = 1\n{code}\n".encode())
    assert facts.problem.message.startswith("It does not parse as Python 3: ")
    assert code in facts.text


def test_valid_python_that_the_parser_refuses_is_not_called_invalid():
    facts = scan_file("module.py", b"x = (" + b"'a' " * 4000 + b")")
    assert facts.problem.message.startswith("The parser, libcst, cannot read it: ")


@pytest.mark.parametrize("code", ["print 'old'", "def f(:", "x = 'open", "x = $", "  x = 1", "x = (1]"])
def test_a_syntax_error_is_on_its_line(code):
    assert scan_file("module.py", f"a = 1\n\n{code}\n\nb = 2\nc = 3\n".encode()).problem.line == 3


def test_newer_syntax_is_not_blamed_for_a_later_error():
    content = b't"new"\n' + b"a = 1\n" * 9 + b"a = = 1\n"
    assert scan_file("module.py", content).problem.line == 11


@pytest.mark.parametrize(
    ("body", "complexity"),
    [
        ("with a: pass", 1),
        ("if a: pass\nelif b: pass\nelse: pass", 3),
        ("return a and b or c if d else e", 4),
        ("for a in b: pass\nelse: pass\nwhile a: pass", 4),
        ("try: pass\nexcept A: pass\nexcept B: pass\nelse: pass\nfinally: pass", 4),
        ("[a for b in c if d for a in b]", 4),
        ("assert a and b", 2),
        ("match a:\n    case 1: pass\n    case 2: pass\n    case _: pass", 3),
        ("def inner():\n    if a: pass", 1),
        ("return lambda: a or b", 2),
    ],
)
def test_complexity(body, complexity):
    assert listed("def f():\n    " + body.replace("\n", "\n    "), "complexity")[0] == ("f", complexity)
