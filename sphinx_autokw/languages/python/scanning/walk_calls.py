"""The walk over calls."""

from __future__ import annotations

from typing import Any

from ....model.kinds import Role
from .. import expressions as step
from . import implicit
from .annotations import walk_annotation
from .literals import dotted_name, last_name
from .parsing import cst
from .scopes import Chain, Scope, ScopeKind, extend
from .sightings import Access
from .walk_expressions import ExpressionWalker, names_a_class, string_of

#: The calls that matter to `options` even with no arguments.
_MAKE_PARSERS = ("Parser", "parser", "parsers", "_group")


class CallWalker(ExpressionWalker):
    """The visits of calls, and of their arguments."""

    def visit_Call(self, node: cst.Call) -> Chain | None:
        target = self.walk(node.func)
        self.assign_role(target, Role.CALL)
        return self.call(node, target)

    def run(self, target: Chain | None, name: str) -> None:
        """Note the call of a value that has just been walked, and whose last name is `name`."""
        if not target:
            return
        offset = self.cursor.at - max(len(name), 1)
        self.found.calls.append((target, offset))
        self.mention((target[0], f"{target[1]} {step.RUN}"), offset, 0, Role.CALL)
        if names_a_class(name):
            self.mention((target[0], f"{target[1]} {step.NEW}"), offset, 0, Role.CALL)

    def call(self, node: cst.Call, target: Chain | None) -> Chain | None:
        """Walk the arguments of a call whose target has been walked."""
        action = last_name(node.func)
        offset = self.cursor.at - 1
        self.run(target, action)
        if action == "cast" and len(node.args) == 2 and not node.args[0].keyword and self._is_typing(node):
            declared = walk_annotation(self, node.args[0].value)
            self._arguments(node.args[1:])
            return declared
        narrowings, self.narrowings = self.narrowings, []
        arguments = self._arguments(node.args, target if names_a_class(action) else None)
        self.narrowings = narrowings
        if arguments or action.endswith(_MAKE_PARSERS):
            owner = last_name(node.func.value) if isinstance(node.func, cst.Attribute) else ""
            if action == "getattr" and arguments:
                owner, arguments = last_name(node.args[0].value), arguments[1:]
            self.found.accesses.append(Access(target, owner, action, arguments, self.owner, node, offset))
        if isinstance(node.func, cst.Name):
            if action in implicit.BUILTINS and arguments and action not in self.module.bindings:
                self.imply(arguments[0][1], implicit.BUILTINS[action])
            if action == "super" and arguments:
                return extend(arguments[0][1], step.SUPER)
            if action == "super":
                return extend(self._enclosing_class(), step.SUPER)
            if action == "isinstance" and len(arguments) == 2 and isinstance(node.args[0].value, cst.Name):
                narrowings.append((node.args[0].value.value, extend(arguments[1][1], step.INSTANCE)))
        return extend(target, step.CALL)

    def _is_typing(self, node: cst.Call) -> bool:
        bindings = self.module.bindings.get(dotted_name(node.func).partition(".")[0])
        return bool(bindings and bindings[0].value and str(bindings[0].value[0]).startswith("<typing"))

    def _arguments(self, arguments: Any, made: Chain | None = None) -> list[tuple[str, Chain | None, int]]:
        found = []
        for argument in arguments:
            keyword = ""
            if argument.keyword:
                keyword = argument.keyword.value
                self.field(made, keyword, Role.WRITE)
            value = argument.value
            # Options are often named in a list: `Option(["-e", "--env-file"])`.
            if type(value) is cst.List:
                for item in value.elements:
                    chain = self.walk(item.value)
                    found.append((keyword, chain if string_of(chain) else None, self.cursor.at - 1))
            else:
                found.append((keyword, self.walk(value), self.cursor.at - 1))
        return found

    def field(self, cls: Chain | None, keyword: str, role: Role) -> None:
        """Pass a keyword that may name a field of a class."""
        offset = self.cursor.word(keyword)
        if cls:
            self.mention((cls[0], f"{cls[1]} {step.FIELD}{keyword}"), offset, len(keyword), role)

    def _enclosing_class(self) -> Chain | None:
        scope: Scope | None = self.scope
        while scope and scope.kind is not ScopeKind.CLASS:
            scope = scope.parent
        if scope is None:
            return None
        return step.SYMBOL + scope.name, ""
