"""Read an expression as a chain, the way to its value that `records` describes."""

from __future__ import annotations

import re
from collections.abc import Callable

from ...records import CONST, PACK, TEMPLATE_PARAMETER, UNKNOWN, ChainStep
from ...spelling import last_name, name_parts, template_arguments
from ...vocabulary import CASTS, STANDARD_TYPES, TYPES, is_name
from ..type_reader import AUTO, read_base_type, read_decorations, read_name, read_type
from ..words import CodeWords
from .block_scope import BlockScope

#: By function: the smart pointer that it makes of its first template argument.
MAKERS = {
    "make_unique": "std::unique_ptr",
    "make_shared": "std::shared_ptr",
    "make_optional": "std::optional",
    "make_intrusive": "std::shared_ptr",
}
_POINTER_CASTS = ("static_pointer_cast", "dynamic_pointer_cast")
_LITERALS = {"true": "bool", "false": "bool", "nullptr": "std::nullptr_t"}
_PREFIXES = {"*": ChainStep.DEREFERENCE, "&": ChainStep.ADDRESS}
_INTEGER = re.compile(r"\d{1,9}|0[xX][\da-fA-F]{1,7}")
_DOUBLE = re.compile(r"\d*\.\d*(?:[eE][-+]?\d+)?")
_LONGEST_CHAIN = 240
_LONGEST_ARGUMENT = 80
_MOST_ARGUMENTS = 24
_DEEPEST = 6

#: It is told each member: the position of its name, its chain, and the position after its name.
MemberListener = Callable[[int, str, int], None]


def typed(text: str) -> str:
    """The chain of a value of some type. It is empty if nothing can be known of that type."""
    name = text.strip("!*&")
    if not name or name[0] in (UNKNOWN, TEMPLATE_PARAMETER) or name == AUTO:
        return ""
    return ChainStep.TYPED + text.rstrip("&")


def extended(chain: str, step: str) -> str:
    """A chain with one more step. It is empty, so unknown, if the chain was empty or is too long."""
    if not chain or len(chain) > _LONGEST_CHAIN:
        return ""
    return f"{chain} {step}"


def is_standard(name: str) -> bool:
    """Whether a type's name is of the standard library."""
    return name.startswith(("std::", "::std::")) or name in STANDARD_TYPES


def made_type(name: str) -> str:
    """The `T` of `make_unique<T>` and the like, or nothing."""
    if not name.endswith(">") or last_name(name) not in MAKERS:
        return ""
    return next(iter(template_arguments(name_parts(name)[-1])), "")


class ChainReader:
    """Encodes the expressions of one region as chains: a start, and then a step for each member or call."""

    def __init__(self, code: CodeWords, local: BlockScope, is_const: bool) -> None:
        self._code, self._words, self._local, self._is_const = code, code.words, local, is_const
        self._depth = 0

    def value(self, first: int, stop: int) -> str:
        """The chain of the expression that fills a stretch. It is empty if the type cannot be told."""
        if first >= stop or self._depth >= _DEEPEST:
            return ""
        self._depth += 1
        chain = self._value(first, stop)
        self._depth -= 1
        return chain

    def _value(self, first: int, stop: int) -> str:
        word = self._words[first]
        if word in _PREFIXES:
            return extended(self.value(first + 1, stop), _PREFIXES[word])
        if word == "-" and stop == first + 2:
            return typed(literal_type(self._words[first + 1]))
        if word.startswith('"') and all(each.startswith('"') for each in self._words[first:stop]):
            return typed(literal_type(word))
        if word == "sizeof" and self._code.after(first + 1) == stop:
            return typed("size_t")
        if word == "new":
            text, at = read_base_type(self._code, first + 1, self._local.renaming)
            return typed(text and f"{text}{read_decorations(self._code, at)[0]}*")
        if word == "(" and (cast := self._c_cast(first, stop)):
            return cast
        chain, at = self.primary(first)
        chain, at = self.postfix(chain, at)
        return chain if at == stop else ""

    def _c_cast(self, opening: int, stop: int) -> str:
        """`(Item*)x` and `(int)x`. Whether a name alone is a type cannot be told."""
        closing = self._code.closer[opening]
        if self._words[closing - 1] != "*" and self._words[closing - 1] not in TYPES:
            return ""
        text, at = read_type(self._code, opening + 1, self._local.renaming)
        is_whole = self._words[closing - 1] == "*" or self._code.after(closing + 1) == stop
        return typed(text) if at == closing and is_whole else ""

    def primary(self, at: int) -> tuple[str, int]:
        """The chain of the name, literal, cast or bracket that opens an expression, and where it ends."""
        code, word = self._code, self._words[at]
        if is_name(word) or (word == "::" and is_name(self._words[at + 1])):
            if variable := self._local.variable(at):
                return variable.chain, at + 1
            name = read_name(code, at, self._local.renaming)
            return self.named(name.text, name.stop)
        if word == "this" and not self._local.is_in_local_class():
            return ChainStep.THIS + (CONST if self._is_const else ""), at + 1
        if word == "(":
            return self.value(at + 1, code.closer[at]), code.after(at)
        if word in CASTS and self._words[at + 1] == "<" and (opening := code.after_angles(at + 1)):
            return typed(read_type(code, at + 2, self._local.renaming)[0]), code.after(opening)
        return typed(literal_type(word)), at + 1

    def named(self, name: str, stop: int) -> tuple[str, int]:
        """The chain of a name that is no local and ends at `stop`, and where its expression ends."""
        code, following = self._code, self._words[stop]
        if name.startswith((UNKNOWN, TEMPLATE_PARAMETER)):
            return "", stop
        if following == "{":
            return typed(name), code.after(stop)
        if following == "(":
            if made := made_type(name):
                return typed(f"{MAKERS[last_name(name)]}<{made}>"), code.after(stop)
            if name == "std::move":
                return self.value(stop + 1, code.closer[stop]), code.after(stop)
            if name == "std::string":
                return typed(name), code.after(stop)
            if is_standard(name) and last_name(name) in _POINTER_CASTS:
                return typed(f"std::shared_ptr<{name.partition('<')[2]}"), code.after(stop)
        if is_standard(name):
            return "", stop
        return self.name_step(name, stop), stop

    def name_step(self, name: str, stop: int) -> str:
        """The step that starts a chain at a name."""
        if self._is_const and self._words[stop] in ("(", ".", "[") and "::" not in name:
            return ChainStep.NAME_IN_CONST + name
        return ChainStep.NAME + name

    def postfix(self, chain: str, at: int, listener: MemberListener | None = None) -> tuple[str, int]:
        """Follow members, calls and subscripts for as long as the chain is known."""
        code, words = self._code, self._words
        while chain:
            word = words[at]
            if word in (".", "->"):
                member = at + 2 if words[at + 1] == "template" else at + 1
                if not is_name(words[member]) or words[member + 1] == "::":
                    return "", at
                chain = extended(chain, word[-1] + words[member])
                at = self._after_member(member)
                if listener and chain:
                    listener(member, chain, at)
                if chain and at > member + 1:
                    chain += "<" + read_name(code, member, self._local.renaming).text.partition("<")[2]
            elif word == "(":
                chain = extended(chain, f"{ChainStep.CALL}{len(code.split(at + 1, code.closer[at]))}")
                at = code.after(at)
            elif word == "[":
                chain, at = extended(chain, ChainStep.INDEX), code.after(at)
            else:
                break
        return chain, at

    def _after_member(self, member: int) -> int:
        if self._words[member + 1] == "<":
            closed = self._code.step(member + 1)
            if closed > member + 2 and self._words[closed] == "(":
                return closed
        return member + 1

    def arguments(self, opening: int) -> list[str]:
        """The chain of each argument in the brackets that open here."""
        pieces = self._code.split(opening + 1, self._code.closer[opening])
        if len(pieces) > _MOST_ARGUMENTS or any(self._words[piece.stop - 1] == PACK for piece in pieces):
            return [PACK]
        chains = (self.value(piece.start, piece.stop) for piece in pieces)
        return [chain if len(chain) <= _LONGEST_ARGUMENT else "" for chain in chains]


def literal_type(word: str) -> str:
    """The type text of a literal, or nothing."""
    if word.startswith('"'):
        return "!char*"
    if word.startswith("'"):
        return "char"
    if _INTEGER.fullmatch(word):
        return "int"
    if word != "." and _DOUBLE.fullmatch(word):
        return "double"
    return _LITERALS.get(word, "")
