"""What the references that name no one function may run, and where even that cannot be told."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ....model.facts import Reference
from ....model.kinds import CODE_KINDS, Gap, Indirection, Role, SymbolKind
from ....model.links import PossibleCall, Target
from ....model.record import Record
from ....store.memo import memoized
from ....store.snapshot import Snapshot
from .. import expressions as step
from ..libraries import EVERYDAY_NAMES
from ..names import Trait
from .evaluator import Evaluator
from .flow import Flow, Values, is_complete, is_settled
from .namesakes import Namesakes
from .tree_names import TreeNames, is_test_file
from .values import HAVE_MEMBERS, Value, ValueKind, is_outside, target_of

_NEVER_RUN = (Role.IMPORT, Role.ANNOTATE, Role.INHERIT)


class Outcome(Record):
    """What is found out about one reference."""

    #: What it is sure to mean after all, since everything that gets there agrees.
    sure: Value | None = None
    how: Indirection = Indirection.DISPATCH
    targets: Iterable[Target] = ()
    gap: Gap | None = None


_NOTHING = Outcome()


class Dispatches:
    """Takes up each reference where the evaluator leaves it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._evaluator, self._flow = snapshot.part(Evaluator), snapshot.part(Flow)
        self._namesakes, self._tree = snapshot.part(Namesakes), snapshot.part(TreeNames)
        self._names, self._classes = self._evaluator.names, self._evaluator.classes

    def follow(
        self, path: str, references: Sequence[Reference], values: list[Value | None]
    ) -> tuple[tuple[PossibleCall, ...], dict[int, Gap]]:
        """`Links.possible` and `Links.lost`. It fills in those of the `values` that turn out to be sure."""
        possible, lost = [], {}
        # Most calls are of a name that is a reference too.
        named = {
            each.expression: value for each, value in zip(references, values, strict=True) if each.length
        }
        for position, (reference, value) in enumerate(zip(references, values, strict=True)):
            if reference.role in _NEVER_RUN:
                continue
            if value is None:
                found = (
                    self._member(path, reference)
                    if reference.length
                    else self._unwritten(path, reference, named)
                )
                value = values[position] = found.sure
                if found.gap:
                    lost[position] = found.gap
            if value is not None:
                found = Outcome(None, Indirection.WRAPPER, self._on_the_way(value, reference))
            if found.targets:
                possible.append(PossibleCall(position, found.how, tuple(sorted(set(found.targets)))))
        return tuple(possible), lost

    def _on_the_way(self, value: Value, reference: Reference) -> list[Target]:
        """The wrappers and descriptors that a use of a definition goes through."""
        if value.named is None or value.kind is ValueKind.NATIVE or not reference.length:
            return []
        if value.kind is ValueKind.FUNCTION and reference.role is Role.CALL:
            return self._wrappers(value.of)
        if reference.role is Role.MENTION or "." not in value.named.symbol or " " not in reference.expression:
            return []
        return self._accessor(value.named, "__set__" if reference.role is Role.WRITE else "__get__")

    @memoized
    def _wrappers(self, function: Target) -> list[Target]:
        found = []
        for decorator in filter(None, self._names.declaration(function).decorators):
            for value in self._flow.functions(function.path, f"{decorator} ({step.SYMBOL}{function.symbol})"):
                if value.kind is ValueKind.INSTANCE:
                    found.append(self._classes.member(value.of, "__call__"))
                elif (
                    value.kind is ValueKind.FUNCTION
                    and Trait.LOCAL in self._names.declaration(value.of).traits
                ):
                    found.append(value.of)
        return [each for each in found if each and each != function]

    @memoized
    def _accessor(self, member: Target, method: str) -> list[Target]:
        descriptor = self._evaluator.descriptor(member)
        found = descriptor and self._classes.member(descriptor.of, method)
        return [found] if found else []

    def _member(self, path: str, reference: Reference) -> Outcome:
        """An attribute of an object whose class is not sure."""
        head, _, name = reference.expression.rpartition(" ")
        if not head or not step.is_attribute(name) or head[0] in (step.PATH, step.SEE_ALSO):
            return _NOTHING
        role, is_test = reference.role, is_test_file(path)
        if head == step.ANYTHING:
            return _NOTHING if is_test else self._guess(name, role)
        is_call, namesakes = role in (Role.CALL, Role.DECORATE), self._namesakes.of(name)
        # A module that is found by a pattern has functions, which are no members.
        if not (namesakes.may_be_called if is_call else namesakes.may_be_read) and "*" not in head[1:]:
            return _NOTHING
        owners = self._flow.objects(path, head, is_test or name in EVERYDAY_NAMES or not is_call)
        members = {owner: self._evaluator.attribute(owner, name) for owner in owners}
        if sure := _agreed(list(members.values())):
            return Outcome(sure)
        targets = [target_of(member) for member in members.values()]
        is_open = not owners or not is_complete(owners)
        for owner, member in members.items():
            if member is None and owner.kind in HAVE_MEMBERS:
                # `super()` only leads upwards.
                targets += self._flow.below(owner.of, name) if owner.kind is not ValueKind.SUPER else []
                # A mixin may take it from a class beside it.
                is_open = is_open or not self._classes.outside_bases(owner.of)
        runs = [each for each in targets if each and each.symbol and self._runs(each, role)]
        # The ranking of tests makes guesses of its own.
        return self._guess(name, role) if is_open and not runs and not is_test else Outcome(targets=runs)

    def _guess(self, name: str, role: Role) -> Outcome:
        if name in EVERYDAY_NAMES or role not in (Role.CALL, Role.DECORATE, Role.READ):
            return _NOTHING
        namesakes = self._namesakes.of(name)
        guesses = namesakes.properties if role is Role.READ else namesakes.methods
        if guesses is None:
            return Outcome(gap=Gap.UNKNOWN_OBJECT)
        return Outcome(None, Indirection.NAMESAKE, guesses)

    def _runs(self, member: Target, role: Role) -> bool:
        declaration = self._names[member.path].declarations.get(member.symbol)
        if declaration is None or role is Role.MENTION:
            return False
        if role is Role.WRITE:
            return Trait.SETTABLE in declaration.traits
        return declaration.kind in CODE_KINDS and (
            declaration.kind is not SymbolKind.CLASS or role is Role.CALL
        )

    def _unwritten(self, path: str, reference: Reference, named: dict[str, Value | None]) -> Outcome:
        expression = reference.expression
        head, _, how = expression.rpartition(" ")
        if how == step.RUN:
            return self._call(
                path, head, named[head] if head in named else self._evaluator.evaluate(path, head)
            )
        if how == step.REGISTERED:
            return Outcome(targets=self._registered(Target(path, head[1:])))
        if how in step.ENTRIES:
            methods = [self._evaluator.step(owner, how) for owner in self._flow.objects(path, head, True)]
            return Outcome(_agreed(methods), targets=[each.named for each in methods if each and each.named])
        if reference.role is Role.READ:
            values = self._flow.functions(path, expression)
            return Outcome(targets=[each.of for each in values if each.kind is ValueKind.FUNCTION])
        if not head and how[0] in (step.MODULE, step.EITHER):
            modules = list(filter(None, map(target_of, self._flow.functions(path, expression))))
            return Outcome(targets=modules, gap=None if modules or "*" not in how else Gap.COMPUTED_IMPORT)
        return _NOTHING

    def _call(self, path: str, callee: str, sure: Value | None) -> Outcome:
        """A call of a parameter, a variable, an item or a result."""
        if callee == step.ANYTHING:
            return Outcome(gap=Gap.UNKNOWN_FUNCTION)
        name = step.last_name(callee)
        if is_settled(sure) or (name and is_outside(sure)):
            return _NOTHING
        if name and not sure and not self._may_hold_function(path, callee.rpartition(" ")[0], name):
            return _NOTHING
        values = self._flow.functions(path, callee)
        # A method that is called by its name is a reference of its own.
        targets = [each for each in self._run_by(values) if not f".{each.symbol}".endswith(f".{name}")]
        gaps = {value.of for value in values if value.kind is ValueKind.UNKNOWN}
        gap = None
        if Gap.COMPUTED_NAME in gaps and not (targets and step.PATTERN + "*" not in callee.split(" ")):
            gap = Gap.COMPUTED_NAME
        elif not targets and (Gap.UNKNOWN_FUNCTION in gaps or not (values or (name and not sure))):
            gap = Gap.UNKNOWN_FUNCTION
        is_passed = any(each.startswith(step.PARAMETER) and " " not in each for each in step.sources(callee))
        return Outcome(None, Indirection.CALLBACK if is_passed else Indirection.DISPATCH, targets, gap)

    def _may_hold_function(self, path: str, owner: str, name: str) -> bool:
        """Whether an attribute that is called may be a variable, and not a method."""
        if name in EVERYDAY_NAMES or not (self._namesakes.of(name).has_variable or self._tree.stores(name)):
            return False
        return any(each.kind in HAVE_MEMBERS for each in self._flow.objects(path, owner, False))

    def _run_by(self, values: Values) -> list[Target]:
        found = []
        for value in values:
            if value.kind in (ValueKind.CLASS, ValueKind.INSTANCE):
                method = self._evaluator.step(value, step.RUN)
                found.append(method.named if method else value.of if value.kind is ValueKind.CLASS else None)
            elif value.kind is ValueKind.FUNCTION:
                found.append(value.of)
        return [each for each in found if each]

    def _registered(self, function: Target) -> list[Target]:
        """The implementations of a `singledispatch` function."""
        found = []
        for path, store in self._tree.stores("register"):
            target = self._evaluator.evaluate(path, store.target.rpartition(" ")[0])
            if target and target.of == function and store.value.startswith(step.SYMBOL):
                found.append(Target(path, store.value[1:]))
        return found


def _agreed(members: list[Value | None]) -> Value | None:
    """One of them, if all are the same definition or all lie outside the tree."""
    if not members or None in members:
        return None
    found = [member for member in members if member]
    if len({target_of(member) for member in found}) > 1:
        return None
    # They may differ in all else, so the answer must not depend on which comes first.
    kinds = {(member.kind, member.of if member.named else None) for member in found}
    kind, of = kinds.pop() if len(kinds) == 1 else (ValueKind.UNKNOWN, None)
    target = target_of(found[0])
    if target is None:
        return Value(ValueKind.CALLABLE)
    return Value(kind if kind is ValueKind.FUNCTION else ValueKind.UNKNOWN, of, target)
