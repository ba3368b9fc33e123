"""Rust's rules for a name that is not found."""

from __future__ import annotations

import re

from ...model.links import Target
from ..syntax.checker import Doubts, SyntaxChecker
from ..syntax.values import Meaning, Sort, definition
from .library import COMMON_METHODS
from .linker import RustLinker

#: The traits through which a type has more methods than can be listed.
_RICH_TRAITS = {"BufRead", "Deref", "DerefMut", "Future", "Iterator", "Read", "Seek", "Stream", "Write"}
#: Their methods are all among the common members.
_PLAIN_TRAITS = {
    *("AsRef", "Clone", "Copy", "Debug", "Default", "Display", "Drop", "Eq", "From", "FromStr", "Hash"),
    *("Ord", "PartialEq", "PartialOrd", "TryFrom"),
}
_INCLUDES = re.compile(r"^\s*(?:\w+::)*(?:include|include_proto|cfg_if|paste)!", re.MULTILINE).search


class RustChecker(SyntaxChecker):
    """A trait or a macro may give what no definition shows."""

    predeclared = frozenset(
        """AsRef Box Clone Default Err Future Into Iterator None Ok Option Result Some String TryFrom TryInto
        Vec assert assert_eq assert_matches assert_ne cfg concat dbg drop env eprint eprintln file format line
        matches panic print println size_of test todo unreachable vec write writeln""".split()  # noqa: SIM905
    )
    common_members = frozenset(
        """as_mut as_ref borrow clamp clone clone_from cmp default description eq fmt from from_iter from_str
        hash into into_iter max min ne partial_cmp source to_owned to_string try_from try_into""".split()  # noqa: SIM905
    )

    def plain_name_doubts(self, path: str, name: str) -> Doubts:
        """A module may have become a crate of its own."""
        crate = re.compile(rf"^(?:\[.*dependencies\.)?{name.replace('_', '[-_]')}\b", re.MULTILINE)
        if any(map(crate.search, (self.files[each].text for each in self.linker.files.named("Cargo.toml")))):
            yield None

    def file_doubts(self, path: str) -> Doubts:
        yield from super().file_doubts(path)
        if _INCLUDES(self.files[path].text):
            yield f"a macro in {path} may make it"

    def module_doubts(self, module: Meaning, name: str, seen: set[Meaning]) -> Doubts:
        yield from super().module_doubts(module, name, seen)
        if module.sort is Sort.PACKAGE:
            yield "it may be another crate's"

    def type_doubts(self, path: str, value: Meaning, name: str) -> Doubts:
        yield from super().type_doubts(path, value, name)
        for trait in sorted(self.outside_supertypes(value.target) & _RICH_TRAITS):
            yield f"`{trait}` may give it"

    def is_standard_member(self, name: str) -> bool:
        return name in COMMON_METHODS or super().is_standard_member(name)

    def outside_supertypes(self, holder: Target) -> set[str]:
        assert isinstance(self.resolver, RustLinker)
        declarations = self.resolver.scopes.names(holder.path).by_name.get(holder.symbol, ())
        values = filter(
            None, (self.resolver.members.instance(definition(holder.path, each)) for each in declarations)
        )
        traits = {
            trait.name
            for value in values
            for trait in self.resolver.members.traits_of(value)
            if not trait.declaration
        }
        return (traits | super().outside_supertypes(holder)) - _PLAIN_TRAITS
