"""What a change means for the tests, before any path is followed."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ...index.index import Index
from ...model.facts import Facts
from ...model.kinds import CODE_KINDS, FileKind
from ...model.links import Target
from ..impact_changes import Change, ChangeKind
from ..impact_rows import CHANGES_IN_WORDS
from ..impact_users import User


class Starts:
    """The tests that are themselves concerned, and the definitions and files to search back from."""

    def __init__(
        self, index: Index, changes: Iterable[Change], users: Iterable[User], before: Mapping[str, Facts]
    ) -> None:
        self._index, self._suite = index, index.reach.suite
        #: By test number, each with its reason: those that were edited, and those that use what is gone.
        self.edited: dict[int, str] = {}
        self.users: dict[int, str] = {}
        self.goals: dict[Target, None] = {}
        #: The changed files, and then those that use something gone or name a changed file, with how they do.
        self.files: dict[str, str] = {}
        #: The lines that were added or removed.
        self.lines: list[str] = []
        changes = list(changes)
        with_definitions = {change.target.path for change in changes if change.target.symbol}
        for change in changes:
            self.files[change.target.path] = ""
            if change.target.symbol:
                self._add_definition(change, before)
            elif change.kind is not ChangeKind.PREAMBLE or change.target.path not in with_definitions:
                self._add_file(change)
        for path in before.keys() & self.files.keys():
            if (
                path in index.facts
                and index.language(path).follows_uses
                and index.kinds[path] is not FileKind.TEST
            ):
                self.lines += _differing(before[path], index.facts[path])
        self.lines.sort()
        for user in users:
            self._add_user(user)

    def _add_definition(self, change: Change, before: Mapping[str, Facts]) -> None:
        target, index = change.target, self._index
        if target.path not in index.facts or not index.language(target.path).follows_uses:
            return
        if change.kind is ChangeKind.DELETED:
            # Its class may behave otherwise for code that never named it.
            was = before.get(target.path, Facts()).symbols
            holders = (Target(target.path, each.parent) for each in was if each.name == target.symbol)
            self.goals |= dict.fromkeys(filter(index.calls.definition, holders))
            return
        whole = self._suite.number(Target(target.path))
        if whole is not None:
            self.users[whole] = f"has the code of {target.symbol}, and is run as a whole"
        targets, symbol = [target], index.calls.symbol(target)
        if change.kind is ChangeKind.ASKED and symbol and symbol.kind in CODE_KINDS:
            members = index.calls.symbols(target.path).values()
            inside = (each for each in members if each.parent == symbol.name and not each.local)
            targets += (Target(target.path, each.name) for each in inside)
        for each in targets:
            number = self._suite.number(each)
            if number is None:
                self.goals[each] = None
            else:
                self.edited[number] = CHANGES_IN_WORDS[change.kind]

    def _add_file(self, change: Change) -> None:
        path = change.target.path
        if path not in self._index.facts:
            return
        reason = f"its file is {CHANGES_IN_WORDS[change.kind]}".removesuffix(" from")
        if change.kind is not ChangeKind.ADDED:
            self.edited |= dict.fromkeys(self._suite.by_file.get(path, ()), reason)
        if self._index.language(path).follows_uses:
            self.goals |= dict.fromkeys(self._index.reach.goals_of(path))

    def _add_user(self, user: User) -> None:
        source = user.source
        self.files.setdefault(source.path, user.reason)
        number = self._suite.number(source)
        if number is not None:
            self.users.setdefault(number, user.reason)
        elif source.symbol:
            self.goals[source] = None


def _differing(old: Facts, new: Facts) -> list[str]:
    was, now = (Counter(map(str.strip, facts.text.split("\n"))) for facts in (old, new))
    return [*(was - now), *(now - was)]
