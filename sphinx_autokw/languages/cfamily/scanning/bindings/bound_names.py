"""Collect what a file gives to Python, and make a symbol at each binding."""

from __future__ import annotations

import re
from inspect import cleandoc

from .....model.facts import Prose, Symbol
from .....model.kinds import SymbolKind
from .....text.lines import Lines
from .....text.prose import ProseSyntax, read_prose
from ...records import BoundName, ChainStep, Form, Handover, PythonPlace, expression_of
from ...spelling import last_name, name_parts
from ...vocabulary import CASTS, is_name
from ..type_reader import read_name
from ..uses.chains import is_standard
from ..words import CodeWords

_QUOTED_NAME = re.compile(r'"([A-Za-z_][\w.]*)"').fullmatch
_RAW_STRING = re.compile(r'R"([^(]*)\((.*)\)\1"', re.DOTALL).fullmatch
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "\n": ""}
_WRAPPERS = ("overload_cast", "overload_cast_", "vectorize", "method_adaptor", "cpp_function")


class BoundNames:
    """Collects the names that one file binds for Python."""

    def __init__(self, code: CodeWords, lines: Lines, own_names: set[str]) -> None:
        self.code, self._lines, self._own_names = code, lines, own_names
        self.bound: list[BoundName] = []
        self.handovers: list[Handover] = []
        self.symbols: list[Symbol] = []
        self._named: set[str] = set()

    def quoted(self, at: int) -> str:
        """The Python name in the string that stands here, if one does."""
        name = _QUOTED_NAME(self.code.words[at])
        return name[1] if name else ""

    def add(
        self,
        place: PythonPlace,
        shown_root: str,
        written: range,
        expression: str = "",
        doc: Prose | None = None,
    ) -> Symbol | None:
        """Add a bound name.

        `written` goes from the name to the binding's end. `shown_root` is what the code calls its root.
        """
        if expression and last_name(expression.rpartition("\t")[2][1:]) in self._own_names:
            self.bound.append(BoundName(place, expression, ""))
            return None
        code = self.code
        name = ".".join(filter(None, (shown_root, place.path)))
        parent, _, short_name = name.rpartition(".")
        offset = code.text.find(short_name, code.starts[written.start], code.end(written.start))
        symbol = Symbol(
            name,
            SymbolKind.BINDING,
            self._lines.at(code.starts[written.start]),
            self._lines.at(code.starts[max(written.stop - 1, written.start)]),
            parent if parent in self._named else "",
            short_name,
            offset,
            doc=doc,
        )
        self._named.add(name)
        self.symbols.append(symbol)
        self.bound.append(BoundName(place, expression, name))
        return symbol

    def docstring(self, pieces: list[range]) -> Prose | None:
        """A binding's docstring: the last of its arguments that consists only of strings."""
        words = self.code.words
        for piece in reversed(pieces):
            if piece and all(words[at].endswith('"') for at in piece):
                text = "".join(_unquoted(words[at]) for at in piece)
                line = self._lines.at(self.code.starts[piece.start])
                return read_prose(cleandoc(text), ProseSyntax.DOCSTRING, line)
        return None

    def named_by(self, scope: str, piece: range) -> str:
        """The expression of the definition that an argument names, through `&` and casts."""
        code, words = self.code, self.code.words
        at, stop = piece.start, piece.stop
        while at < stop:
            word = words[at]
            if word == "&":
                at += 1
            elif word == "(" and code.after(at) < stop:
                at = code.after(at)
            elif word == "(":
                at, stop = at + 1, stop - 1
            elif word in CASTS and (opening := code.after_angles(at + 1)):
                at = opening
            elif is_name(word) or word == "::":
                name = read_name(code, at, lambda _: None)
                if name.stop >= stop:
                    return "" if is_standard(name.text) else name_expression(scope, name.text)
                short_name = last_name(name.text)
                is_wrapper = short_name in _WRAPPERS or short_name.endswith("_CAST")
                if not is_wrapper or words[name.stop] != "(":
                    break
                opening = name.stop + 2 if words[name.stop + 1] == ")" else name.stop
                first = next(iter(code.split(opening + 1, code.after(opening) - 1)), range(0))
                at, stop = first.start, first.stop
            else:
                break
        return ""


def name_expression(scope: str, name: str) -> str:
    """The `Reference.expression` for a name, without the template arguments of its last part."""
    return expression_of(
        Form.PLAIN, scope, ChainStep.NAME + "::".join((*name_parts(name)[:-1], last_name(name)))
    )


def _unquoted(literal: str) -> str:
    if raw := _RAW_STRING(literal):
        return raw[2]
    return _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), literal.partition('"')[2][:-1])
