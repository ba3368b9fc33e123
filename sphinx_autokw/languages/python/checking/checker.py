"""Python's checker."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable, Collection, Iterator
from functools import cache

from msgspec.structs import replace

from ....model.facts import Reference
from ....model.kinds import Role
from ....model.links import Target
from ...checking import BadCall, Checker, LinkedTree, Missing
from ...protocol import Linker
from .. import expressions as step
from ..linker import PythonLinker
from ..linking.evaluator import module_value
from ..linking.values import ValueKind, target_of
from ..names import names_of
from .absence import Absence
from .api import Api
from .calls import Calls
from .source import ParsedFile, last_name

_LOOKUP_ERRORS = ("AttributeError", "ImportError", "ModuleNotFoundError", "NameError")
_UNPARSED = "this Python cannot parse the file"


class PythonChecker(Checker):
    """Tells a name that is not there from one that the linker only cannot follow."""

    checks_api = sees_all_definitions = True

    def __init__(self, linker: Linker, tree: LinkedTree) -> None:
        super().__init__(linker, tree)
        assert isinstance(linker, PythonLinker)
        self._linker = linker
        self._parsed = cache(lambda path: ParsedFile(self.files[path].text))
        self._absence = Absence(linker.evaluator, tree, self._parsed)
        self._calls = Calls(linker.evaluator, tree, self._parsed)
        self._api = Api(linker.evaluator, tree.files)

    def bindings(self, path: str) -> set[tuple[str, str]]:
        names = names_of(self.files[path])
        starred = [name for name in names.globals if not name.startswith("_")]
        exported = starred if names.exports is None else names.exports
        return {("", name) for name in names.globals} | {("<exports>", name) for name in exported}

    def missing(self, path: str, names: Collection[str]) -> Iterator[Missing]:
        yield from self._unbound(path, names)
        yield from self._in_strings(path, names)
        for reference, name, offset, line in self.unresolved(path, names):
            if reference.role is Role.WRITE or reference.expression[0] in (step.PATH, step.SEE_ALSO):
                continue
            found = self._attribute(path, reference, name)
            if found:
                file = self._parsed(path)
                node = file.node_at(offset, name)
                if not (node and file.is_guarded(node, name, _LOOKUP_ERRORS)):
                    is_plain_import = reference.role is Role.IMPORT and _is_unindented(
                        self.files[path].text, offset
                    )
                    doubt = found.doubt if file.module or is_plain_import else _UNPARSED
                    if not doubt and file.sets_attribute(name):
                        doubt = "this file assigns an attribute of that name"
                    yield replace(found, line=line, doubt=doubt)

    def _attribute(self, path: str, reference: Reference, name: str) -> Missing | None:
        evaluator = self._linker.evaluator
        head, _, last = reference.expression.rpartition(" ")
        if not head and last[0] == step.FIXTURE:
            return Missing(name, doubt="a plugin may give that fixture", is_vague=True)
        # An import that is broken is reported once, and not at each use of what it binds.
        is_written_here = reference.role is Role.IMPORT or self.files[path].text.endswith(
            ".", 0, reference.offsets[0]
        )
        holder = evaluator.evaluate(path, head) if head and last == name and is_written_here else None
        if holder is None or evaluator.attribute(holder, name):
            return None
        return self._absence.in_value(holder, name)

    def _unbound(self, path: str, names: Collection[str]) -> Iterator[Missing]:
        """The plain names that nothing binds. The scanner keeps no reference for them."""
        evaluator, facts = self._linker.evaluator, self.files[path]
        for name in names:
            if (
                name not in facts.text
                or name == "_"
                or hasattr(builtins, name)
                or evaluator.exported(path, name)
            ):
                continue
            file = self._parsed(path)
            loads = [each for each in file.named(name) if isinstance(each, ast.Name)]
            loads = [each for each in loads if not file.is_local(each, name)]
            found = self._absence.in_module(evaluator.modules.of_file(path), name) if loads else None
            for node in loads if found else ():
                if (
                    found
                    and isinstance(node.ctx, ast.Load)
                    and not file.is_guarded(node, name, _LOOKUP_ERRORS)
                ):
                    yield replace(found, line=node.lineno, holder=None)
            yield from self._still_exported(path, name)

    def _still_exported(self, path: str, name: str) -> Iterator[Missing]:
        """With such a name in `__all__`, `import *` fails."""
        evaluator = self._linker.evaluator
        module = evaluator.modules.of_file(path)
        if name in (evaluator.names[path].header.exports or ()) and not evaluator.modules.child(module, name):
            listings = (self._parsed(path).parent(each) for each in self._parsed(path).named("__all__"))
            entries = (node for listing in listings if listing for node in ast.walk(listing))
            lines = [node.lineno for node in entries if isinstance(node, ast.Constant) and node.value == name]
            if lines and (found := self._absence.in_module(module, name)):
                yield replace(found, line=lines[0])

    def _in_strings(self, path: str, names: Collection[str]) -> Iterator[Missing]:
        """A dotted path in a string is sure to be looked up only by `mock.patch`."""
        for reference in self.files[path].references:
            dotted = reference.expression[1:]
            if reference.expression[0] != step.PATH or {*dotted.replace(":", ".").split(".")}.isdisjoint(
                names
            ):
                continue
            found = self.find(dotted, path)
            for line in reference.lines if isinstance(found, Missing) and found.name in names else ():
                assert isinstance(found, Missing)
                file = self._parsed(path)
                string = file.string_at(line, dotted)
                call = string and file.parent(string)
                is_patched = isinstance(call, ast.Call) and last_name(call) in ("patch", "setattr")
                if isinstance(call, ast.Call) and any(
                    each.arg in ("create", "raising") for each in call.keywords
                ):
                    continue
                if not (string and file.is_guarded(string, found.name, _LOOKUP_ERRORS)):
                    yield replace(
                        found, line=line, doubt=found.doubt if is_patched else "it stands in a string"
                    )

    def find(self, name: str, asker: str) -> Target | Missing | None:
        if target := self._linker.resolve(name, asker):
            return target
        evaluator, dotted = self._linker.evaluator, name.replace(":", ".")
        if not all(part.isidentifier() for part in dotted.split(".")):
            return None
        module, rest = evaluator.modules.start(dotted, asker)
        if module is None:
            return Missing(dotted.partition(".")[0], dotted=dotted.partition(".")[0])
        while len(rest) > 1 and (child := evaluator.modules.child(module, rest[0])):
            module, rest = child, rest[1:]
        value = module_value(module)
        for position, part in enumerate(rest, 1):
            inner = evaluator.attribute(value, part) if value.kind is not ValueKind.UNKNOWN else value
            if inner is None:
                missing = self._absence.in_value(value, part)
                return missing and replace(missing, dotted=dotted.rsplit(".", len(rest) - position)[0])
            value = inner
        return target_of(value) if value.kind is not ValueKind.UNKNOWN else None

    def bad_calls(self, path: str, is_wanted: Callable[[Target, int], bool]) -> Iterator[BadCall]:
        return self._calls.bad_calls(path, is_wanted)

    def calls_by_name(self, text: str, method: Target) -> Iterator[BadCall]:
        return self._calls.by_name(ParsedFile(text), method)

    def public(self, path: str) -> dict[str, Target]:
        return dict(self._api.of_module(path, self.tree.links[path]))

    def signature(self, target: Target) -> str:
        return self._api.signature(target)

    def narrowings(self, old: Target, after: Checker, new: Target) -> list[str]:
        if not isinstance(after, PythonChecker):
            return []
        return list(self._api.narrowings(old, after._api, new))


def _is_unindented(text: str, offset: int) -> bool:
    """Whether the `from` statement around an offset stands under no condition."""
    start = text.rfind("from ", 0, offset)
    return start == 0 or text[start - 1] == "\n"
