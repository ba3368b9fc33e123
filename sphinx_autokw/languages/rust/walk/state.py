"""What the handlers of the Rust walk share."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from ....model.facts import Symbol
from ....model.kinds import Role
from ...syntax.expressions import Expression, Space
from ...syntax.members import TYPES
from ...syntax.surface import Binding, Declaration, Surface
from ...syntax.tree import Tree
from ...syntax.walk import Handlers, Walk
from ..attributes import conditions_in, inner_attributes, is_rare
from ..library import RARE
from ..records import FileDetails, ModuleDeclaration, PythonItem, Registration


class RustWalk(Walk):
    """The state of the walk over one Rust file."""

    def __init__(self, tree: Tree, symbols: Sequence[Symbol], handlers: Handlers[RustWalk]) -> None:
        super().__init__(tree, symbols, handlers)
        self.type_offsets = {each.name: each.offset for each in symbols if each.kind in TYPES}
        self.fields: list[Declaration] = []
        self.modules: list[ModuleDeclaration] = []
        self.macro_sources: list[str] = []
        self.exported_macros: list[str] = []
        #: Those that the usual build lacks. They are tried last.
        self.late_bindings: list[Binding] = []
        #: Each a scope, a name, and the rare conditions under which that is imported or defined.
        self._rare_names: set[tuple[str, str, tuple[str, ...]]] = set()

        #: Each `cfg(...)` on the current item and around it.
        self.conditions: tuple[str, ...] = ()
        #: How many of those stand around the current module.
        self.outer_conditions = 0
        #: The folders of the open inline modules.
        self.folders: tuple[str, ...] = ()
        #: How many lists of items are open.
        self.nesting = 0
        #: What is imported here is a local.
        self.in_function = False
        #: Those of the open `impl` block so far.
        self.impl_members: list[tuple[str, int]] = []

        self.python_items: list[PythonItem] = []
        self.registrations: list[Registration] = []
        self.names_modules = "PyModule" in tree.text
        #: The open `impl` block is marked `pymethods`.
        self.in_methods = False
        #: The function that is being visited, and the Python module of its making that it is adding to.
        self.function, self.submodule = "", ""

    @property
    def own_conditions(self) -> tuple[str, ...]:
        """The conditions on the current item that stand inside its module."""
        return self.conditions[self.outer_conditions :]

    def qualified(self, word: str) -> str:
        """The qualified name of an item of the current module."""
        if self.scope:
            return f"{self.scope}::{word}"
        return word

    def key_for(self, word: str) -> str:
        """The name under which the current item is filed in its module."""
        if not is_rare(self.own_conditions):
            return word
        self._rare_names.add((self.scope, word, self.own_conditions))
        return word + RARE

    def lookup(self, word: str, space: Space) -> tuple[Expression, bool]:
        """Look a name up. Code under a rare condition prefers the items under that same condition."""
        is_known = (self.scope, word, self.own_conditions) in self._rare_names
        if is_known and not space & Space.MACRO and self.local(word, space) is None:
            word += RARE
        return super().lookup(word, space)

    def refer(self, name: Node, meaning: Expression, role: Role = Role.READ) -> Expression:
        """Record a reference, unless the name is one that a macro defines."""
        if self.symbol_at(name):
            return meaning
        return super().refer(name, meaning, role)

    def surface(self) -> Surface:
        """The surface, with the fields, the modules and what is offered to Python."""
        details = FileDetails(
            tuple(self.modules),
            conditions_in(inner_attributes(self.tree, self.tree.root)),
            tuple(self.macro_sources),
            tuple(self.exported_macros),
            tuple(self.python_items),
            tuple(self.registrations),
        )
        surface = super().surface()
        return replace(
            surface,
            declarations=(*surface.declarations, *self.fields),
            bindings=(*surface.bindings, *self.late_bindings),
            details=details.packed(),
        )
