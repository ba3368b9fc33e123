"""Docstrings and comments, from text to `markup`."""

from textwrap import dedent

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sphinx_autokw.model.markup import Node, Tag, descendants, plain
from sphinx_autokw.text.prose import MAX_PARSED, ProseSyntax, read_prose
from sphinx_autokw.text.prose.summary import MAX_SUMMARY

SYNTAXES = ("docstring", "comment", "rst", "markdown")
INLINE = {"code", "em", "strong", "url", "ref"}
BLOCKS = {"p", "rubric", "pre", "quote", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "th", "td"}


def shown(parts):
    """Parts as `tag=value(children)`."""
    return "".join(
        part
        if isinstance(part, str)
        else f"{part.tag}{part.value and '='}{part.value}({shown(part.children)})"
        for part in parts
    )


def summary(text, syntax="docstring"):
    return shown(read_prose(text, syntax, 1).summary)


def rest(text, syntax="docstring"):
    return shown(read_prose("Do it.\n\n" + dedent(text).strip("\n"), syntax, 1).rest)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Open the\nfile. Then read.", "Open the file."),
        ("Take a name, e.g. Ada, i.e. text. More.", "Take a name, e.g. Ada, i.e. text."),
        ("Take lists, sets etc. as input. More.", "Take lists, sets etc. as input."),
        ("Call ``a. B`` on 1.5 of os.path. More.", "Call code(a. B) on 1.5 of os.path."),
        ("Add (see above. It helps) them. More.", "Add (see above. It helps) them."),
        ("Multiply A and B. The result is new.", "Multiply A and B."),
        ("**Stop. Now** please.", "strong(Stop.)"),
        ("打开文件。然后读取。", "打开文件。"),
        ("This one is wrapped\n    with an indent. More.", "This one is wrapped with an indent."),
        ("add(a, b) -> Tensor\n\nAdd them. More.", "Add them."),
        ("pkg.mod\n~~~~~~~\n\nHolds things.", "Holds things."),
        ("Returns: the size.", "Returns: the size."),
        ("Args:\n    x: A number.", ""),
        ("https://example.org/spec#part\n\nSends no referrer.", "Sends no referrer."),
        ("shop.carts\n\nHolds carts.", "Holds carts."),
        ("PR #3263", ""),
        ("int total = sum(a, b);", ""),
        ("Allow implicit conversion:", "Allow implicit conversion."),
        ("Log figures such as:\n\n- pages\n- items", "Log figures such as…"),
        ("Send them in order\nWe stop at ten.", "Send them in order"),
        ("Send them to\nThe Hague.", "Send them to The Hague."),
    ],
)
def test_summary_is_the_first_sentence(text, expected):
    assert summary(text) == expected


def test_the_rest_follows_the_sentence():
    prose = read_prose("One. Two\nlines.\n\nThree.", "docstring", 7)
    assert (shown(prose.rest), prose.line) == ("p(Two lines.)p(Three.)", 7)


def test_a_long_sentence_is_cut_and_goes_on():
    prose = read_prose("word " * 200, "docstring", 1)
    assert len(plain(prose.summary)) <= MAX_SUMMARY
    assert plain(prose.summary + prose.rest).count("word") == 200


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_blank_text_is_no_prose(syntax):
    assert read_prose(" \n\n ", syntax, 1) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (":class:`~a.B`", "ref=a.B(B)"),
        (":py:meth:`run it <a.B.run>`", "ref=a.B.run(run it)"),
        (":func:`.f()`", "ref=f(f())"),
        (":func:`!f`", "code(f)"),
        ("[`B`][a.B]", "ref=a.B(B)"),
        (":ref:`the guide <guide>` :pep:`8` :envvar:`HOME`", "the guide PEP 8 code(HOME)"),
        ("`site <https://a.example/x>`_", "url=https://a.example/x(site)"),
        ("(see https://a.example/f_(x))", "(see url=https://a.example/f_(x)(https://a.example/f_(x)))"),
        ("[site](https://a.example)", "url=https://a.example(site)"),
        ("`click <javascript:alert(1)>`_", "click"),
        ("*so* **very** \\*args", "em(so) strong(very) *args"),
    ],
)
def test_inline_markup(text, expected):
    assert summary(text) == expected


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize(
    "text",
    [
        "Keeps <script>alert(1)</script>, add_, *x, |y| and ``` as text.",
        "Uses std::vector<T> in __init__ with *args and **kwargs.",
    ],
)
def test_what_is_no_markup_stays(text, syntax):
    assert read_prose(text, syntax, 1).summary == (text,)


def test_stars_in_comments_stay():
    text = "Gives a*b*c for char *p, int* q and f[i](x)."
    assert read_prose(text, "comment", 1).summary == (text,)


@pytest.mark.parametrize(
    ("text", "syntax"),
    [
        (":param x: The\n    size.\n:type x: int\n:returns: It is.\n:raises KeyError: Never.", "docstring"),
        (
            "Args:\n    x (int): The\n        size.\nReturns:\n    It is.\n\nRaises:\n    KeyError: Never.",
            "docstring",
        ),
        (
            "Parameters\n----------\nx : int\n    The size.\n\nReturns\n-------\nIt is.\n\n"
            "Raises\n------\nKeyError\n    Never.",
            "docstring",
        ),
        ("@param {int} x - The\nsize.\n@return It is.\n@throws KeyError Never.", "comment"),
    ],
)
def test_every_style_of_parameters_reads_alike(text, syntax):
    assert rest(text, syntax) == (
        "rubric(Parameters)dl(dt(code(x) (code(int)))dd(p(The size.)))"
        "rubric(Returns)p(It is.)rubric(Raises)dl(dt(code(KeyError))dd(p(Never.)))"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (".. note:: Mind\n   this.", "admonition=Note(p(Mind this.))"),
        (".. versionadded:: 2.0\n   The flag.", "admonition=Added in version 2.0(p(The flag.))"),
        (".. deprecated:: use g", "admonition=Deprecated(p(use g))"),
        ("Warning:\n    Slow.", "admonition=Warning(p(Slow.))"),
        ('!!! tip "Hint"\n    Cache it.', "admonition=Hint(p(Cache it.))"),
        (">>> f(*a)\n1\n\n>>> g()", "pre=pycon(>>> f(*a)\n1\n\n>>> g())"),
        ("Like so::\n\n    a *b* c", "p(Like so:)pre(a *b* c)"),
        (".. code-block:: c\n   :linenos:\n\n   int x;", "pre=c(int x;)"),
        ("```python\n# one\n\nx = 1\n```", "pre=python(# one\n\nx = 1)"),
        ("Like so:\n    y = f(x)\n    g(y)", "p(Like so:)pre(y = f(x)\ng(y))"),
        (
            "Steps:\n- one\n  more\n- two\n\n  1. deep",
            "p(Steps:)ul(li(p(one more))li(p(two)ol(li(p(deep)))))",
        ),
        ("3. third", "p(3. third)"),
        ("It is a\n- b at most.", "p(It is a - b at most.)"),
        ("a: One.\nb: Two.", "dl(dt(code(a))dd(p(One.))dt(code(b))dd(p(Two.)))"),
        ("==  ==\na   b\n==  ==\n1   2\n==  ==", "table(tr(th(p(a))th(p(b)))tr(td(p(1))td(p(2))))"),
        ("+---+\n| a\n+---+", "pre(+---+\n| a\n+---+)"),
        ("## Use\n\n| a |\n|---|\n| 1 |", "rubric(Use)table(tr(th(a))tr(td(1)))"),
        (".. note: mistyped", "p(note: mistyped)"),
    ],
)
def test_blocks(text, expected):
    assert rest(text) == expected


def test_doxygen_and_javadoc():
    text = (
        "\\brief Fill \\p out with {@code a<b}.\n<p>More.\n@code{.cpp}\nf(*p);\n@endcode\n\\param[in] n Size."
    )
    prose = read_prose(text, "comment", 1)
    assert shown(prose.summary) == "Fill code(out) with code(a<b)."
    assert (
        shown(prose.rest) == "p(More.)pre=cpp(f(*p);)rubric(Parameters)dl(dt(code(n) (code(in)))dd(p(Size.)))"
    )


def test_markdown():
    text = "{class}`~a.B` [x](a.md) [y](https://a.example)\n\n```{note}\nMind.\n```\n\n> [!TIP]\n> Try."
    assert rest(text, "markdown") == (
        "p(ref=a.B(B) x url=https://a.example(y))admonition=Note(p(Mind.))admonition=Tip(p(Try.))"
    )


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("docstring", ".. include:: {}"),
        ("rst", ".. raw:: html\n   :file: {}"),
        ("rst", ".. csv-table::\n   :file: {}"),
        ("docstring", ".. py:function:: f({})"),
        ("markdown", "```{{include}} {}\n```"),
        ("markdown", "<iframe src='{}'>"),
    ],
)
def test_directives_and_html_are_only_shown(tmp_path, syntax, text):
    secret = tmp_path / "secret.txt"
    secret.write_text("unpublished")
    (block,) = read_prose(text.format(secret), syntax, 1).rest
    assert block.tag == "pre"
    assert str(secret) in plain([block])
    assert "unpublished" not in plain([block])


def test_a_huge_text_is_preformatted():
    body = "- item\n" * MAX_PARSED
    prose = read_prose(f"Data.\n\n{body}", "docstring", 1)
    assert (prose.summary, prose.rest) == (("Data.",), (Node("pre", (body.rstrip(),)),))


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize(
    "text", ["- " * 3000 + "end", "*a " * 1500 + "end" + " a*" * 1500, ".. note:: " * 900 + "end"]
)
def test_deep_nesting_keeps_its_words(text, syntax):
    prose = read_prose(text, syntax, 1)
    assert "end" in plain(prose.summary + prose.rest)


PIECES = [
    *"\n\n\n `*_|<>[]():\\-#\t\0\udc80",
    *(
        "\n    ",
        "\n\n",
        "word",
        "``",
        "```",
        "::",
        ".. ",
        "note",
        "Args:",
        "Returns",
        "\n---\n",
        ":param ",
        "@param ",
    ),
    *(
        ":class:",
        ">>> ",
        "1. ",
        "- ",
        "https://a.b",
        "javascript:x",
        "+--+",
        "==  ==",
        "{note}",
        "!!! x",
        ":type ",
    ),
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(SYNTAXES))
def test_any_text_gives_only_allowed_nodes(text, syntax):
    if prose := read_prose(text, syntax, 1):
        assert msgspec.msgpack.encode(prose)
        assert {node.tag for node in descendants(prose.summary)} <= INLINE
        assert {node.tag for node in descendants(prose.rest)} <= INLINE | BLOCKS | {"admonition"}
        urls = [node.value for node in descendants(prose.summary + prose.rest) if node.tag == "url"]
        assert all(url.startswith("https://") for url in urls)


def test_the_names_under_see_also_are_references():
    prose = read_prose("Do.\n\nSee Also\n--------\nmean, np.std : Others.\nvar", ProseSyntax.DOCSTRING, 1)
    assert [node.value for node in descendants(prose.rest) if node.tag == Tag.REF] == [
        "mean",
        "np.std",
        "var",
    ]


def test_a_percent_sign_opens_no_comment_in_markdown():
    assert (
        plain(read_prose("% of users who paid.", ProseSyntax.MARKDOWN, 1).summary) == "% of users who paid."
    )
