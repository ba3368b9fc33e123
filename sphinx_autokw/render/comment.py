"""Answers as a comment for a pull request, in GitHub's Markdown.

All scanned text stands in code spans. There it can be no markup, no link, and no mention of a person.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from ..model.links import Target
from ..queries.check.findings import Finding
from ..queries.compare.api import ApiChange, ApiChangeKind, api_changes
from ..queries.impact import ChangedRow, Review
from ..reports.wording import counted
from ..text.lines import one_line
from ..text.shell import Prompt
from .findings import sentence_of, verdict
from .impact import suite_lines, test_lines
from .markdown import code_span, fenced

#: GitHub refuses a comment of more than 65,536 characters. The rest leaves room for a second answer.
MAX_BYTES = 30_000
_ROWS = 10
_LONGEST = 240
_PLAIN_WORD = re.compile(r"[(]?(?:[A-Za-z]+(?:[-'][A-Za-z]+)*|[\d,]{1,6}|→)?[).,;:]*").fullmatch
#: Gives the address of a line of the later tree, if there is one.
Addresses = Callable[[str, int], str | None]


def findings_comment(findings: Sequence[Finding], address: Addresses, unseen: Sequence[str]) -> str:
    def write(count: int) -> str:
        blocks = ["### What this change breaks", _words(verdict(findings)), *map(_words, unseen[:count])]
        for title, fails in (("Failing", True), ("Not failing", False)):
            own = [each for each in findings if each.fails == fails]
            rows = [
                f"{_place(each.path, each.line, address)} {each.rule}: {_words(sentence_of(each))}"
                for each in own
            ]
            blocks += _section(title, rows, 3 * count if fails else count)
        return "\n\n".join(blocks)

    return _within_limit(write)


def impact_comment(review: Review, address: Addresses) -> str:
    """Each list is cut to what a reviewer reads, and says so."""
    impact, comparison = review.impact, review.comparison
    if not review.changed:
        return "### What this change touches\n\nNothing has changed."
    api = [_api_row(each, address) for each in api_changes(comparison)] if comparison else []
    untested = [_named(row.target, row.line, address) for row in review.unreached()]
    changed = [_changed_row(row, address) for row in review.distinct_changes()]
    affected = [
        f"{_named(row.target, row.line, address)} {_reason(row.reason)}"
        for row in impact.affected
        if row.distance == 1
    ]
    further = len(impact.affected) - len(affected)
    docs = _docs(review, address)
    tests = [_named(row.target, row.line, address) + " (a guess)" * row.is_guess for row in impact.tests]
    files = {row.target.path for row in review.changed}
    summary = f"{counted(len(changed), 'change')} in {counted(len(files), 'file')}."
    if comparison and not api:
        summary += " The public interface is the same."

    def write(count: int) -> str:
        blocks = [
            "### What this change touches",
            summary,
            *map(_words, comparison.unseen[:count] if comparison else ()),
        ]
        blocks += _section("Public interface", api, count + count // 2)
        blocks += _section("Changed", changed, count)
        blocks += _section("Affected directly", affected, count)
        if further:
            blocks.append(
                f"Further away: {'at least ' * impact.has_more_affected}{counted(further, 'definition')}."
            )
        blocks += _section("Changed, and no test is known to reach it", untested, count)
        blocks += _section("Docs to read again", docs, count)
        blocks += _section("Tests to run first", tests, count // 2 + 1, has_more=impact.has_more_tests)
        commands = "\n".join(test_lines(review, impact.tests[: count // 2 + 1], Prompt()))
        if commands and len(commands) < MAX_BYTES // 4:
            blocks += "<details><summary>To run them</summary>", fenced(commands, "sh"), "</details>"
        if suite := "\n".join(suite_lines(review, Prompt())[:count]):
            blocks += (
                "No test is known to load some of the changed files. To run them all:",
                fenced(suite, "sh"),
            )
        blocks.append("<sub>Read from the code without running it. Other tests may fail too.</sub>")
        return "\n\n".join(blocks)

    return _within_limit(write)


def _within_limit(write: Callable[[int], str]) -> str:
    comments = map(write, range(_ROWS, -1, -2))
    return next(each for each in comments if len(each.encode(errors="replace")) <= MAX_BYTES)


def _section(title: str, rows: Sequence[str], count: int, *, has_more: bool = False) -> list[str]:
    if not rows:
        return []
    lines = [f"- {row}" for row in rows[:count]]
    if len(rows) > count:
        lines.append(f"- and {'at least ' * has_more}{len(rows) - count:,} more")
    return [f"**{title}**", "\n".join(lines)]


def _api_row(change: ApiChange, address: Addresses) -> str:
    name = _code(change.name + change.new_signature)
    if change.kind is not ApiChangeKind.REMOVED:
        name = _linked(name, address(change.target.path, change.line))
    row = f"{change.kind.capitalize()} {name}"
    if change.kind is ApiChangeKind.CHANGED and change.old_signature not in ("", change.new_signature):
        row += f", was {_code(change.old_signature)}"
    if change.kind is ApiChangeKind.CHANGED and change.breaks:
        row += f". **Breaking:** {_words('; '.join(change.breaks))}"
    return f"{row} ({_words(change.doubt)})" if change.doubt else row


def _changed_row(row: ChangedRow, address: Addresses) -> str:
    name = _named(row.target, row.line, (lambda *_: None) if row.change == "deleted" else address)
    if row.change == "signature":
        return f"{name} takes {_code(row.new_signature)}, and took {_code(row.old_signature)}"
    if row.successor:
        return f"{name} is now {_code(row.successor)}"
    return f"{name} {_reason(row.reason)}"


def _docs(review: Review, address: Addresses) -> list[str]:
    """A row for each section."""
    rows: dict[tuple[str, str], list[str]] = {}
    for doc in review.docs:
        heading = f"{_place(doc.path, doc.line, address)}{f', {_code(doc.section)}' * bool(doc.section)}:"
        rows.setdefault((doc.path, doc.section), [heading]).append(_code(doc.about.symbol or doc.about.path))
    named = ((heading, list(dict.fromkeys(names))) for heading, *names in rows.values())
    return [f"{heading} {', '.join(names[:3])}{' and more' * (len(names) > 3)}" for heading, names in named]


def _named(target: Target, line: int, address: Addresses) -> str:
    if not target.symbol:
        return _linked(_code(target.path), address(target.path, line))
    return f"{_linked(_code(target.symbol), address(target.path, line))} in {_code(target.path)}"


def _place(path: str, line: int, address: Addresses) -> str:
    return _linked(_code(f"{path}:{line}"), address(path, line))


def _linked(label: str, url: str | None) -> str:
    return f"[{label}](<{url}>)" if url else label


def _code(text: str) -> str:
    return code_span(one_line(text, _LONGEST))


def _reason(reason: str) -> str:
    """Its last word is a name, though that may be spelled as a plain word."""
    verb, _, name = reason.rpartition(" ")
    return (
        f"{verb} {_code(name)}"
        if verb in ("calls", "constructs", "uses", "refers to", "inherits from")
        else _words(reason)
    )


def _words(sentence: str) -> str:
    """One of our sentences. What stands in backquotes, and any word that is not plain, becomes code."""
    pieces = one_line(sentence, 2 * _LONGEST).split("`")
    return "".join(
        _code(each) if at % 2 else re.sub(r"\S+", _word, each) for at, each in enumerate(pieces)
    ).replace("\n", " ")


def _word(match: re.Match[str]) -> str:
    if _PLAIN_WORD(match[0]):
        return match[0]
    word = match[0].rstrip(".,;:")
    return f"{code_span(word)}{match[0][len(word) :]}"
