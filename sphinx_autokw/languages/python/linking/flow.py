"""All that an expression may stand for, where the evaluator has no one sure answer.

It follows values backwards: from a parameter to the arguments of its callers, from a variable or a container
to what is stored in it, and from a call to what the function returns. It goes a fixed number of such hops,
so it ends, and no answer depends on the order of asking.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from ....model.kinds import CODE_KINDS, Gap, SymbolKind
from ....model.links import Target
from ....store.memo import memoized
from ....store.snapshot import Snapshot
from .. import expressions as step
from ..names import Trait
from .callers import Caller, Callers
from .containers import taken_from, tuple_of
from .evaluator import Evaluator
from .patterns import attributes_named, modules_named
from .tree_names import TreeNames, is_test_file
from .values import HAVE_MEMBERS, UNKNOWN, Value, ValueKind

#: A value of the kind `UNKNOWN` among them means that there may be others. Its `of` may be the `Gap`.
Values = frozenset[Value]
_HOPS_FOR_OBJECTS = 3
_HOPS_FOR_FUNCTIONS = 6
_MOST_VALUES = 200
_UNSURE: Values = frozenset([UNKNOWN])
_NOT_PASSED = Value(ValueKind.UNKNOWN, Gap.UNKNOWN_FUNCTION)
#: Each possible tuple has one position filled, so that their number is a sum and not a product.
_ELSEWHERE = Value(ValueKind.UNKNOWN, "another tuple has this position")
_CONTAINERS = (ValueKind.SEQUENCE, ValueKind.MAPPING, ValueKind.TUPLE)
_OPEN = (ValueKind.UNKNOWN, ValueKind.TYPE_VARIABLE, ValueKind.TYPE, ValueKind.CALLABLE)


def is_settled(value: Value | None) -> bool:
    """Whether the evaluator's answer is all there is to know. Other files may add to a table of functions."""
    if value is None or value.kind in _OPEN:
        return False
    if value.kind is ValueKind.FUNCTION:
        return bool(value.named == value.of)
    if value.kind in _CONTAINERS:
        held = value.arguments[value.kind is ValueKind.MAPPING :]
        return all(is_settled(each) and each.kind is not ValueKind.CLASS for each in held)
    return True


def is_complete(values: Values) -> bool:
    """Whether nothing else is seen to get there."""
    return all(value.kind is not ValueKind.UNKNOWN for value in values)


class Flow:
    """`via` is the object whose method is being followed, where that is the only one that a variable holds.

    It keeps two registries of one class apart.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._evaluator, self._callers = snapshot.part(Evaluator), snapshot.part(Callers)
        self._names, self._classes = self._evaluator.names, self._evaluator.classes
        self._tree = snapshot.part(TreeNames)

    @memoized
    def objects(self, path: str, expression: str, is_brief: bool) -> Values:
        """What an expression of a file may stand for, as far as a short or a still briefer search shows."""
        return self._values(path, expression, _HOPS_FOR_OBJECTS - is_brief, None)

    def functions(self, path: str, expression: str) -> Values:
        """The same for something that is called. Those are few, and they come a longer way."""
        return self._values(path, expression, _HOPS_FOR_FUNCTIONS, None)

    def _values(self, path: str, expression: str, hops: int, via: Value | None) -> Values:
        if expression in (step.NONE, step.EMPTY):
            return frozenset()
        if not expression:
            return _UNSURE
        words = expression.split(" ")
        trace = self._evaluator.trace(path, words)
        sure = len(trace)
        while sure and not is_settled(trace[sure - 1]):
            sure -= 1
        if sure < len(words) and hops <= 0:
            return _UNSURE
        if sure:
            values = frozenset([trace[sure - 1] or UNKNOWN])
        else:
            values = _union([self._root(path, words[0], trace[0], hops, via)])
        for how in words[sure or 1 :]:
            values = _union([self._step(path, owner, how, hops, via) for owner in values])
        return values

    def _root(
        self, path: str, root: str, sure: Value | None, hops: int, via: Value | None
    ) -> Iterable[Value]:
        mark = root[0]
        if mark == step.PARAMETER:
            function, name, position = root[1:].split("/")
            return self._passed(
                Target(path, function), name, int(position) if position else None, hops - 1, via
            )
        if mark == step.MODULE and "*" in root:
            return modules_named(root[1:], self._evaluator)
        if mark not in (step.EITHER, step.DECLARED, step.TUPLE):
            return self._expanded(sure, hops, via)
        parts = [self._values(path, part, hops, via) for part in step.parts_of(root)]
        if mark == step.DECLARED:
            return chain(filter(is_settled, parts[0]), parts[1])
        if mark == step.EITHER:
            return chain(*parts)
        return [
            tuple_of(*(value if other == position else _ELSEWHERE for other in range(len(parts))))
            for position, values in enumerate(parts)
            for value in values
        ]

    def _step(self, path: str, owner: Value, how: str, hops: int, via: Value | None) -> Iterable[Value]:
        if how[0] == step.PATTERN:
            members = attributes_named(owner, how[1:], self._evaluator, self._callers)
            return _union(self._expanded(each, hops, via) for each in members)
        if owner.kind is ValueKind.UNKNOWN:
            return _UNSURE if step.is_attribute(how) or how[0] == "(" else [owner]
        if how[0] == "(":
            return self._results(path, owner, how, hops, via)
        if owner.kind in _CONTAINERS and (how[0] == "[" or how == step.ITERATE) and how != step.SEQUENCE:
            return [each for each in taken_from(owner, how) or _UNSURE if each != _ELSEWHERE]
        found = self._evaluator.step(owner, how)
        if found is None and owner.kind in HAVE_MEMBERS and step.is_attribute(how):
            return self._undeclared(owner.of, how, hops - 1) or _UNSURE
        return self._expanded(found, hops, self._only(owner) or via)

    def _expanded(self, value: Value | None, hops: int, via: Value | None) -> Iterable[Value]:
        """A value, or what is stored in the variable that it was named by."""
        if value is None or is_settled(value):
            return [value or UNKNOWN]
        if value.named and value.named.symbol in self._names[value.named.path].declarations:
            held = self._held(value.named, hops - 1, via)
            return [
                each if each.named or each.kind is not ValueKind.INSTANCE else each.under(value.named)
                for each in held
            ]
        return [UNKNOWN if value.kind is ValueKind.TYPE_VARIABLE else value]

    @memoized
    def _held(self, variable: Target, hops: int, via: Value | None) -> Values:
        declaration = self._names.declaration(variable)
        if declaration.kind in CODE_KINDS:
            return self._values(variable.path, self._names.value(variable), hops, via)
        if self._evaluator.descriptor(variable):
            return _UNSURE
        owner, _, name = variable.symbol.rpartition(".")
        found = [self._values(variable.path, declaration.value, hops, via)]
        for path, store in self._tree.stores(name):
            target = self._evaluator.evaluate(path, store.target)
            if target and target.named == variable:
                found.append(self._given(variable, path, store.value, hops, via))
        if owner:
            cls = Target(variable.path, owner)
            found.append(self._in_subclasses(cls, name, hops))
            if self._classes.may_replace(variable, Value(ValueKind.INSTANCE, cls)):
                found.append(_UNSURE)
            fields = self._classes.fields(cls)
            if name in fields:
                found.append(self._passed(cls, name, fields[name], hops, None))
        return _union(found)

    @memoized
    def _undeclared(self, cls: Target, name: str, hops: int) -> Values:
        """An attribute that neither a class's body nor its constructor defines."""
        found = [self._in_subclasses(cls, name, hops)]
        for path, store in self._tree.stores(name):
            owner = self._evaluator.evaluate(path, store.target.rpartition(" ")[0])
            if owner and owner.kind in HAVE_MEMBERS and self._are_related(owner.of, cls):
                found.append(self._given(cls, path, store.value, hops, None))
        return _union(found)

    def _are_related(self, one: Target, other: Target) -> bool:
        return one in self._classes.ancestry(other) or other in self._classes.ancestry(one)

    def _in_subclasses(self, cls: Target, name: str, hops: int) -> Values:
        """What the subclasses of a class hold in an attribute."""
        members = self.below(cls, name) if hops > 0 else []
        return _union(self._expanded(self._evaluator.definition(each), hops, None) for each in members)

    @memoized
    def below(self, cls: Target, name: str) -> list[Target]:
        """The members of one name that the subclasses of a class define."""
        members = (Target(each.path, f"{each.symbol}.{name}") for each in self._callers.subclasses(cls))
        return [each for each in members if each.symbol in self._names[each.path].declarations]

    @memoized
    def _passed(
        self, function: Target, name: str, position: int | None, hops: int, via: Value | None
    ) -> Values:
        callers = [each for each in self._callers.of(function) or () if not self._is_another(each, via)]
        sure = [each for each in callers if not each.is_guess]
        # A test's stand-ins say nothing against what the code itself passes.
        has_real_caller = not is_test_file(function.path) and not all(
            is_test_file(each.path) for each in sure
        )
        own = f"{step.PARAMETER}{function.symbol}/{name}/"
        # The more callers there are, the less far each is followed.
        hops -= len(callers).bit_length() - 1
        found: set[Value] = set() if sure else {UNKNOWN}
        for caller in callers:
            argument = caller.argument(name, position)
            if argument is None or (argument.startswith(own) and " " not in argument):
                continue
            given = self._given(function, caller.path, argument, hops, via)
            if has_real_caller and is_test_file(caller.path):
                given = frozenset(value for value in given if value.kind is not ValueKind.UNKNOWN)
            found |= given
        return _union([[_NOT_PASSED if value == UNKNOWN else value for value in found]])

    def _given(self, receiver: Target, path: str, expression: str, hops: int, via: Value | None) -> Values:
        """What a file hands to a definition. Code outside the tests is never linked to what they define."""
        values = self._values(path, expression, hops, via if path == receiver.path else None)
        if is_test_file(path) and not is_test_file(receiver.path):
            return frozenset(UNKNOWN if _is_of_tests(value) else value for value in values)
        return values

    def _only(self, owner: Value | None) -> Value | None:
        """The owner, if it is named by a variable of a module or class that makes it."""
        if owner is None or owner.kind is not ValueKind.INSTANCE or owner.named is None:
            return None
        declaration = self._names.declaration(owner.named)
        is_shared = declaration.kind not in CODE_KINDS and Trait.INSTANCE_LEVEL not in declaration.traits
        return owner if is_shared else None

    def _is_another(self, caller: Caller, via: Value | None) -> bool:
        other = via and self._only(caller.receiver)
        return bool(via and other and other.of == via.of and other.named != via.named)

    def _results(self, path: str, callee: Value, how: str, hops: int, via: Value | None) -> Iterator[Value]:
        evaluator, arguments = self._evaluator, step.parts_of(how)
        if callee.kind is ValueKind.INSTANCE:
            callee = evaluator.attribute(callee, "__call__") or UNKNOWN
        results = [evaluator.call(callee)]
        if how != step.CALL and evaluator.results.depends_on_arguments(callee):
            first, *second = (self._values(path, each, hops, via) for each in arguments)
            others = second[0] if second and len(first) * len(second[0]) <= _MOST_VALUES else _UNSURE
            results = [evaluator.call(callee, (one, other)) for one in first or _UNSURE for other in others]
        if callee.kind is not ValueKind.FUNCTION or all(map(is_settled, results)):
            yield from (result or UNKNOWN for result in results)
            return
        function: Target = callee.of
        declaration, own = self._names.declaration(function), f"{step.PARAMETER}{function.symbol}/"
        bound = declaration.kind is SymbolKind.METHOD and Trait.STATIC not in declaration.traits
        for source in step.sources(self._names.value(function)):
            position = source.rpartition("/")[2]
            if source.startswith(own) and position.isdigit() and 0 <= int(position) - bound < 2:
                # It returns its argument, which is this caller's and no other's.
                yield from self._values(path, (*arguments, "")[int(position) - bound], hops, via)
            else:
                yield from self._returned(function.path, source, hops - 1, self._only(callee.receiver) or via)

    @memoized
    def _returned(self, path: str, source: str, hops: int, via: Value | None) -> Values:
        return self._values(path, source, hops, via)


def _is_of_tests(value: Value) -> bool:
    return (isinstance(value.of, Target) and is_test_file(value.of.path)) or any(
        map(_is_of_tests, value.arguments)
    )


def _union(groups: Iterable[Iterable[Value]]) -> Values:
    values = frozenset(chain.from_iterable(groups))
    return values if len(values) <= _MOST_VALUES else frozenset([_NOT_PASSED])
