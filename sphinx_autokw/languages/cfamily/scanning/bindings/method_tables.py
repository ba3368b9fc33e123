"""Read what Python's C API binds: a `PyModuleDef` or `PyTypeObject`, and the methods that it lists."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...records import PythonPlace
from ...vocabulary import is_name, word_set
from ..regions import Region
from .bound_names import BoundNames

ROW_TABLES = word_set("PyMethodDef PyGetSetDef PyMemberDef")
_TYPES = word_set("PyTypeObject PyType_Spec")
TABLE_TYPES = ROW_TABLES | _TYPES | {"PyModuleDef", "PyType_Slot"}
_LONGEST_HEAD = 10


class CTable(NamedTuple):
    """A variable of a type of Python's C API, such as `PyMethodDef`, with its initialiser."""

    type: str
    scope: str
    brace: int


class TableReader:
    """Reads the C API's method tables in one file. A table counts once a module or type names it."""

    def __init__(self, names: BoundNames, regions: Sequence[Region]) -> None:
        self._names, self._code, self._words = names, names.code, names.code.words
        self._tables: dict[str, CTable] = {}
        #: By variable: the values of `variable.field = value;`.
        self._assigned: dict[str, list[int]] = {}
        for region in regions:
            for at in range(region.first, region.stop):
                if self._words[at] in TABLE_TYPES:
                    self._table(at, region.scope)
                elif self._words[at].startswith(("tp_", "m_")) and self._words[at + 1] == "=":
                    self._assigned.setdefault(self._words[at - 2], []).append(at + 2)

    def _table(self, at: int, scope: str) -> None:
        head = self._words[at + 1 : at + _LONGEST_HEAD]
        if "{" not in head:
            return
        head = head[: head.index("{")]
        name = next(filter(is_name, head), "")
        if name and not {";", ")", "(", "*"}.intersection(head):
            self._tables[name] = CTable(self._words[at], scope, at + 1 + len(head))

    def read(self) -> None:
        """Add the names that the file's modules and types bind."""
        owners = {name: at for name in self._tables if (at := self._title(name)) is not None}
        modules = [
            self._names.quoted(at) for name, at in owners.items() if self._tables[name].type not in _TYPES
        ]
        for variable, at in sorted(owners.items(), key=lambda each: self._tables[each[0]].type in _TYPES):
            table, title = self._tables[variable], self._names.quoted(at)
            place = PythonPlace(title)
            if table.type in _TYPES:
                module, _, name = title.rpartition(".")
                if len(modules) == 1:
                    # A type may give the package that passes it on as its module.
                    module = modules[0]
                if not module:
                    continue
                place = PythonPlace(module, path=name)
            self._names.add(place, place.root, range(at, self._code.after(table.brace)))
            for rows in self._listed(variable):
                self._rows(place, rows)

    def _title(self, variable: str) -> int | None:
        """The position of the string that names a module or a type."""
        table, words = self._tables[variable], self._words
        if table.type != "PyModuleDef" and table.type not in _TYPES:
            return None
        strings = [at for at in self._values(variable) if words[at].endswith('"')]
        designated = [at for at in strings if words[at - 2] in ("m_name", "tp_name", "name")]
        for at in designated or [at for at in strings[:1] if words[at - 1] != "="]:
            if (self._names.quoted(at) and not is_name(words[at - 1])) or words[at - 1].endswith("_INIT"):
                return at
        return None

    def _values(self, variable: str) -> list[int]:
        brace = self._tables[variable].brace
        return [*range(brace, self._code.closer[brace]), *self._assigned.get(variable, ())]

    def _listed(self, variable: str) -> Iterator[CTable]:
        """The tables of rows that a module or type names, itself or through its slots."""
        for name in dict.fromkeys(self._words[at] for at in self._values(variable)):
            table = self._tables.get(name)
            if table and table.type in ROW_TABLES:
                yield table
            elif table and table.type == "PyType_Slot" and self._tables[variable].type == "PyType_Spec":
                yield from self._listed(name)

    def _rows(self, place: PythonPlace, table: CTable) -> None:
        code, words = self._code, self._words
        brace = table.brace
        if words[brace + 1 : brace + 3] == ["{", "{"]:
            brace += 1
        at = brace + 1
        while at < code.closer[brace]:
            if words[at] == "{":
                self._row(place, table, at)
            at = code.after(at)

    def _row(self, place: PythonPlace, table: CTable, brace: int) -> None:
        code, words = self._code, self._words
        cells = [
            piece[3:] if words[piece.start] == "." else piece
            for piece in code.split(brace + 1, code.closer[brace])
        ]
        if not cells or len(cells[0]) != 1 or not (name := self._names.quoted(cells[0].start)):
            return
        expression = ""
        if len(cells) > 1 and table.type != "PyMemberDef":
            expression = self._names.named_by(table.scope, cells[1])
        written = range(cells[0].start, code.after(brace))
        self._names.add(place.inner(name), place.root, written, expression, self._names.docstring(cells[2:]))
