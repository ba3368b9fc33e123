"""The names that a function declares for itself, and how far each one holds."""

from __future__ import annotations

from collections.abc import Mapping

from .....model.record import Record
from ...records import ALSO_USING
from ...vocabulary import is_name
from ..words import CodeWords

_ENDS = (";", ")", "]", "}", "")
_LONGEST_STATEMENT = 200


class LocalName(Record):
    """A parameter, variable, local type or alias."""

    #: The last position at which it holds.
    last: int
    #: The chain of a variable. Empty where its type is not known.
    chain: str = ""
    #: The type text or qualified name that it stands for. Empty for a variable.
    alias: str = ""
    #: A variable holds only after its name, so that of `handle handle` does not hide its own type.
    first: int = 0


class BlockScope:
    """The local names at the word that is being read. It moves through one region from left to right."""

    def __init__(self, code: CodeWords, scope: str, hidden: Mapping[str, str], stop: int) -> None:
        self._code, self._scope, self._stop = code, scope, stop
        self.at = 0
        #: Where the latest class inside the function ends.
        self.local_class_stop = 0
        self._names = {name: [LocalName(stop, alias=text)] for name, text in hidden.items()}
        self._brackets: list[int] = []
        self._namespaces: list[tuple[int, str]] = []

    def _find(self, name: str) -> LocalName | None:
        declared = self._names.get(name)
        while declared:
            if declared[-1].last >= self.at:
                return declared[-1]
            declared.pop()
        return None

    def is_declared(self, name: str) -> bool:
        """Whether a local of this name is in scope."""
        return name in self._names and self._find(name) is not None

    def renaming(self, name: str) -> str | None:
        """What a local name stands for in a type text."""
        local = self._find(name)
        return local.alias if local and local.alias else None

    def variable(self, at: int) -> LocalName | None:
        """The local variable that the word at this position names. None hides the `log` of `log::Reader`."""
        words = self._code.words
        local = self._find(words[at])
        if local and not local.alias and local.first <= at and words[at + 1] != "::":
            return local
        return None

    def is_in_local_class(self) -> bool:
        """Whether the word stands in a class that a function defines."""
        return self.at < self.local_class_stop

    def declare(self, name: str, local: LocalName) -> None:
        """Add a local."""
        self._names.setdefault(name, []).append(local)

    def use_namespace(self, name: str) -> None:
        """Add a `using namespace` that holds to the end of the block."""
        self._namespaces.append((self.reach(), name))

    def scope(self) -> str:
        """The scope in which names that are no locals are looked up."""
        if not self._namespaces:
            return self._scope
        return ALSO_USING.join([self._scope, *(name for last, name in self._namespaces if last >= self.at)])

    def open(self, bracket: int) -> None:
        """Enter the bracket at a position."""
        self.enclosing()
        self._brackets.append(bracket)

    def enclosing(self) -> int:
        """The innermost bracket that is open, or -1, where an empty word stands."""
        brackets, closer = self._brackets, self._code.closer
        while brackets and closer[brackets[-1]] < self.at:
            brackets.pop()
        return brackets[-1] if brackets else -1

    def reach(self) -> int:
        """The last position at which a name that is declared here holds."""
        code, words = self._code, self._code.words
        self.enclosing()
        for bracket in reversed(self._brackets):
            closing = code.closer[bracket]
            if words[bracket] == "{":
                return closing
            # What `ASSIGN_OR_RETURN(auto x, f());` declares outlives it.
            if words[closing + 1] != ";" or not is_name(words[bracket - 1]):
                return self._statement_end(closing + 1)
        return self._stop

    def _statement_end(self, at: int) -> int:
        """The end of the body that follows the brackets of a loop, a condition or a lambda."""
        code, words = self._code, self._code.words
        for _ in range(_LONGEST_STATEMENT):
            is_last = words[at] in _ENDS or words[at] == "{"
            at = code.after(at)
            if is_last and words[at] not in ("else", "catch", ".", ",", ";"):
                return at - 1
            if at >= self._stop:
                break
        return self._stop
