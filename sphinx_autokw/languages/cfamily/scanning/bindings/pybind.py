"""Read what pybind11 and nanobind code binds: in a module's body, and in the functions that it calls."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...records import ALSO_USING, UNKNOWN, Handover, PythonPlace
from ...spelling import last_name, name_parts, template_arguments
from ...vocabulary import is_name, may_be_macro, word_set
from ..regions import Region, RegionKind
from ..type_reader import read_name
from .bound_names import BoundNames, name_expression

MODULE_MACROS = word_set("PYBIND11_MODULE PYBIND11_EMBEDDED_MODULE NB_MODULE")
CLASS_MAKERS = word_set(
    "class_ classh enum_ native_enum exception register_exception register_local_exception "
    "bind_vector bind_map"
)
DEFINERS = re.compile(r"def(?:_static|_(?:readwrite|readonly|property|prop|rw|ro)\w*)?")
_HOLDER_TYPES = word_set("module module_ class_ classh handle object PyObject")
_CONSTRUCTORS = word_set("init init_alias init_implicit")
_CONVERSIONS = word_set("cast reinterpret_borrow handle borrow module module_")


class Holder(NamedTuple):
    """A Python module or class that a variable of the binding code holds."""

    place: PythonPlace
    #: What the root of that place is called in the names of symbols.
    shown_root: str

    def inner(self, name: str) -> Holder:
        """The holder of a submodule or class that is bound in this one."""
        return Holder(self.place.inner(name), self.shown_root)


class PybindReader:
    """Reads the bindings that one function or module macro makes."""

    def __init__(self, names: BoundNames, region: Region) -> None:
        self._names, self._region = names, region
        self._code, self._words = names.code, names.code.words
        self._holders: dict[str, Holder] = {}
        self._scope = region.scope

    def read(self) -> None:
        """Add the names that the region binds."""
        region, words = self._region, self._words
        if region.kind is RegionKind.FUNCTION:
            self._parameters()
        elif region.kind is RegionKind.UNREAD:
            self._module()
        if not self._holders:
            return
        for at in range(region.body, region.stop):
            if words[at] in CLASS_MAKERS and words[at + 1] == "<":
                self._class(at)
            elif words[at] == "namespace" and words[at - 1] == "using":
                self._scope += ALSO_USING + read_name(self._code, at + 1, region.hidden.get).text
            elif words[at] in self._holders and words[at - 1] not in (".", "->", "::"):
                self._use(at)
            elif is_name(words[at]) and words[at + 1] in ("(", "<") and words[at - 1] not in (".", "->"):
                self._call(at)
        region.inner_owners.sort(key=lambda each: each[0].start)

    def _module(self) -> None:
        region, words = self._region, self._words
        macro = next((at for at in range(region.first, region.body) if words[at] in MODULE_MACROS), None)
        if macro is None or words[macro + 1] != "(" or words[macro + 3] != ",":
            return
        name = words[macro + 2]
        # The build gives such a macro its value.
        holder = Holder(PythonPlace("" if may_be_macro(name) else name), name)
        self._holders[words[macro + 4]] = holder
        doc = None
        for at in range(region.body, region.stop):
            if words[at] == "doc" and words[at - 2 : at + 4] == [words[macro + 4], ".", "doc", "(", ")", "="]:
                stop = next((end for end in range(at, region.stop) if words[end] == ";"), at)
                doc = self._names.docstring([range(at + 4, stop)])
        region.owner = self._names.add(holder.place, name, range(macro + 2, region.stop), doc=doc)

    def _parameters(self) -> None:
        code, words, region = self._code, self._words, self._region
        pieces = code.split(region.parameters + 1, code.after(region.parameters) - 1)
        for number, piece in enumerate(pieces):
            written = words[piece.start : piece.stop - 1]
            is_holder = not _HOLDER_TYPES.isdisjoint(written) or any(
                word in region.hidden for word in written
            )
            if is_holder and region.owner and is_name(name := words[piece.stop - 1]):
                self._holders[name] = Holder(PythonPlace(region.owner.name, number), name)

    def _use(self, at: int) -> None:
        """A module's or class's variable, and the calls that are chained to it."""
        words = self._words
        holder = self._holders[words[at]]
        if words[at + 1] in (".", "->"):
            self._assign(at, self._chain(holder, at + 1))
        elif words[at + 1] == ";" and words[at - 1] == "=":
            self._assign(at, holder)

    def _assign(self, at: int, holder: Holder | None) -> None:
        """Note the variable, if any, that is given the expression that begins here."""
        words = self._words
        while words[at - 1] == "::":
            at -= 2 if is_name(words[at - 2]) else 1
        if words[at - 1] != "=" or not is_name(words[at - 2]):
            return
        if holder:
            self._holders[words[at - 2]] = holder
        else:
            self._holders.pop(words[at - 2], None)

    def _holder_of(self, piece: range) -> Holder | None:
        """The module or class that an argument is."""
        words = self._words
        at = piece.start + 1 if words[piece.start] in ("&", "*") else piece.start
        holder = self._holders.get(words[at])
        if not holder or at + 1 == piece.stop or words[at + 1 : piece.stop] == [".", "ptr", "(", ")"]:
            return holder
        if words[at + 2] == "def_submodule" and (name := self._names.quoted(at + 4)):
            return holder.inner(name)
        return None

    def _arguments(self, opening: int) -> list[range]:
        return [piece for piece in self._code.split(opening + 1, self._code.after(opening) - 1) if piece]

    def _class(self, at: int) -> None:
        """`class_<Pet>(m, "Pet")` and `class_<Pet> pet(m, "Pet")`."""
        code, words = self._code, self._words
        name = read_name(code, at, self._region.hidden.get)
        variable = words[name.stop] if is_name(words[name.stop]) else ""
        opening = name.stop + 1 if variable else name.stop
        arguments = self._arguments(opening) if words[opening] in ("(", "{") else []
        outer = self._holder_of(arguments[0]) if len(arguments) > 1 else None
        python_name = self._names.quoted(arguments[1].start) if outer else ""
        if not outer or not python_name or len(arguments[1]) > 1:
            self._holders.pop(variable, None)
            self._assign(at, None)
            return
        wrapped = next(iter(template_arguments(name_parts(name.text)[-1])), UNKNOWN)
        holder = outer.inner(python_name)
        extras = arguments[3:] if words[at] == "native_enum" else arguments[2:]
        self._bind(holder, range(arguments[1].start, code.after(opening)), self._expression(wrapped), extras)
        if variable:
            self._holders[variable] = holder
        else:
            self._assign(at, self._chain(holder, code.after(opening)))

    def _expression(self, name: str) -> str:
        return name_expression(self._scope, name) if name.lstrip(":")[:1].isidentifier() else ""

    def _bind(self, holder: Holder, written: range, expression: str, extras: list[range]) -> None:
        doc = self._names.docstring(extras)
        symbol = self._names.add(holder.place, holder.shown_root, written, expression, doc)
        if symbol:
            self._region.inner_owners.append((written, symbol))

    def _chain(self, holder: Holder, at: int) -> Holder | None:
        """Take in `.def(...).def(...)`, and give the module or class that it ends in."""
        code, words = self._code, self._words
        while words[at] in (".", "->"):
            if words[at + 1] == "template":
                at += 1
            method, opening = words[at + 1], code.step(at + 2) if words[at + 2] == "<" else at + 2
            if words[opening] != "(":
                return None
            arguments = self._arguments(opening)
            name = self._names.quoted(opening + 1) if arguments and len(arguments[0]) == 1 else ""
            at = code.after(opening)
            written = range(opening + 1, at)
            if method == "def_submodule" and name:
                holder = holder.inner(name)
                self._bind(holder, written, "", arguments[1:])
            elif method == "attr" and name and words[at] == "=":
                self._bind(holder.inner(name), written, "", [])
                return None
            elif DEFINERS.fullmatch(method) or method == "value":
                self._define(holder, name, arguments, written)
            elif method not in ("export_values", "def_buffer", "cast"):
                return None
        return holder

    def _define(self, holder: Holder, name: str, arguments: list[range], written: range) -> None:
        if name and len(arguments) > 1:
            expression = self._names.named_by(self._scope, arguments[1])
            self._bind(holder.inner(name), written, expression, arguments[2:])
        elif arguments and not _CONSTRUCTORS.isdisjoint(self._words[written.start : written.start + 3]):
            self._bind(holder.inner("__init__"), written, "", arguments[1:])

    def _call(self, at: int) -> None:
        """A call that may pass a module on, or make a `module_` of a `PyObject*`."""
        code, words = self._code, self._words
        opening = code.step(at + 1) if words[at + 1] == "<" else at + 1
        if words[opening] != "(":
            return
        first = at
        while words[first - 1] == "::" and is_name(words[first - 2]):
            first -= 2
        name = "".join(words[first : at + 1])
        for number, piece in enumerate(self._arguments(opening)):
            holder = self._holder_of(piece)
            if holder and last_name(name) in _CONVERSIONS:
                self._assign(at, self._chain(holder, code.after(opening)))
            elif holder:
                self._names.handovers.append(Handover(holder.place, self._expression(name), number))
