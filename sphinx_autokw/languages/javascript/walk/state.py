"""What the handlers of the JavaScript walk share."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

import tree_sitter_javascript
from msgspec.structs import replace
from tree_sitter import Node

from ....model.facts import Facts, Symbol
from ....model.kinds import ImportMark, SymbolKind
from ....model.wiring import Mount, Request, Route, Router, Template, Wiring
from ...collect import with_wiring
from ...syntax.expressions import UNKNOWN, Expression
from ...syntax.tree import Tree
from ...syntax.walk import Handlers, Walk
from ..library import HANDLER

_SERVER = re.compile(r"""["'](?:express|@?koa|fastify|hono|router["'])""")


class ScriptWalk(Walk):
    """The state of the walk over one JavaScript or TypeScript file."""

    def __init__(self, tree: Tree, symbols: Sequence[Symbol], handlers: Handlers[ScriptWalk]) -> None:
        # A namespace that shares its name only adds members to the other definition.
        others = {symbol.name for symbol in symbols if symbol.kind is not SymbolKind.NAMESPACE}
        listed = [
            each for each in symbols if each.kind is not SymbolKind.NAMESPACE or each.name not in others
        ]
        super().__init__(tree, listed, handlers)
        self.is_plain_javascript = tree.language is tree_sitter_javascript.language
        self.defined_names = {symbol.name for symbol in listed}
        self.function_names = {symbol.name for symbol in listed if symbol.kind is SymbolKind.FUNCTION}

        #: The plain names that are used in types, and those that are used when the code runs.
        self.type_words: set[str] = set()
        self.value_words: set[str] = set()
        #: By position in `imports`: the names that an import statement gives the file.
        self.imported_names: dict[int, set[str]] = {}
        #: By field that is only ever assigned, as in plain JavaScript: its name, and its values so far.
        self.assigned_fields: dict[str, tuple[Node, list[Expression]]] = {}

        #: By the id of a block or function: the names that it declares. See `constants.declaration_of`.
        self.declared_in: dict[int, dict[str, Node]] = {}

        #: How many types are open. What a `typeof` in one names is not needed when the code runs.
        self.open_types = 0
        #: The class whose body is open, if it has a symbol.
        self.open_class: Symbol | None = None
        #: Why an import at this place may not run when the file is loaded.
        self.marks: tuple[ImportMark, ...] = ()
        #: For each open function: the type that it declares for its result, and what it has returned.
        self.results: list[tuple[Expression, list[Expression]]] = []
        #: The qualified title of the open `describe` block.
        self.suite = ""
        self.test_titles: Counter[str] = Counter()
        #: The Vue component, if it has an object of options.
        self.component: Symbol | None = None
        #: By the id of the options of a component or store: what `this` is in their functions.
        self.receivers: dict[int, Expression] = {}
        self._wanted: dict[int, Expression] = {}

        self._unknown = str(self.rows.number(UNKNOWN))
        self.imports_server = bool(_SERVER.search(tree.text))
        #: By the place of its variable, or by the name of its field.
        self.routers: dict[int | str, Router] = {}
        self.mounts: list[Mount] = []
        self.routes: list[Route] = []
        self.requests: list[Request] = []
        #: By definition: the address that it holds, or a client's base address.
        self.addresses: dict[str, Template] = {}
        #: A test has made a server of its own, so the requests of the tests may be for that.
        self.has_test_server = False

    @property
    def is_in_test(self) -> bool:
        """Whether the walk stands in a `describe` or `it` block."""
        return bool(self.suite)

    def finish(self, facts: Facts) -> Facts:
        """Add the routes and requests."""
        # A handler is filed at its route's method, which does not spell its name.
        symbols = (replace(each, offset=-1) if each.label == HANDLER else each for each in facts.symbols)
        used = {route.router for route in self.routes} | {mount.parent for mount in self.mounts}
        routers = tuple(each for each in self.routers.values() if each.name in used)
        wiring = Wiring(
            routers, tuple(self.mounts), tuple(self.routes), (), tuple(self.requests), self.addresses
        )
        return with_wiring(replace(facts, symbols=tuple(symbols)), wiring, self.tree.lines, self._unknown)

    def expect(self, node: Node | None, wanted: Expression) -> None:
        """Say what type an expression is to have before it is visited. The first to say so counts."""
        if node is not None and wanted is not UNKNOWN:
            self._wanted.setdefault(node.id, wanted)

    def visit_wanted(self, node: Node | None, wanted: Expression) -> Expression:
        """Visit an expression that stands where a value of a known type is wanted."""
        self.expect(node, wanted)
        return self.visit(node)

    def wanted_of(self, node: Node) -> Expression:
        """The type that the place of the node being visited asks for."""
        return self._wanted.pop(node.id, UNKNOWN)
