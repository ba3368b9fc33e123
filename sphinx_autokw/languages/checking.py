"""What a language must say for a change to be checked: which names lead nowhere, and which calls cannot work.

A linker's None only means "not known". A checker tells that from "not there". Where something that it
cannot see may still make the code work, its answer has a `doubt`, which says what that is.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..model.facts import Facts, Import, Reference, Symbol
from ..model.kinds import FUNCTION_KINDS, Role
from ..model.links import Links, Target
from ..model.record import Record
from ..paths import parent
from .protocol import Linker


class Missing(Record):
    """A name that was sought and not found."""

    name: str
    line: int = 0
    #: The module or the type in which it was sought, if that is known.
    holder: Target | None = None
    doubt: str = ""
    #: It is a member of something unknown, so only its own line can show what it once meant.
    is_vague: bool = False
    #: Where it is part of a dotted path: that path, up to and with the name.
    dotted: str = ""


class BadCall(Record):
    """A call whose arguments do not fit."""

    callee: Target
    line: int
    problem: str
    #: The call as it is written.
    text: str
    doubt: str = ""


class LinkedTree(NamedTuple):
    """What a checker may ask of the whole tree."""

    files: Mapping[str, Facts]
    links: Mapping[str, Links]
    #: All that inherit from a type, directly or not.
    heirs: Callable[[Target], Sequence[Target]]
    #: The definitions that have a short name.
    definitions: Callable[[str], Sequence[Target]]
    #: Whether there is a file of any kind, or a folder, at a path.
    has_path: Callable[[str], bool]
    #: The checker of a language.
    checker: Callable[[str], Checker]


class Checker:
    """Answers for one state of a tree. This one serves the languages that have no rules of their own."""

    #: It knows a language's rules for what is public, so that a break of that interface can be reported.
    checks_api = False
    #: It knows every way in which its language makes a name. Elsewhere a macro may make one.
    sees_all_definitions = False

    def __init__(self, linker: Linker, tree: LinkedTree) -> None:
        self.linker, self.files, self.tree = linker, tree.files, tree

    def bindings(self, path: str) -> set[tuple[str, str]]:
        """The names that a file imports or exports, and its fields, each after its scope.

        The top of the file is the empty scope, and one in angle brackets is a table of its exports.
        """
        return set()

    def missing(self, path: str, names: Collection[str]) -> Iterator[Missing]:
        """Where a file uses one of these names and it leads nowhere."""
        facts = self.files[path]
        for reference, name, offset, line in self.unresolved(path, names):
            if not self.tree.definitions(name):
                is_member = facts.text.endswith((".", "->", "::"), 0, offset)
                yield Missing(name, line, is_vague=is_member or reference.role is Role.MENTION)

    def unresolved(self, path: str, names: Collection[str]) -> Iterator[tuple[Reference, str, int, int]]:
        """Each reference without a target that spells one of these names, with the name, offset and line."""
        facts = self.files[path]
        for reference, target in zip(facts.references, self.tree.links[path].references, strict=False):
            if not target:
                for offset, line, _ in reference.spots:
                    name = spelled(facts, reference, offset)
                    if name in names:
                        yield reference, name, offset, line

    def is_standard_member(self, name: str) -> bool:
        """Whether a type of the language's own library is known to have a member of this name."""
        return False

    def outside_supertypes(self, holder: Target) -> set[str]:
        """What a type takes members from that the tree does not show: bases, traits, decorators."""
        return set()

    def resolve(self, name: str, asker: str) -> Target | None:
        """The definition that a qualified name means. Unlike `find`, it does not ask why there is none."""
        return self.linker.resolve(name, asker)

    def find(self, name: str, asker: str) -> Target | Missing | None:
        """What a qualified name means. None where it may exist, but is no definition that is known."""
        return self.resolve(name, asker)

    def destination(self, written: Import, path: str) -> str | None:
        """The file or folder that a link would lead to, if it stood in the document `path`."""
        return None

    def bad_calls(self, path: str, is_wanted: Callable[[Target, int], bool]) -> Iterator[BadCall]:
        """A file's calls that do not fit. `is_wanted` is given what is called, and the line."""
        return iter(())

    def calls_by_name(self, text: str, method: Target) -> Iterator[BadCall]:
        """The calls in some code that have a method's name, on any object, and would not fit that method."""
        return iter(())

    def public(self, path: str) -> dict[str, Target]:
        """By a name that does not depend on the file: what a file offers to the users of the project."""
        symbols = self.files[path].symbols
        hidden = {each.name for each in symbols if each.private or each.local or each.test_only}
        return {
            f"{parent(path)}/{each.name}": Target(path, each.name)
            for each in reversed(symbols)
            if each.name not in hidden and each.parent not in hidden
        }

    def signature(self, target: Target) -> str:
        """What follows a public name where it is shown."""
        return signature_of([each for each in self.files[target.path].symbols if each.name == target.symbol])

    def narrowings(self, old: Target, after: Checker, new: Target) -> list[str]:
        """The ways in which a definition of a later tree takes less than one of this tree did."""
        return []


def signature_of(namesakes: Sequence[Symbol]) -> str:
    """What a function takes and gives, or what a type inherits from. A variable's value is no part of it."""
    bodies = [each for each in namesakes if not each.declaration] or namesakes
    functions = [each.signature for each in bodies if each.kind in FUNCTION_KINDS]
    types = [f"({', '.join(each.bases)})" for each in bodies if each.bases]
    return " | ".join(dict.fromkeys(functions or types))


def spelled(facts: Facts, reference: Reference, offset: int) -> str:
    """The name that stands at one of a reference's offsets."""
    return facts.text[offset : offset + reference.length]
