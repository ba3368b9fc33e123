"""Follow a change outwards, by the steps that the code shows."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..index.hops import CallStep, Hop
from ..index.index import Index
from ..index.indirect import LostCall
from ..model.facts import Facts
from ..model.kinds import CODE_KINDS, VALUE_KINDS, Gap, ImportMark, Role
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
        #: Those of them that only may run what has changed, as one of several.
        self._dispatching: set[Target] = set()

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
            line = self._index.files.line(source)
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
                if steps[0].hop is Hop.MAY_DISPATCH_TO:
                    self._dispatching.add(source)
        # Whoever hands a function on is affected already, and the other callers of its receiver are not.
        for target in list(self._touched) if len(self.affected) <= limit else ():
            for caller in self._calls.indirect.callers(target, Hop.MAY_CALL_BACK):
                if caller.source not in self._touched and not self._index.views.is_test_code(caller.source):
                    self._touched[caller.source] = self._touched[target] + 1
                    self._note(caller.source, (CallStep(caller.hop, target),))

    def lost(self) -> list[LostCall]:
        """The calls that may lead to a change unseen.

        First those that name a changed method on an object of unknown type, then any in the changed files
        and their importers.
        """
        changed = [target for target, distance in self._touched.items() if not distance]
        paths = dict.fromkeys(target.path for target in changed)
        for path in list(paths):
            paths |= dict.fromkeys(
                each.path for each in self._index.views.importers(path) if not each.document
            )
        names = {target.symbol.rpartition(".")[2] for target in changed}
        nearby = [
            call
            for path in paths
            if not self._index.views.is_test_code(Target(path))
            for calls in self._calls.indirect.lost(path).values()
            for call in calls
            if not call.name or call.name in names
        ]
        return list(dict.fromkeys([*(call for target in changed for call in self._guessed(target)), *nearby]))

    def _guessed(self, method: Target) -> Iterator[LostCall]:
        indirect, name = self._calls.indirect, method.symbol.rpartition(".")[2]
        for target in (method, *self._calls.overridden(method)):
            for source in (caller.source for caller in indirect.callers(target, Hop.MAY_CALL)):
                for step in indirect.steps(source.path).get(source.symbol, ()):
                    if step.target == target and source not in self._touched:
                        yield LostCall(source.path, step.line, source.symbol, Gap.UNKNOWN_OBJECT, name)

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
            for caller in self._calls.dispatchers(above, target, with_tests=False):
                yield caller.source, (CallStep(caller.hop, above), CallStep(Hop.OVERRIDDEN_BY, target))
        # A descriptor that runs one getter of many does not touch the users of the others.
        if target not in self._dispatching:
            for caller in self._calls.indirect.callers(target, Hop.MAY_GO_THROUGH):
                yield caller.source, (CallStep(caller.hop, target),)
        symbol = self._calls.definition(target)
        if symbol and self._index.files.descent(target).overrides_outside:
            owner = Target(target.path, symbol.parent)
            for caller in self._calls.callers(owner):
                if caller.hop is Hop.CONSTRUCTS:
                    yield caller.source, (CallStep(caller.hop, owner), CallStep(Hop.HAS_HOOK, target))
        # A changed field is part of every instance, whether or not the code names it.
        if symbol and symbol.kind in VALUE_KINDS and symbol.parent and not self._touched[target]:
            owner = Target(target.path, symbol.parent)
            for caller in self._calls.callers(owner):
                if caller.hop is Hop.CONSTRUCTS:
                    yield caller.source, (CallStep(caller.hop, owner), CallStep(Hop.HAS_FIELD, target))

    def _note(self, source: Target, steps: tuple[CallStep, ...]) -> None:
        line = (
            self._index.files.line(source)
            if source.symbol
            else self._top_level_line(source.path, steps[0].target)
        )
        reason = plain(path_in_words(source, steps))
        self.affected.setdefault(source, ImpactRow(source, line, reason, self._touched[source]))

    def _top_level_line(self, path: str, used: Target) -> int:
        """The first line outside any definition that does more with something than import it."""
        edges = self._index.graph.edges_from(path)
        uses = (edge for edge in edges if edge.target == used and not edge.source.symbol)
        lines = [edge.line for edge in uses if edge.role is not Role.IMPORT]
        lines += [step.line for step in self._calls.indirect.steps(path).get("", ()) if step.target == used]
        return min(lines, default=1)
