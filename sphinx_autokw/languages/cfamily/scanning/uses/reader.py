"""The names that code uses and does not declare for itself."""

from __future__ import annotations

import re

from .....model.kinds import Role
from ...records import CONST, TEMPLATE_PARAMETER, UNKNOWN, ChainStep, Form
from ...vocabulary import (
    CASTS,
    CLASS_KEYS,
    RESERVED,
    SPECIFIERS,
    STANDARD_TYPES,
    TYPE_OPERATORS,
    TYPES,
    is_name,
    may_be_macro,
    word_set,
)
from ..regions import Region, RegionKind
from ..type_reader import WrittenName, read_name
from ..words import CodeWords
from .block_scope import BlockScope
from .chains import ChainReader, is_standard, made_type
from .local_declarations import LocalDeclarations
from .neighbours import is_global, may_open_declaration, names_nothing, opens_expression
from .writer import OwnNames, UseWriter

_OPENINGS = word_set("( [ {")
_OPENS_TYPE = TYPES | SPECIFIERS | CLASS_KEYS | TYPE_OPERATORS | {"const"}
_POSTFIXES = word_set("( { [ . ->")
#: The commonest words that neither name nor begin anything.
_IDLE = word_set(") ] } , ; . -> :: : = * & < > + -") | RESERVED - _OPENS_TYPE - CASTS - {
    "this",
    "using",
    "namespace",
}
_CONSTANT = re.compile(r"k[A-Z]\w*|[A-Z\d]+_[A-Z\d_]+").fullmatch
#: A member of a built-in or standard type, straight from a variable.
_OUTSIDE_MEMBER = re.compile(r"t!?std::(?:\S+ \.|[\w:]+\** >)\w+|t!?std::string\b.*").fullmatch


class UseReader:
    """Finds the uses of names in one region, from left to right."""

    def __init__(self, code: CodeWords, region: Region, file: OwnNames) -> None:
        self._code, self._words, self._region, self._file = code, code.words, region, file
        self._local = BlockScope(code, region.scope, region.hidden, region.stop)
        self._chains = ChainReader(code, self._local, region.is_const)
        self._uses = UseWriter(code, region, file, self._local, self._chains)
        self._declarations = LocalDeclarations(code, region, self._local, self._chains, file.defined)
        if region.kind is RegionKind.FUNCTION:
            # Its result's type declares nothing.
            self._declarations.read_to = region.types_stop
            if code.words[region.body - 1] == ";":
                # Old C only lists its parameters' names between the brackets.
                self._declarations.declared.update(range(region.parameters, code.after(region.parameters)))
        #: Where the latest name ends, with its template arguments.
        self._name_stop = 0
        #: The same for the latest name that has no template arguments.
        self._parts_stop = 0
        #: The type of a variable that is being built begins here.
        self._built_at = -1

    def read(self) -> None:
        """Record every use in the region."""
        words, region, local = self._words, self._region, self._local
        declared = self._declarations.declared
        for at, word in enumerate(words[region.first : region.stop], region.first):
            if word in _IDLE or at in declared:
                continue
            local.at = at
            if word in _OPENINGS:
                self._bracket(at)
            elif word in RESERVED:
                self._keyword(at, word)
            elif not word.isidentifier():
                continue
            elif words[at - 1] == "::":
                if at >= self._parts_stop and is_global(self._code, at - 1):
                    self._name(at - 1, word)
            elif words[at - 1] not in (".", "->") or self._is_result_type(at):
                self._name(at, word)
            elif words[at - 2] in ("{", ","):
                # The field of `Point corner = {.x = 1}`.
                self._chains.postfix(
                    self._declarations.braced.get(local.enclosing(), ""), at - 1, self._member
                )

    def _is_result_type(self, at: int) -> bool:
        """Tell `auto f() -> Result` from `f()->member`."""
        words = self._words
        if words[at - 1] != "->" or not self._code.is_infix(at - 1):
            return False
        if words[at - 2] != ")" and words[at - 2] not in RESERVED:
            return False
        self._declarations.types_stop = max(self._declarations.types_stop, at + 1)
        return True

    def _bracket(self, at: int) -> None:
        if opens_expression(self._code, at):
            self._chains.postfix(*self._chains.primary(at), self._member)
        elif self._words[at - 1] == "enum" and at > self._region.body:
            self._declarations.enumerators(at)
        self._local.open(at)

    def _keyword(self, at: int, word: str) -> None:
        before = self._words[at - 1]
        if word in _OPENS_TYPE:
            if before != "new":
                self._declaration(at)
        elif word == "this":
            self._chains.postfix(*self._chains.primary(at), self._member)
        elif word in CASTS:
            self._chains.postfix(*self._chains.primary(at), self._member)
            self._name_stop = max(self._name_stop, self._code.after_angles(at + 1))
        elif at > self._region.body and before != "using":
            self._declarations.using(at)

    def _declaration(self, first: int) -> None:
        if first < self._declarations.read_to or first < self._name_stop:
            return
        parameter = self._file.parameters.get(first)
        if parameter and parameter.type_length:
            self._declarations.parameter(first, parameter)
            return
        if self._region.kind is RegionKind.CLASS_HEAD:
            return
        for text, at in self._declarations.read(first):
            opening = at + 1 if self._words[at + 1] in ("(", "{") else None
            self._uses.constructor(at, text.lstrip(CONST), opening)
            if opening and self._built_at < first:
                self._built_at = next((each for each in range(first, at) if is_name(self._words[each])), -1)

    def _name(self, at: int, word: str) -> None:
        """`at` is the position of the word, or of the `::` before it."""
        words, region = self._words, self._region
        following = words[at + 1]
        if at < self._declarations.read_to and self._plain_type(at, word):
            return
        if region.initialisers and at < region.body and self._initialises(at):
            self._initialiser(at)
            return
        if following == "=" and words[at - 1] in ("[", ",", "&") and words[self._local.enclosing()] == "[":
            self._declarations.capture(at)
            return
        variable = self._local.variable(at)
        if variable and not following.isidentifier():
            if following in _POSTFIXES:
                self._chains.postfix(variable.chain, at + 1, self._member)
            return
        if at in self._file.defined:
            return
        if may_open_declaration(self._code, region, at):
            self._declaration(at)
            if at < self._declarations.read_to and self._plain_type(at, word):
                return
        if variable and at >= self._declarations.types_stop:
            return
        if at in self._declarations.declared or word in STANDARD_TYPES:
            return
        if names_nothing(self._code, region, at):
            return
        name = read_name(self._code, at, self._local.renaming)
        if name.stop == self._name_stop and name.stop > at + 1 and words[name.stop - 1] == ">>":
            # What follows `Outer<Inner<T>>` belongs to `Outer`.
            name = WrittenName(name.text, name.parts, name.stop - 1)
        if not name.text.startswith((UNKNOWN, TEMPLATE_PARAMETER)):
            self._parts(at, name)
        if words[name.stop] in _POSTFIXES and self._is_expression(at, name):
            self._constructed(name)
            self._chains.postfix(*self._chains.named(name.text, name.stop), self._member)
        elif words[at - 1] == "new" and words[name.stop] != "*":
            self._uses.constructor(name.parts[-1][0], name.text, None)
        self._name_stop = max(self._name_stop, name.stop)

    def _plain_type(self, first: int, word: str) -> bool:
        """Take in the commonest name of all, if this is one: a declaration's `Type` or `space::Type`."""
        words = self._words
        at = first
        if word in STANDARD_TYPES or word == "std":
            return True
        while words[at + 1] == "::" and words[at] in self._file.namespaces:
            at += 2
        if words[at + 1] in ("::", "<", "(") or first == self._built_at or not is_name(words[at]):
            return False
        if at in self._file.defined or words[first - 1] in CLASS_KEYS or _CONSTANT(words[at]):
            return False
        if first < self._region.types_start or self._local.is_declared(word):
            return False
        self._parts_stop = at + 1
        self._uses.note(at, Form.PLAIN, ChainStep.NAME + "".join(words[first : at + 1]), Role.ANNOTATE)
        return True

    def _is_expression(self, first: int, name: WrittenName) -> bool:
        """Whether a name is neither the type in a declaration, nor a base, nor the name of a definition."""
        if first < self._declarations.types_stop or first in self._region.bases:
            return False
        return name.parts[-1][0] not in self._file.defined

    def _parts(self, first: int, name: WrittenName) -> None:
        """Note the qualifiers of a name, and the name itself."""
        words, text, parts = self._words, name.text, name.parts
        if is_standard(text):
            return
        at, length = parts[0]
        if not text.endswith(words[at], 0, length):
            # It is a local alias, and what that stands for is not named here.
            parts = parts[1:]
        is_type = first < self._declarations.types_stop or first < self._name_stop
        for at, length in parts[:-1]:
            if words[at] not in self._file.namespaces:
                self._uses.note(
                    at, Form.TAG, ChainStep.NAME + text[:length], Role.ANNOTATE if is_type else Role.READ
                )
        if parts and parts[-1][0] not in self._file.defined:
            self._last_part(first, name, is_type)

    def _constructed(self, name: WrittenName) -> None:
        """Note the constructor that `Name(...)` or `Name{...}` may call."""
        words, last = self._words, name.parts[-1][0]
        is_value = may_be_macro(words[last]) or words[last] in self._file.values
        if words[name.stop] in ("(", "{") and not is_value:
            self._uses.constructor(last, made_type(name.text) or name.text, name.stop)

    def _last_part(self, first: int, name: WrittenName, is_type: bool) -> None:
        words, region = self._words, self._region
        at, length = name.parts[-1]
        before, following = words[first - 1], words[name.stop]
        chain = ChainStep.NAME + name.text[:length]
        form = Form.TAG if before in CLASS_KEYS or following == "::" else Form.PLAIN
        if first in region.bases or first + 1 in region.bases:
            self._uses.note(at, Form.TAG, chain, Role.INHERIT)
        elif before in ("using", "namespace") or (region.kind is RegionKind.USING and not is_type):
            self._uses.note(at, form, chain, Role.IMPORT)
        elif before == "new" or first == self._built_at:
            self._uses.note(at, form, chain, Role.CONSTRUCT)
        elif following == "(" and may_be_macro(words[at]):
            self._uses.call(at, chain, name.stop)
        elif is_type or form is Form.TAG or region.kind is RegionKind.CLASS_HEAD:
            is_value = _CONSTANT(words[at]) or following == "("
            self._uses.note(at, form, chain, Role.READ if is_value else Role.ANNOTATE)
        elif following == "{" and name.stop != region.body:
            self._uses.note(at, form, chain, Role.CONSTRUCT)
        elif region.kind is RegionKind.FRIEND:
            self._uses.note(at, form, chain, Role.ANNOTATE)
        else:
            self._uses.value(at, self._chains.name_step(name.text[:length], name.stop), name.stop, first)

    def _member(self, at: int, chain: str, stop: int) -> None:
        if _OUTSIDE_MEMBER(chain):
            self._uses.note(at, Form.STANDARD, ChainStep.NAME + self._words[at], Role.READ)
        else:
            self._uses.value(at, chain, stop, self._local.at)
        if stop > at + 1 and at == self._local.at + 2:
            self._name_stop = max(self._name_stop, stop)

    def _initialises(self, at: int) -> bool:
        """Whether this is the `size` of `Box() : size(0)`."""
        colon = self._region.initialisers
        if at < max(colon, self._name_stop):
            return False
        return self._words[at - 1] in (":", ",") and self._local.enclosing() < 0

    def _initialiser(self, first: int) -> None:
        name = read_name(self._code, first, self._region.hidden.get)
        at, length = name.parts[-1]
        self._name_stop = name.stop
        if name.text.startswith((UNKNOWN, TEMPLATE_PARAMETER)) or is_standard(name.text):
            return
        word = self._words[at]
        is_class = word not in self._file.values and (name.stop > first + 1 or not word[0].islower())
        is_class = word in self._file.classes or (is_class and word.strip("_") == word)
        self._uses.note(
            at, Form.PLAIN, ChainStep.NAME + name.text[:length], Role.CALL if is_class else Role.WRITE
        )
        if self._words[name.stop] in ("(", "{"):
            self._uses.constructor(at, name.text, name.stop, ChainStep.NAME)
