"""Recognise the declarations inside a function and among its parameters."""

from __future__ import annotations

from typing import NamedTuple

from ...records import CONST, UNKNOWN, ChainStep
from ...vocabulary import CLASS_KEYS, RESERVED, is_name, may_be_macro, word_set
from ..declarations.type_info import WrittenParameter
from ..regions import Region, RegionKind
from ..type_reader import AUTO, read_base_type, read_decorations, read_name, read_type, with_dimensions
from ..words import CodeWords
from .block_scope import BlockScope, LocalName
from .chains import ChainReader, extended, typed

_AFTER_DECLARED = word_set("= ; , ) : ( { [")
_CONDITIONS = word_set("if while switch for constexpr")
_LONGEST_VALUE = 2000


class BuiltVariable(NamedTuple):
    """A variable whose constructor runs where it is declared."""

    type: str
    #: The position of its name.
    at: int


class LocalDeclarations:
    """Recognises the declarations in a function, and adds their names to a `BlockScope`."""

    def __init__(
        self, code: CodeWords, region: Region, local: BlockScope, chains: ChainReader, defined: set[int]
    ) -> None:
        self._code, self._words, self._region = code, code.words, region
        self._local, self._chains, self._defined = local, chains, defined
        #: The positions of the names that were declared.
        self.declared: set[int] = set()
        #: By opening brace: the chain of the variable that it gives a value to.
        self.braced: dict[int, str] = {}
        #: The names before it spell the latest type.
        self.types_stop = region.types_stop
        #: Where the latest declaration was sought up to.
        self.read_to = 0

    def read(self, first: int) -> list[BuiltVariable]:
        """Take in the declaration that begins here, if one does."""
        code, words = self._code, self._words
        base, base_stop = read_base_type(code, first, self._local.renaming)
        if not base:
            return []
        marks, at = read_decorations(code, base_stop)
        bracket = self._local.enclosing()
        is_parameter = bracket >= 0 and (bracket == self._region.parameters or self._opens_lambda(bracket))
        if words[at] == "[" and base.lstrip(CONST) == AUTO:
            self._structured_binding(at, base + marks)
        elif words[at] in ("{", ":") and not CLASS_KEYS.isdisjoint(words[first:base_stop]):
            self._local_class(at, is_enum="enum" in words[first:base_stop])
        elif self._points_to_function(at):
            self._hide(range(at, code.closer[at]))
        elif is_name(words[at]) and (is_parameter or self._declares(first, base_stop, at, bracket)):
            self.types_stop = max(self.types_stop, at)
            self.read_to = at
            return self._declarators(first, base, marks, at, is_parameter)
        elif not is_parameter and not (marks and words[at] in (")", ">")):
            return []
        self.types_stop = max(self.types_stop, at)
        self.read_to = at
        return []

    def parameter(self, first: int, parameter: WrittenParameter) -> None:
        """Take in a parameter of the region's function, which begins here."""
        at = self.types_stop = self.read_to = first + parameter.type_length
        if parameter.is_named:
            self.declared.add(at)
            self._local.declare(
                self._words[at], LocalName(self._region.stop, typed(parameter.type), first=at)
            )

    def _opens_lambda(self, bracket: int) -> bool:
        words = self._words
        if words[bracket] != "(" or words[bracket - 1] not in ("]", "catch"):
            return False
        return words[self._code.after(bracket)] in ("{", "->", "mutable", "noexcept")

    def _points_to_function(self, at: int) -> bool:
        """Whether `(*name)(int)` stands here."""
        words = self._words
        if words[at] != "(" or words[at + 1] not in ("*", "&") or words[at + 3] != ")":
            return False
        return words[at + 4] in ("(", "[")

    def _declares(self, first: int, base_stop: int, name: int, bracket: int) -> bool:
        """Tell `Item* item` from `count * size`."""
        code, words = self._code, self._words
        following = words[name + 1]
        if following not in _AFTER_DECLARED and not may_be_macro(following) and following not in RESERVED:
            return False
        if name == base_stop or words[first] in RESERVED or following == "=":
            return True
        if words[bracket] == "(" and words[bracket - 1] in _CONDITIONS:
            return following in (":", "{") or (words[bracket - 1] == "for" and first == bracket + 1)
        if words[first - 1] in (";", "{", "}") and following in (";", "[") and words[base_stop] == "*":
            return True
        return code.spaced(base_stop) != code.spaced(name)

    def _declarators(
        self, first: int, base: str, marks: str, at: int, is_parameter: bool
    ) -> list[BuiltVariable]:
        code, words, region = self._code, self._words, self._region
        bracket = self._local.enclosing()
        is_list = words[bracket] != "(" or words[bracket - 1] == "for"
        is_typedef = "typedef" in words[first:at]
        is_stored = not is_parameter and not is_typedef and "extern" not in words[first:at]
        if bracket < 0:
            is_stored = is_stored and region.kind is RegionKind.VARIABLE and words[at + 1] in ("(", "{")
        reach = region.stop if bracket == region.parameters else self._local.reach()
        built = []
        while is_name(words[at]):
            stop = self._declarator_end(at + 1)
            text = with_dimensions(code, base + marks, at + 1)
            if (
                is_stored
                and not marks
                and words[at + 1] in ("(", "{", ";", ",")
                and (is_list or stop > at + 1)
            ):
                built.append(BuiltVariable(base, at))
            brace = at + 2 if words[at + 1] == "=" else at + 1
            if words[brace] == "{":
                self.braced[brace] = typed(text)
            if at not in self._defined and words[at + 1] != "::":
                self.declared.add(at)
                if is_typedef:
                    self._local.declare(words[at], LocalName(reach, alias=text))
                else:
                    self._local.declare(
                        words[at], LocalName(reach, self._chain(text, at + 1, stop), first=at)
                    )
            if words[stop] != "," or not is_list or bracket < 0:
                break
            marks, at = read_decorations(code, stop + 1)
        return built

    def _declarator_end(self, at: int) -> int:
        code, words = self._code, self._words
        limit = min(at + _LONGEST_VALUE, self._region.stop)
        while at < limit and words[at] not in (",", ";", ")", "}"):
            at = code.step(at)
        return at

    def _chain(self, text: str, at: int, stop: int) -> str:
        """That of a variable. What follows its name is from `at` to `stop`."""
        if text.strip("!*&") != AUTO:
            return typed(text)
        word = self._words[at]
        if word in ("(", "{"):
            stop = self._code.closer[at]
        chain = self._chains.value(at + 1, stop)
        if word == ":":
            chain = extended(chain, ChainStep.ELEMENT)
        if text.startswith(CONST):
            return extended(chain, ChainStep.COPY + CONST)
        if text == AUTO:
            return extended(chain, ChainStep.COPY)
        return chain

    def _structured_binding(self, opening: int, text: str) -> None:
        """Take in `auto [key, value] = ...`. Only the two halves of a pair have types that we know."""
        closing = self._code.closer[opening]
        whole = self._chain(text, closing + 1, self._declarator_end(closing + 1))
        self._hide(range(opening, closing))
        if closing == opening + 4:
            for at, half in ((opening + 1, "first"), (opening + 3, "second")):
                chain = extended(whole, ChainStep.DOT + half)
                self._local.declare(self._words[at], LocalName(self._local.reach(), chain))

    def _hide(self, stretch: range) -> None:
        """Declare all the names of a stretch, with no type."""
        reach = self._local.reach()
        if self._local.enclosing() == self._region.parameters:
            reach = self._region.stop
        for at in stretch:
            if is_name(self._words[at]) and at not in self._defined:
                self.declared.add(at)
                self._local.declare(self._words[at], LocalName(reach))

    def _local_class(self, after_name: int, is_enum: bool) -> None:
        code, words, local = self._code, self._words, self._local
        if after_name <= self._region.body:
            return
        self.declared.add(after_name - 1)
        local.declare(words[after_name - 1], LocalName(local.reach(), alias=UNKNOWN))
        brace = after_name
        while words[brace] not in ("{", ";", ""):
            brace = code.after(brace)
        if words[brace] != "{":
            return
        if is_enum:
            self.enumerators(brace)
        else:
            local.local_class_stop = max(local.local_class_stop, code.closer[brace])

    def enumerators(self, brace: int) -> None:
        """Take in the constants of an enum inside a function."""
        for piece in self._code.split(brace + 1, self._code.closer[brace]):
            self._hide(piece[:1])

    def capture(self, at: int) -> None:
        """Take in the `name` of `[name = value] { ... }`."""
        chain = self._chains.value(
            at + 2, min(self._declarator_end(at), self._code.closer[self._local.enclosing()])
        )
        self.declared.add(at)
        self._local.declare(self._words[at], LocalName(self._local.reach(), chain))

    def using(self, keyword: int) -> None:
        """Take in `using namespace a;`, `using a::name;`, `using Name = Type;` or `namespace a = b;`."""
        code, words, local = self._code, self._words, self._local
        at = keyword + 1
        if words[at] == "namespace":
            local.use_namespace(read_name(code, at + 1, local.renaming).text)
        elif is_name(words[at]) and words[at + 1] == "=":
            text, stop = read_type(code, at + 2, local.renaming)
            if not text or words[stop] != ";":
                text = UNKNOWN
            self.declared.add(at)
            self.types_stop = self.read_to = stop
            local.declare(words[at], LocalName(local.reach(), alias=text))
        elif is_name(words[at]) or words[at] == "::":
            name = read_name(code, at, local.renaming)
            if len(name.parts) > 1 or words[at] == "::":
                local.declare(words[name.parts[-1][0]], LocalName(local.reach(), alias=name.text))
