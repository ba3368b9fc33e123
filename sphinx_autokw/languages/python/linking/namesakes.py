"""What the bare name of a member suggests, where the object's class is unknown."""

from __future__ import annotations

from ....model.kinds import CODE_KINDS, SymbolKind
from ....model.links import Target
from ....model.record import Record
from ....store.results import stored
from ....store.snapshot import Snapshot
from ..names import Trait
from .evaluator import Evaluator
from .tree_names import TreeNames, is_test_file

#: A name is a guess at the method only if so few unrelated classes have it, and so few in all.
_MOST_FAMILIES = 3
_MOST_NAMESAKES = 60
#: A plain attribute that more classes have is not searched for. It runs nothing, and such reads are many.
_MOST_ATTRIBUTES = 6


class Members(Record):
    """The members of one name."""

    #: Whether a call, and whether any other use, is worth a search for the object's class.
    may_be_called: bool = False
    may_be_read: bool = False
    has_variable: bool = False
    #: The guesses for a call and for a read, without their overrides or those of tests. None if too many.
    methods: tuple[Target, ...] | None = ()
    properties: tuple[Target, ...] = ()


class Namesakes:
    """Its answers are stored, so one more member of a common name seldom changes them."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._tree, self._evaluator = (
            snapshot,
            snapshot.part(TreeNames),
            snapshot.part(Evaluator),
        )

    @stored
    def of(self, name: str) -> Members:
        """What the tree has of one name."""
        members = self._tree.members(name)
        own = [each for each in members if not is_test_file(each.path)]
        if len(own) > _MOST_NAMESAKES:
            return Members(True, False, True, None)
        declarations = {
            each: self._evaluator.names.declaration(each) for each in (own or members[:_MOST_NAMESAKES])
        }
        code = [each for each in own if declarations[each].kind is SymbolKind.METHOD]
        properties = [each for each in code if Trait.PROPERTY in declarations[each].traits]
        # A read may as well mean a plain attribute, if there is any.
        is_property = bool(properties) and len(code) == len(own) and not self._tree.stores(name)
        return Members(
            may_be_called=bool(members),
            may_be_read=bool(members) and len(declarations) - len(code) <= _MOST_ATTRIBUTES + len(properties),
            has_variable=any(declaration.kind not in CODE_KINDS for declaration in declarations.values()),
            methods=self._first([each for each in code if each not in properties]),
            properties=(self._first(properties) or ()) if is_property else (),
        )

    def _first(self, methods: list[Target]) -> tuple[Target, ...] | None:
        classes = {Target(each.path, each.symbol.rpartition(".")[0]): each for each in methods}
        ancestry = self._evaluator.classes.ancestry
        first = [each for cls, each in classes.items() if not classes.keys() & ancestry(cls)[1:]]
        return tuple(first) if len(first) <= _MOST_FAMILIES else None
