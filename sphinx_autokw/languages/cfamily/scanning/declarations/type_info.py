"""The types of functions, variables and classes, for the linker."""

from __future__ import annotations

from collections.abc import Mapping

from .....model.record import Record
from ...records import OWN_PARAMETER, UNKNOWN, TypeInfo
from ...vocabulary import ACCESS, is_name
from ..type_reader import (
    AUTO,
    DECORATIONS,
    Renaming,
    read_base_type,
    read_type,
    template_parameters,
    with_dimensions,
)
from ..words import CodeWords
from .declarators import Declarator
from .statements import Statement, parameters_opening


class WrittenParameter(Record):
    """One parameter. Its numbers count words from its first."""

    type: str
    #: Where its type ends, and whether its name stands there.
    type_length: int
    is_named: bool
    has_default: bool
    is_pack: bool


class ParameterReader:
    """Reads the parameters of one file's functions, which mostly repeat."""

    def __init__(self, code: CodeWords) -> None:
        self._code = code
        self._known: dict[tuple[str, ...], WrittenParameter] = {}
        #: All that were read, by the position of the first word.
        self.by_start: dict[int, WrittenParameter] = {}

    def read(self, opening: int, hidden: Mapping[str, str]) -> list[WrittenParameter]:
        """The parameters in the brackets that open at a position."""
        code = self._code
        parameters = []
        for piece in code.split(opening + 1, code.after(opening) - 1):
            written = tuple(code.words[piece.start : piece.stop])
            if written == ("void",):
                continue
            if hidden and not hidden.keys().isdisjoint(written):
                parameter = self._parameter(piece, hidden.get)
            elif written in self._known:
                parameter = self._known[written]
            else:
                parameter = self._known[written] = self._parameter(piece, hidden.get)
            self.by_start[piece.start] = parameter
            parameters.append(parameter)
        return parameters

    def _parameter(self, piece: range, renaming: Renaming) -> WrittenParameter:
        code, written = self._code, self._code.words[piece.start : piece.stop]
        text, stop = read_type(code, piece.start, renaming)
        is_named = is_name(code.words[stop])
        following = stop + 1 if is_named else stop
        if not text or code.words[following] == "(":
            return WrittenParameter(UNKNOWN, 0, False, "=" in written, written == ["..."])
        text = with_dimensions(code, text, following)
        is_pack = "..." in written[: stop - piece.start]
        return WrittenParameter(text, stop - piece.start, is_named, "=" in written, is_pack)


def function_type_info(
    code: CodeWords, statement: Statement, one: Declarator, hidden: Mapping[str, str], reader: ParameterReader
) -> TypeInfo:
    """The types of a function's result and parameters."""
    words, renaming = code.words, hidden.get
    opening = parameters_opening(code, one.names[-1])
    closing = code.after(opening) - 1
    written = reader.read(opening, hidden)
    parameters = [each for each in written if not each.is_pack]
    trailing = words[closing + 1 : statement.colon or statement.last]
    is_override = "override" in trailing or "final" in trailing
    result = _result_type(code, statement, one, renaming)
    if "->" in trailing:
        arrow = trailing.index("->")
        if result == AUTO:
            result = read_type(code, closing + arrow + 2, renaming)[0]
    return TypeInfo(
        result,
        tuple([each.type for each in parameters]),
        len([each for each in parameters if not each.has_default]),
        is_const=trailing[:1] == ["const"],
        is_virtual=is_override or "virtual" in statement.specifiers,
        is_override=is_override,
        is_explicit="explicit" in statement.specifiers,
        is_template=bool(statement.template),
        is_variadic=len(parameters) < len(written),
    )


def _result_type(code: CodeWords, statement: Statement, one: Declarator, renaming: Renaming) -> str:
    if one.type_start < 0:
        return ""
    text = read_type(code, one.type_start, renaming)[0]
    if text.startswith(UNKNOWN) and len(one.names) == 1:
        written = read_type(code, one.type_start, lambda _: None)[0]
        name, own = written.strip("!*&"), template_parameters(code, statement.template)
        if name in own:
            return written.replace(name, f"{OWN_PARAMETER}{own.index(name)}")
    return text


def variable_type_info(
    code: CodeWords, one: Declarator, renaming: Renaming, class_name: str = ""
) -> TypeInfo:
    """The type of a variable or `typedef`. `class_name` is that of a class that the statement defines."""
    words, first, last = code.words, one.names[0], one.names[-1]
    if one.is_function or words[last + 1] == ")":
        return TypeInfo(UNKNOWN)
    text = class_name
    if one.type_start >= 0:
        text = read_base_type(code, one.type_start, renaming)[0]
    if not text:
        return TypeInfo(UNKNOWN)
    while words[first - 1] in DECORATIONS:
        first -= 1
        if words[first] == "*":
            text += "*"
    return TypeInfo(with_dimensions(code, text, last + 1))


def base_stretches(code: CodeWords, statement: Statement) -> list[range]:
    """The bases of a class, without `public` and `virtual`."""
    if not statement.colon:
        return []
    stretches = []
    for piece in code.split(statement.colon + 1, statement.last):
        at = piece.start
        while code.words[at] in ACCESS or code.words[at] == "virtual":
            at += 1
        if at < piece.stop:
            stretches.append(range(at, piece.stop))
    return stretches


def class_type_info(code: CodeWords, bases: list[range], renaming: Renaming) -> TypeInfo:
    """The types of a class's bases."""
    return TypeInfo(parts=tuple(read_base_type(code, base.start, renaming)[0] or UNKNOWN for base in bases))
