"""Write down the uses of names, each with its role and owner."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from .....model.facts import Symbol
from .....model.kinds import Role
from .....model.record import Record
from ...records import ChainStep, Form, expression_of
from ...vocabulary import TYPES, may_be_macro, word_set
from ..declarations.type_info import WrittenParameter
from ..regions import Region
from ..words import CodeWords
from .block_scope import BlockScope
from .chains import ChainReader, is_standard

_ASSIGNMENTS = word_set("= += -= *= /= %= &= |= ^=")
_NO_CLASS = re.compile(rf"(?:{'|'.join(sorted(TYPES))})\b|[?$]").match


class NameUse(Record):
    """One place where a name is used."""

    offset: int
    expression: str
    length: int
    role: Role
    owner: Symbol | None


class OwnNames(NamedTuple):
    """What a file's own definitions say about the names in it."""

    #: The positions of the names that it defines.
    defined: set[int]
    namespaces: set[str]
    #: The short names of its functions and variables, which make no object when they are called.
    values: set[str]
    #: Those of its classes and of their bases.
    classes: set[str]
    parameters: Mapping[int, WrittenParameter]
    has_constructors: bool
    #: Where all its uses are collected.
    uses: list[NameUse]


class UseWriter:
    """Notes the uses of one region."""

    def __init__(
        self, code: CodeWords, region: Region, file: OwnNames, local: BlockScope, chains: ChainReader
    ) -> None:
        self._code, self._words, self._region, self._file = code, code.words, region, file
        self._local, self._chains, self._uses = local, chains, file.uses

    def value(self, at: int, chain: str, stop: int, first: int) -> None:
        """Note the end of an expression that stands from `first` to `stop`."""
        words = self._words
        if words[stop] == "<<<" and ">>" in (launch := words[stop : stop + 200]):
            opening = stop + launch.index(">>") + 2
            if words[opening] == "(":
                stop = opening
        if words[stop] == "(":
            self.call(at, chain, stop)
        elif self._is_written(first, stop):
            self.note(at, Form.PLAIN, chain, Role.WRITE)
        else:
            self.note(at, Form.PLAIN, chain, Role.READ)

    def _is_written(self, first: int, stop: int) -> bool:
        words = self._words
        while words[stop] == "[":
            stop = self._code.after(stop)
        following = words[stop]
        if following in _ASSIGNMENTS or (following in ("<<", ">>") and words[stop + 1] == "="):
            return words[first - 1] != "*"
        return self._counts(stop) or (self._counts(first - 2) and following not in (".", "->"))

    def _counts(self, at: int) -> bool:
        """Whether `++` or `--` begins here."""
        words = self._words
        return words[at] in ("+", "-") and words[at + 1] == words[at] and not self._code.spaced(at + 1)

    def call(self, at: int, chain: str, opening: int) -> None:
        """Note a call whose arguments open at `opening`."""
        if may_be_macro(self._words[at]) and " " not in chain:
            self.note(at, Form.PLAIN, chain, Role.CALL)
        else:
            self.note(at, Form.CALL, chain, Role.CALL, *self._chains.arguments(opening))

    def constructor(self, at: int, text: str, opening: int | None, step: ChainStep = ChainStep.TYPED) -> None:
        """Note that an object of a type is made, which runs a constructor without naming it."""
        if not self._file.has_constructors or is_standard(text) or _NO_CLASS(text):
            return
        arguments = self._chains.arguments(opening) if opening else []
        expression = expression_of(Form.CONSTRUCTOR, self._local.scope(), step + text, *arguments)
        self._uses.append(NameUse(self._code.starts[at], expression, 0, Role.CALL, self._region.owner_at(at)))

    def note(self, at: int, form: Form, chain: str, role: Role, *arguments: str) -> None:
        """Note the name at a position."""
        scope = "" if form is Form.STANDARD else self._local.scope()
        expression = expression_of(form, scope, chain, *arguments)
        owner = self._region.owner_at(at)
        self._uses.append(NameUse(self._code.starts[at], expression, len(self._words[at]), role, owner))
