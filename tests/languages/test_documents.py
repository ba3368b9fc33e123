"""Markdown, rst and notebooks, and where their links lead."""

import json

import pytest

from sphinx_autokw.languages.documents.linker import DocumentLinker
from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.model.facts import Facts
from sphinx_autokw.model.links import Target
from sphinx_autokw.model.markup import plain
from sphinx_autokw.scan.file import scan_file
from sphinx_autokw.text.tokens import Style, unpack

MARKDOWN = """\
<!-- Copyright 2020 Someone -->
# The `tool`

[![build](https://ci.example/b.svg)](https://ci.example) <img src="logo.svg">

[Docs](docs/) | [Chat](https://chat.example)

It maps *trees*. Call `run()` with
`--fast`, not `a + b`; see [api.md](api.md#top) and [the guide][guide].

````
```
# not a heading, `hidden` [x](hidden.md)
```
````

Use
---

::: pkg.core

### Deep

```{toctree}
:hidden:

Start <start>
```

:::{note}
# Boxed {func}`~pkg.f`
:::

## End

[guide]: <my guide.md>
"""

RST = """\
.. Copyright 2020 Someone
   ``commented``

.. _top:

=====
Guide
=====

.. image:: logo.svg

|build| |docs|

It maps WSGI_ trees. Call ``run()`` or :meth:`~pkg.App.go`, and see :doc:`the
start <start>`::

    Literal
    -------
    ``hidden``

Use
===

.. code-block:: rst

   .. include:: hidden.rst

.. note::

   .. literalinclude:: ../x.py

Deep
----

.. toctree::
   :maxdepth: 1

   api

End
===

.. automodule:: pkg.core
.. autoclass:: App
.. _WSGI: https://wsgi.example
"""


def scan(name, text):
    return scan_file(name, text.encode())


def outline(facts):
    return [(symbol.name, symbol.parent, symbol.line, symbol.end_line) for symbol in facts.symbols]


def test_markdown():
    facts = scan("a.md", MARKDOWN)
    assert (facts.title, plain(facts.doc.summary), facts.doc.line) == ("The tool", "It maps trees.", 8)
    assert outline(facts) == [
        ("The tool", "", 2, 36),
        ("Use", "The tool", 17, 33),
        ("Deep", "Use", 22, 33),
        ("End", "The tool", 34, 36),
    ]
    assert {word.term: word.lines for word in facts.keywords} == {
        "tool": (2,),
        "run": (8,),
        "--fast": (9,),
        "pkg.f": (31,),
    }
    assert [(link.name, link.line) for link in facts.imports] == [
        ("logo.svg", 4),
        ("docs/", 6),
        ("api.md#top", 9),
        ("my guide.md", 9),
        ("pkg.core", 20),
        ("start", 27),
    ]


def test_rst():
    facts = scan("a.rst", RST)
    assert (facts.title, plain(facts.doc.summary), facts.doc.line) == ("Guide", "It maps WSGI trees.", 14)
    assert outline(facts) == [
        ("Guide", "", 7, 45),
        ("Use", "Guide", 21, 39),
        ("Deep", "Use", 32, 39),
        ("End", "Guide", 40, 45),
    ]
    assert {word.term: word.lines for word in facts.keywords} == {"run": (14,), "pkg.App.go": (14,)}
    assert [(link.name, link.line) for link in facts.imports] == [
        ("logo.svg", 10),
        ("start", 15),
        ("../x.py", 30),
        ("api", 38),
        ("pkg.core", 43),
        ("pkg.core.App", 44),
    ]


@pytest.mark.parametrize(("name", "text"), [("a.md", MARKDOWN), ("a.rst", RST)])
def test_offsets_point_at_what_they_name(name, text):
    facts = scan(name, text)
    placed = [found for found in (*facts.imports, *facts.symbols) if found.offset >= 0]
    assert len(placed) >= 8
    for found in placed:
        assert text.startswith(found.name, found.offset)
        assert text.count("\n", 0, found.offset) + 1 == found.line
    edges = [edge for start, end, _ in unpack(facts.tokens) for edge in (start, end)]
    assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("---\ntitle: 'From: matter'\n---\n# Heading\n", "From: matter"),
        ("---\ntitle: [broken\n---\n# Heading\n", "Heading"),
        ('<h1 align="center"><b>Big</b> &amp; bold</h1>\n', "Big & bold"),
        ("Some words first.\n\n## A section\n", ""),
    ],
)
def test_markdown_titles(text, title):
    assert scan("a.md", text).title == title


def notebook(*cells):
    return json.dumps({"cells": cells, "metadata": {"widgets": "unpublished"}, "nbformat": 4}, indent=1)


def test_a_notebook_shows_only_its_cells():
    text = notebook(
        {
            "cell_type": "markdown",
            "source": ["# Study\n", "It counts words.\n```"],
            "attachments": "unpublished",
        },
        {"cell_type": "code", "source": "# no heading\nimport os", "outputs": [{"text": "unpublished"}]},
        {"cell_type": "markdown", "source": "## Result\n![](data:image/png;base64,unpublished)"},
    )
    facts = scan("a.ipynb", text)
    assert "unpublished" not in repr(facts)
    assert "```python\n# no heading\nimport os\n```" in facts.text
    assert outline(facts) == [("Study", "", 1, 11), ("Result", "Study", 10, 11)]
    assert ("import", Style.KEYWORD) in [(facts.text[a:b], style) for a, b, style in unpack(facts.tokens)]


@pytest.mark.parametrize(
    "text", ['{"cells": [{"outputs": "unpublished"', '{"worksheets": "unpublished"}', '["unpublished"]']
)
def test_an_invalid_notebook_says_so_and_shows_nothing(text):
    facts = scan("a.ipynb", text)
    assert facts.problem
    assert "unpublished" not in repr(facts)


def test_a_notebook_without_cells_shows_nothing():
    assert scan("a.ipynb", notebook()).text.strip() == ""


TREE = dict.fromkeys(
    (
        *("README.md", "setup.cfg", "docs/conf.py", "docs/api.rst", "docs/sub/my page.md", "docs/sub/two.md"),
        *("docs/sub/two.rst", "docs/sub/run.py", "tools/README.md", "tools/x.py", "a/util.py", "b/util.py"),
        *("src/pkg/__init__.py", "src/pkg/inner/__init__.py", "tests/json.py"),
        *("tests/conftest.py", "example/tests/conftest.py"),
    ),
    Facts(),
) | {
    "src/pkg/__init__.py": scan_file("__init__.py", b"from .core import App"),
    "src/pkg/core.py": scan_file("core.py", b"class App:\n    def run(self): ..."),
}


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        ("md", "[x](../api.rst#top)", "docs/api.rst"),
        ("md", "[x](../api)", "docs/api.rst"),
        ("md", "[x](my%20page.md?raw=1)", "docs/sub/my page.md"),
        ("md", "[x](/tools/x.py)", "tools/x.py"),
        ("md", "[x](../../tools/)", "tools/README.md"),
        ("md", "[x](../..)", "README.md"),
        ("md", "[x](../../../README.md) [y](/../../README.md)", None),
        ("md", "[x](https://a.example/README.md) [y](#top) [z](page.md) [w](gone.md)", None),
        ("md", "`tools/x.py`", "tools/x.py"),
        ("md", "`run.py`", "docs/sub/run.py"),
        ("md", "`setup.cfg`, `/tools/x.py`, `tests/conftest.py` and your `run.py`", None),
        ("md", "```{eval-rst}\n.. automodule:: pkg.core\n```", "src/pkg/core.py"),
        ("rst", ":doc:`/api`", "docs/api.rst"),
        ("rst", ":doc:`two`", None),
        ("rst", ":download:`it </../tools/x.py>`", "tools/x.py"),
        ("rst", "`it <run.py>`_", "docs/sub/run.py"),
        ("rst", ".. include:: /README.md", None),
        ("rst", ".. automodule:: pkg", "src/pkg/__init__.py"),
        ("rst", ".. autoclass:: pkg.core.App", "src/pkg/core.py"),
        ("rst", ".. autoclass:: pkg.core.Gone", None),
        ("rst", ".. module:: util\n.. module:: inner\n.. module:: json", None),
    ],
)
def test_links_lead_only_where_it_is_certain(suffix, text, expected):
    path = f"docs/sub/page.{suffix}"
    links = DocumentLinker(workspace_of(TREE | {path: scan(f"page.{suffix}", text)})).link(path)
    assert [dependency.path for dependency in links.dependencies] == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("name", "text", "written", "symbol"),
    [
        ("page.md", "::: pkg.App\n    options:\n      members: true", "pkg.App", "App"),
        ("page.md", "::: pkg.core.App.run", "pkg.core.App.run", "App.run"),
        ("page.rst", ".. currentmodule:: pkg\n.. autoclass:: App(x)", "App", "App"),
    ],
)
def test_a_directive_that_shows_a_definition_mentions_it(name, text, written, symbol):
    facts = scan(name, text)
    links = DocumentLinker(workspace_of(TREE | {name: facts})).link(name)
    (reference,) = facts.references
    assert facts.text[reference.offsets[0] :][: reference.length] == written
    assert links.references == (Target("src/pkg/core.py", symbol),)
    assert [dependency.path for dependency in links.dependencies] == ["src/pkg/core.py"]


@pytest.mark.parametrize(
    ("above", "is_comment"),
    [
        ("", False),
        ("```{r}\n1\n```", False),
        ("(top)=", True),
        ("```{note}\nSo.\n```", True),
        ("{doc}`a`", True),
    ],
)
def test_a_percent_sign_starts_a_comment_only_in_myst(above, is_comment):
    facts = scan("page.md", f"{above}\n\n% of users read [this](b.md).\n")
    assert ("b.md" not in [each.name for each in facts.imports]) == is_comment


@pytest.mark.parametrize(
    ("text", "title", "headings"),
    [
        ("---\ntitle: Guide\n---\n# Start", "Guide", ["Start"]),
        ("---\n# A remark\ntags: [a]\n---\n# Start", "Start", ["Start"]),
        ("---\ntitle: {{ page.name }}: more\n---\n# Start", "Start", ["Start"]),
        ("---\n---\n# Start", "Start", ["Start"]),
        ("---\n\n# Start\n\nSome words.\n\n---\n\n# End", "Start", ["Start", "End"]),
        ("---\n\n# Start\n\nPlease note: it is a draft\n\n---\n", "Start", ["Start"]),
        ("---\n# Start\n", "Start", ["Start"]),
    ],
)
def test_a_leading_rule_is_front_matter_only_around_settings(text, title, headings):
    facts = scan("page.md", text)
    assert (facts.title, [symbol.name for symbol in facts.symbols]) == (title, headings)
