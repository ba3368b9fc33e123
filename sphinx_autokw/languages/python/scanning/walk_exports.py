"""Follow what a module does to its `__all__`."""

from __future__ import annotations

from collections.abc import Sequence

from .literals import text_of
from .parsing import cst
from .walk_statements import StatementWalker


class ExportWalker(StatementWalker):
    """Keeps `Sightings.exports` up to date. It is told of each assignment and each call of a method."""

    def change_exports(self, method: cst.Attribute, values: Sequence[cst.CSTNode]) -> None:
        if not self._is_all(method.value) or self.found.exports is None:
            return
        names = [name for value in values for name in self._exported(value)]
        if method.attr.value in ("append", "extend"):
            self.found.exports += names
        elif method.attr.value == "remove":
            self.found.exports = [name for name in self.found.exports if name not in names]

    def export(self, target: cst.CSTNode, value: cst.CSTNode | None, adds: bool = False) -> None:
        """Follow `__all__`. What a branch assigns is added, since the other value may stand as well."""
        if value is None or not self._is_all(target):
            return
        names = self._exported(value)
        if adds or self.block.start:
            names = [*(self.found.exports or ()), *names]
        self.found.exports = list(dict.fromkeys(names))

    def _is_all(self, node: cst.CSTNode) -> bool:
        return isinstance(node, cst.Name) and node.value == "__all__" and self.scope is self.module

    def _exported(self, value: cst.CSTNode) -> list[str]:
        """The names in a value, with `*` for a part that is computed."""
        if isinstance(value, (cst.List, cst.Tuple)):
            return [name for element in value.elements for name in self._exported(element.value)]
        if isinstance(value, cst.BinaryOperation) and isinstance(value.operator, cst.Add):
            return self._exported(value.left) + self._exported(value.right)
        if self._is_all(value) and self.found.exports is not None:
            return list(self.found.exports)
        return [text_of(value) or "*"]
