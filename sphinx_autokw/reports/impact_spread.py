"""Follow a change outwards, by the steps that the code shows."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..index.hops import CallStep, Hop
from ..index.index import Index
from ..model.facts import Facts
from ..model.kinds import CODE_KINDS, VALUE_KINDS, ImportMark, Role
from ..model.links import Target
from ..model.markup import plain
from .impact_changes import Change, ChangeKind
from .impact_rows import ImpactRow
from .impact_users import User, users_by_name, users_of_deleted_override
from .reasons import path_in_words


def unseen_users(
    index: Index, changes: Sequence[Change], before: Mapping[str, Facts], stranded: Iterable[User]
) -> dict[str, list[User]]:
    """Under a file, the code that has its name in a string. Under "", the users of what is gone."""
    users = {"": list(stranded)}
    for change in changes:
        path, name = change.target.path, change.target.symbol
        if not _is_code(index, path) or (not name and change.kind is not ChangeKind.PREAMBLE):
            for each in filter(None, (path, change.old_path)):
                if each not in users:
                    users[each] = list(users_by_name(index, each))
        elif change.kind is ChangeKind.DELETED and not change.is_implied and path in before:
            for was in before[path].symbols:
                if was.name == name and was.parent in index.calls.symbols(path):
                    users[""] += users_of_deleted_override(index, change.target, was)
    return users


def _is_code(index: Index, path: str) -> bool:
    return path in index.facts and index.language(path).follows_uses


class Spread:
    """It is given the changes, then walks, and then has the rows."""

    def __init__(self, index: Index) -> None:
        self._index, self._calls = index, index.calls
        self.affected: dict[Target, ImpactRow] = {}
        #: What the change has spread to, each with its distance.
        self._touched: dict[Target, int] = {}

    def add_change(self, change: Change, has_edited_definitions: bool) -> None:
        target, kind = change.target, change.kind
        if kind is ChangeKind.DELETED or target.path not in self._index.facts:
            return
        if target.symbol:
            self._add_definition(target, kind)
        elif kind is not ChangeKind.PREAMBLE or not has_edited_definitions:
            self._add_file(target.path, kind)

    def add_user(self, user: User) -> None:
        source, reason, line, is_broken = user
        if source.symbol:
            line = self._line(source)
            self._touched.setdefault(source, 1)
        if is_broken or not self._index.views.is_test_code(source):
            self.affected.setdefault(source, ImpactRow(source, line, reason, 1))

    def walk(self, limit: int) -> None:
        """Breadth first, until the list is longer than `limit`. Test code is not entered."""
        waiting = deque(sorted(self._touched, key=self._touched.__getitem__))
        while waiting and len(self.affected) <= limit:
            target = waiting.popleft()
            for source, steps in self._callers(target):
                if source in self._touched or self._index.views.is_test_code(source):
                    continue
                self._touched[source] = self._touched[target] + 1
                self._note(source, steps)
                # What a top level does runs when its file is loaded, so nothing calls it.
                if source.symbol:
                    waiting.append(source)

    def _add_definition(self, target: Target, kind: ChangeKind) -> None:
        self._touched[target] = 0
        symbol = self._calls.symbol(target)
        if kind is ChangeKind.ASKED and symbol and symbol.kind in CODE_KINDS:
            for member in self._calls.symbols(target.path).values():
                if member.parent == symbol.name and member.name != symbol.name and not member.local:
                    self._add_definition(Target(target.path, member.name), kind)

    def _add_file(self, path: str, kind: ChangeKind) -> None:
        index = self._index
        if kind in (ChangeKind.ASKED, ChangeKind.RENAMED, ChangeKind.MODIFIED):
            self._touched |= {Target(path, name): 0 for name in self._calls.symbols(path)}
        self._touched[Target(path)] = 0
        for importer in index.views.importers(path):
            source = Target(importer.path)
            if (
                importer.document
                or ImportMark.DECLARATION in importer.marks
                or index.views.is_test_code(source)
            ):
                continue
            self.affected.setdefault(source, ImpactRow(source, importer.line, f"imports {path}", 1))

    def _callers(self, target: Target) -> Iterator[tuple[Target, tuple[CallStep, ...]]]:
        """Each with its steps to the target."""
        for caller in self._calls.callers(target):
            yield caller.source, (CallStep(caller.hop, target),)
        for above in self._calls.overridden(target):
            for caller in self._calls.dispatchers(above, target):
                yield caller.source, (CallStep(caller.hop, above), CallStep(Hop.OVERRIDDEN_BY, target))
        symbol = self._calls.symbol(target)
        # A changed field is part of every instance, whether or not the code names it.
        if symbol and symbol.kind in VALUE_KINDS and symbol.parent and not self._touched[target]:
            owner = Target(target.path, symbol.parent)
            for caller in self._calls.callers(owner):
                if caller.hop is Hop.CONSTRUCTS:
                    yield caller.source, (CallStep(caller.hop, owner), CallStep(Hop.HAS_FIELD, target))

    def _note(self, source: Target, steps: tuple[CallStep, ...]) -> None:
        line = self._line(source) if source.symbol else self._top_level_line(source.path, steps[0].target)
        reason = plain(path_in_words(source, steps))
        self.affected.setdefault(source, ImpactRow(source, line, reason, self._touched[source]))

    def _top_level_line(self, path: str, used: Target) -> int:
        """The first line outside any definition that does more with something than import it."""
        edges = self._index.graph.edges_from(path)
        uses = (edge for edge in edges if edge.target == used and not edge.source.symbol)
        return min((edge.line for edge in uses if edge.role is not Role.IMPORT), default=1)

    def _line(self, target: Target) -> int:
        symbol = self._calls.symbol(target)
        return symbol.line if symbol else 1
