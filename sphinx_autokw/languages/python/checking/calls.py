"""The calls of a Python file whose arguments do not fit what they call."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator

from ....model.facts import Reference
from ....model.kinds import Role
from ....model.links import Target
from ...checking import BadCall, LinkedTree
from .. import expressions as step
from ..linking.evaluator import Evaluator
from ..linking.values import Value, ValueKind
from .callables import Callables, Callee
from .signatures import Signature, misfit
from .source import ParsedFile

_WORD = re.compile(r"\w*").match
_ERRORS = ("TypeError",)
_RUNS = f" {step.RUN}"


class Calls:
    """Checks calls against the signatures of one tree."""

    def __init__(self, evaluator: Evaluator, tree: LinkedTree, parsed: Callable[[str], ParsedFile]) -> None:
        self._evaluator, self._tree, self._parsed = evaluator, tree, parsed
        self._files, self._callables = tree.files, Callables(evaluator, tree.files)

    def bad_calls(self, path: str, is_wanted: Callable[[Target, int], bool]) -> Iterator[BadCall]:
        facts = self._files[path]
        for reference in facts.references:
            value = self._called(path, reference)
            if not value:
                continue
            runs = [value.of]
            if value.kind is ValueKind.CLASS:
                runs = list(self._evaluator.classes.ancestry(value.of))
            spots = [spot for spot in reference.spots if any(is_wanted(each, spot[1]) for each in runs)]
            callee = self._callee(value) if spots else None
            for offset, line, _ in spots if callee else ():
                word = _WORD(facts.text, offset)
                if callee and word and (found := self._check(path, offset, word[0], value, callee)):
                    yield BadCall(value.of, line, *found)

    def by_name(self, file: ParsedFile, method: Target) -> Iterator[BadCall]:
        callee, word = self._callables.function(method, on_instance=True), method.symbol.rpartition(".")[2]
        for name in file.named(word):
            call = file.parent(name)
            if not (
                callee
                and isinstance(name, ast.Attribute)
                and isinstance(call, ast.Call)
                and call.func is name
            ):
                continue
            if not _fits(callee, call) and not file.is_guarded(call, word, _ERRORS):
                yield BadCall(
                    method, name.end_lineno or 0, misfit(callee.signatures[0], call), ast.unparse(call)
                )

    def _called(self, path: str, reference: Reference) -> Value | None:
        """The function or the class that a reference calls."""
        if reference.role not in (Role.CALL, Role.DECORATE):
            return None
        expression = reference.expression
        if not expression.endswith(_RUNS):
            value = self._evaluator.evaluate(path, expression) if reference.length else None
            return value if value and value.kind is ValueKind.FUNCTION and value.named == value.of else None
        value = self._evaluator.evaluate(path, expression.removesuffix(_RUNS))
        if value and value.kind is ValueKind.INSTANCE:
            value = self._evaluator.attribute(value, "__call__")
            return value if value and value.kind is ValueKind.FUNCTION else None
        return value if value and value.kind is ValueKind.CLASS else None

    def _callee(self, value: Value) -> Callee | None:
        if value.kind is ValueKind.CLASS:
            return self._callables.constructor(value.of)
        on_instance = bool(value.receiver and value.receiver.kind is not ValueKind.CLASS)
        return self._callables.function(value.of, on_instance=on_instance)

    def _check(
        self, path: str, offset: int, word: str, value: Value, callee: Callee
    ) -> tuple[str, str, str] | None:
        """The problem, the call's text and the doubt."""
        file = self._parsed(path)
        name = file.node_at(offset, word)
        call = name and file.parent(name)
        if not isinstance(call, ast.Call) or call.func is not name or _fits(callee, call):
            return None
        if file.is_guarded(call, word, _ERRORS):
            return None
        doubt = callee.doubt
        for other in self._stand_ins(value, word):
            if other is None or _fits(other, call):
                doubt = "a subclass may take it"
        if value.receiver and file.sets_attribute(word):
            doubt = f"this file replaces `{word}`"
        return misfit(callee.signatures[0], call), ast.unparse(call), doubt

    def _stand_ins(self, value: Value, word: str) -> Iterator[Callee | None]:
        """What may run in its place, as the object or the class may be of a subclass."""
        if value.kind is ValueKind.CLASS:
            if word != value.of.symbol.rpartition(".")[2]:
                # A base without a constructor is made for subclasses, which may lie outside the tree.
                if self._callables.constructor(value.of) == Callee(value.of, [Signature()]):
                    yield None
                yield from map(self._callables.constructor, self._tree.heirs(value.of))
        elif value.receiver:
            receiver, classes = value.receiver, self._evaluator.classes
            name = value.of.symbol.rpartition(".")[2]
            for heir in self._tree.heirs(receiver.of):
                lineage = classes.lineage(heir)
                if receiver.kind is ValueKind.SUPER:
                    # Only a class that is mixed in between can come before it.
                    later = lineage[lineage.index(receiver.of) + 1 :] if receiver.of in lineage else ()
                    if later[: len(classes.lineage(receiver.of)) - 1] != classes.lineage(receiver.of)[1:]:
                        yield None
                elif (member := classes.member(heir, name)) and member != value.of:
                    yield self._callables.function(member, on_instance=receiver.kind is not ValueKind.CLASS)


def _fits(callee: Callee, call: ast.Call) -> bool:
    return any(not misfit(signature, call) for signature in callee.signatures)
