"""Jupyter notebooks, as one Markdown text of their cells. Outputs and attachments are never read."""

from __future__ import annotations

import json
import re

import msgspec

from ...model.facts import Facts, Problem, Source
from ...text.highlight import highlight, lexer_for_language
from ...text.prose import printable
from ...text.tokens import unpack
from .findings import Findings
from .markdown import MarkdownReader
from .notebook_code import as_links, with_code

#: An empty text would make the file's own stand in, outputs and all.
_NO_TEXT = "\n"
_PYTHON = ("python", "python3", "ipython", "ipython3")
_EMBEDDED = re.compile(r"(data:[\w/+.-]{1,80};base64,)[\w+/=]+")


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Language(msgspec.Struct):
    name: str = ""
    language: str = ""


class _Metadata(msgspec.Struct):
    language_info: _Language | None = None
    kernelspec: _Language | None = None


class _Notebook(msgspec.Struct):
    cells: list[_Cell]
    metadata: _Metadata | None = None


def scan(source: Source) -> Facts:
    # Parsers' messages may quote the file, so none is passed on.
    try:
        notebook = msgspec.convert(json.loads(source.text), _Notebook)
    except json.JSONDecodeError as error:
        message = f"It is not valid JSON at line {error.lineno} of the file, so its cells cannot be shown."
        return Facts(text=_NO_TEXT, problem=Problem(message))
    except (msgspec.ValidationError, RecursionError, ValueError):
        message = "It is not a notebook of format 4. Open it in Jupyter and save it again."
        return Facts(text=_NO_TEXT, problem=Problem(message))

    language = _language_of(notebook)
    cells = [
        (cell.cell_type == "code", text)
        for cell in notebook.cells
        if cell.cell_type in ("code", "markdown") and (text := _text_of(cell))
    ]
    shown = [_fenced(text, language) if is_code else text for is_code, text in cells]
    found = Findings("\n\n".join(shown) + "\n")
    line, code = 1, []
    for (is_code, text), as_shown in zip(cells, shown, strict=True):
        if is_code:
            offset = found.lines.start(line + 1)
            code.append((offset, text))
            for start, end, style in unpack(highlight(text, lexer_for_language(language))):
                found.style(offset + start, offset + end, style)
        else:
            MarkdownReader(text, line, found).read()
        line += as_shown.count("\n") + 2
    document = as_links(found.facts())
    return with_code(document, source.name, code) if language in _PYTHON and code else document


def _language_of(notebook: _Notebook) -> str:
    metadata = notebook.metadata or _Metadata()
    name = (metadata.language_info or _Language()).name or (metadata.kernelspec or _Language()).language
    return name.lower() if re.fullmatch(r"[\w+#-]{1,30}", name) else "python"


def _text_of(cell: _Cell) -> str:
    text = "".join(cell.source).replace("\r\n", "\n").replace("\r", "\n")
    return _EMBEDDED.sub(r"\1…", printable(text)).rstrip().lstrip("\n")


def _fenced(code: str, language: str) -> str:
    fence = "`" * max(3, max(map(len, re.findall("`+", code)), default=0) + 1)
    return f"{fence}{language}\n{code}\n{fence}"
