"""Makes what `autokw show` says of a file or of one definition."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from ..index.hops import Caller
from ..index.index import Index, top_level
from ..index.ranking import RankedTest
from ..index.views import Inheritance, Use
from ..model.facts import Symbol
from ..model.kinds import CODE_KINDS
from ..model.links import Target
from ..model.markup import plain
from ..reports.calls import calls_of, dispatches_of
from ..reports.indirect_calls import DOUBTS, outside_caller, possible_callers
from ..reports.reasons import reason_of
from ..reports.testing import likeliest_tests, testing_of, tests_of
from ..reports.wording import signature_of
from .code import line_excerpt
from .entries import (
    DefinitionEntry,
    Dispatcher,
    EntryCall,
    EntryUse,
    FileEntry,
    Importer,
    Member,
    PlaceRecord,
    ReasonedPlace,
    UseRecord,
)
from .records import file_record, place_of, symbol_record, with_overloads

_FILE_TESTS, _DISPATCHERS = 10, 50


def make_file_entry(index: Index, path: str, prefix: str, with_source: bool) -> FileEntry:
    """`prefix` is the folder of the generated documents."""
    facts, uses, maker = index.facts[path], index.views.uses(path), _EntryMaker(index, path, with_source)
    symbols = [
        maker.entry(each, overload, uses.get(each.name, ())) for each, overload in with_overloads(facts)
    ]
    testing = testing_of(index, path, likeliest_tests(index, path), tests_of(index, path))
    likeliest = [ranked for listed in testing.files for ranked in listed.likeliest][:_FILE_TESTS]
    record = replace(file_record(index, path, prefix), symbols=tuple(symbols))
    return FileEntry(
        **asdict(record),
        language_name=facts.language_name,
        lines=facts.line_count,
        importers=[
            Importer(each.path, each.line) for each in index.views.importers(path) if not each.document
        ],
        source=facts.text if with_source else None,
        first_tests=_listed(index, likeliest),
        test_commands=index.test_commands(ranked.test for ranked in likeliest) or list(testing.commands),
    )


def make_definition_entry(index: Index, path: str, position: int, with_source: bool) -> DefinitionEntry:
    """The entry of the definition at a position in `Facts.symbols`."""
    symbol, overload = list(with_overloads(index.facts[path]))[position]
    uses = index.views.uses_of(Target(path, symbol.name))
    return _EntryMaker(index, path, with_source).entry(symbol, overload, uses)


class _EntryMaker:
    """It holds what the entries of one file share."""

    def __init__(self, index: Index, path: str, with_source: bool) -> None:
        self._with_source, self._lines = with_source, dict[str, list[str]]()
        self._index, self._path, self._facts = index, path, index.facts[path]
        self._outermost = {symbol.name for symbol in top_level(self._facts)}
        self._calls, self._inheritance = calls_of(index, path), index.views.inheritance(path)
        self._members: dict[str, list[Symbol]] = defaultdict(list)
        for symbol in self._facts.symbols:
            if not symbol.local:
                self._members[symbol.parent].append(symbol)

    def entry(self, symbol: Symbol, overload: int, uses: Iterable[Use]) -> DefinitionEntry:
        index, path, target = self._index, self._path, Target(self._path, symbol.name)
        record, links = symbol_record(index, path, symbol, overload, uses), index.links[path]
        listed, tests = {call.target for call in self._calls.get(symbol.name, ())}, self._tests(symbol)
        possible, outside = (
            index.calls.indirect.steps(path).get(symbol.name, ()),
            outside_caller(index, target),
        )
        listed.update(step.target for step in possible)
        fields: dict[str, Any] = asdict(record) | {
            "used_by": [self._use(use, symbol.short_name) for use in record.used_by],
            "calls": [
                EntryCall(
                    call.path, call.name, call.line, call.how, Target(call.path, call.name) not in listed
                )
                for call in record.calls
            ],
        }
        return DefinitionEntry(
            **fields,
            path=path,
            short_name=symbol.short_name,
            label=symbol.label or symbol.kind,
            top_level=symbol.name in self._outermost,
            members=[
                Member(path, each.name, each.line, each.kind, each.label or each.kind, signature_of(each))
                for each in self._members[symbol.name]
            ],
            uses_are_followed=index.language(path).follows_uses,
            is_test=target in index.reach.suite,
            ancestors=self._places(links.ancestors.get(symbol.name, ())),
            overrides=self._places(links.overrides.get(symbol.name, ())),
            heirs=self._places(self._inheritance.get(symbol.name, Inheritance()).heirs),
            implemented_by=self._places(filter(None, [links.counterparts.get(symbol.name)])),
            declared_by=self._places(index.calls.declarations(target)),
            called_via=[
                Dispatcher(*place_of(index, caller), dispatch.overridden.symbol)
                for dispatch in dispatches_of(index, target, _DISPATCHERS)
                for caller in dispatch.callers
            ],
            may_be_called_by=[self._call_of(caller, target) for caller in possible_callers(index, target)],
            may_call=[ReasonedPlace(*place_of(index, step.target), DOUBTS[step.hop]) for step in possible],
            called_from_outside=f"{outside.base}, {outside.reason}" if outside else None,
            lost=[
                ReasonedPlace(path, call.owner, call.line, call.reason)
                for call in index.calls.indirect.lost(path).get(symbol.name, ())
            ],
            tests=_listed(index, tests),
            test_commands=index.test_commands(ranked.test for ranked in tests),
        )

    def _use(self, use: UseRecord, name: str) -> EntryUse:
        if use.path not in self._lines:
            self._lines[use.path] = self._index.facts[use.path].text.split("\n") if self._with_source else []
        text = line_excerpt("".join(self._lines[use.path][use.line - 1 : use.line]), name)
        in_test = self._index.views.is_test_code(Target(use.path, use.owner or ""))
        return EntryUse(**asdict(use), in_test=in_test, text=text)

    def _call_of(self, caller: Caller, target: Target) -> ReasonedPlace:
        source = caller.source
        steps = self._index.calls.indirect.steps(source.path).get(source.symbol, ())
        line = next((step.line for step in steps if step.target == target), place_of(self._index, source)[2])
        return ReasonedPlace(source.path, source.symbol, line, DOUBTS[caller.hop])

    def _places(self, targets: Iterable[Target]) -> list[PlaceRecord]:
        return [PlaceRecord(*place_of(self._index, target)) for target in targets]

    def _tests(self, symbol: Symbol) -> list[RankedTest]:
        index, target = self._index, Target(self._path, symbol.name)
        # Definitions of one name share their tests.
        leading = index.calls.symbols(self._path)[symbol.name]
        if leading.kind not in CODE_KINDS or leading.local or index.files.is_document(self._path):
            return []
        return [] if index.views.is_test_code(target) else index.reach.tests_of(target)


def _listed(index: Index, tests: Sequence[RankedTest]) -> list[ReasonedPlace]:
    return [ReasonedPlace(*place_of(index, ranked.test), plain(reason_of(ranked))) for ranked in tests]
