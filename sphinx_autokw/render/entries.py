"""What `autokw show` says of a file and of its definitions: the JSON record, with tests and relatives."""

from collections import defaultdict
from typing import Any

from ..index.index import Index, top_level
from ..index.ranking import RankedTest
from ..index.views import Inheritance
from ..model.facts import Facts, Symbol
from ..model.kinds import CODE_KINDS
from ..model.links import Target
from ..model.markup import plain
from ..reports.calls import CallReport, calls_of, dispatches_of
from ..reports.files import FileReport
from ..reports.pages import Reports
from ..reports.reasons import reason_of
from ..reports.wording import signature_of
from .json_edition import json_record, place_record

_FILE_TESTS, _DISPATCHERS = 10, 50


def file_entry(reports: Reports, path: str, prefix: str) -> dict[str, Any]:
    """A file's record, in which each symbol stands on its own."""
    index, report = reports.index, reports.files[path]
    record = json_record(index, report, f"{prefix}/{reports.file_pages[path]}")
    facts = index.facts[path]
    outermost = {symbol.name for symbol in top_level(facts)}
    members, calls = _members(path, facts), calls_of(index, path)
    for symbol, fields in zip(facts.symbols, record["symbols"], strict=True):
        fields |= {
            "path": path,
            "short_name": symbol.short_name,
            "label": symbol.label or symbol.kind,
            "top_level": symbol.name in outermost,
            "members": members.get(symbol.name, ()),
            "uses_are_followed": index.language(path).follows_uses,
            "is_test": Target(path, symbol.name) in index.reach.suite.numbers,
        }
        fields |= _relatives(index, report, symbol)
        listed = {call.target for call in calls.get(symbol.name, ())}
        for call in fields["calls"]:
            # As a class is by the call of its constructor.
            call["is_implied"] = Target(call["path"], call["name"]) not in listed
        for use in fields["used_by"]:
            use["in_test"] = index.views.is_test_code(Target(use["path"], use["owner"] or ""))
    likeliest = [ranked for listed in report.testing.files for ranked in listed.likeliest][:_FILE_TESTS]
    return record | {
        "language_name": facts.language_name,
        "lines": facts.line_count,
        "importers": [
            {"path": each.path, "line": each.line} for each in report.importers if not each.document
        ],
        "first_tests": [_test(index, ranked) for ranked in likeliest],
        "test_commands": index.test_commands(ranked.test for ranked in likeliest) or report.testing.commands,
    }


def _members(path: str, facts: Facts) -> dict[str, list[dict[str, Any]]]:
    members = defaultdict(list)
    for symbol in facts.symbols:
        if not symbol.local:
            place = {"path": path, "name": symbol.name, "line": symbol.line}
            shape = {
                "kind": symbol.kind,
                "label": symbol.label or symbol.kind,
                "signature": signature_of(symbol),
            }
            members[symbol.parent].append(place | shape)
    return members


def _relatives(index: Index, report: FileReport, symbol: Symbol) -> dict[str, Any]:
    target = Target(report.path, symbol.name)
    inheritance = report.inheritance.get(symbol.name, Inheritance())
    tests = report.calls.get(symbol.name, CallReport()).tests
    # The report of a generated file has no calls.
    if index.facts[report.path].machine_made and symbol.kind in CODE_KINDS and not symbol.local:
        tests = tuple(index.reach.tests_of(target))
    counterpart = report.links.counterparts.get(symbol.name)
    return {
        "ancestors": [place_record(index, each) for each in report.links.ancestors.get(symbol.name, ())],
        "overrides": [place_record(index, each) for each in report.links.overrides.get(symbol.name, ())],
        "heirs": [place_record(index, each) for each in inheritance.heirs],
        "implemented_by": [place_record(index, counterpart)] if counterpart else [],
        "called_via": [
            place_record(index, caller) | {"via": dispatch.overridden.symbol}
            for dispatch in dispatches_of(index, target, _DISPATCHERS)
            for caller in dispatch.callers
        ],
        "tests": [_test(index, ranked) for ranked in tests],
        "test_commands": index.test_commands(ranked.test for ranked in tests),
    }


def _test(index: Index, ranked: RankedTest) -> dict[str, Any]:
    return place_record(index, ranked.test) | {"reason": plain(reason_of(ranked))}
