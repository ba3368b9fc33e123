"""The answer of `autokw impact`, as JSON and as text that is short enough for a pull request."""

from collections.abc import Sequence

from ..model.links import Target
from ..queries.impact import ChangedRow, Review
from ..reports.impact_rows import Impact, ImpactRow
from ..reports.wording import counted
from ..text.shell import Prompt, command_line

_CHANGED_SHOWN = 12
_TESTS_SHOWN = _DOCS_SHOWN = 10
_UNREACHED_SHOWN = _LOST_SHOWN = 3
#: The title of each distance that is listed, and how many rows it shows.
_DISTANCES = {1: ("Affected directly", 10), 2: ("Two steps away", 5)}
_CAVEAT = "These are picked from the code without running it. Other tests may fail too."


def impact_json(review: Review, prompt: Prompt) -> dict[str, object]:
    impact, suite = review.impact, suite_lines(review, prompt)
    return {
        "changed": [_fields(row) | _change_fields(row) for row in review.changed],
        "affected": [_fields(row) | {"distance": row.distance} for row in impact.affected],
        "docs": [_fields(row) for row in _doc_rows(review)],
        "tests": [_fields(row) | {"guess": row.is_guess} for row in impact.tests],
        "lost": [_fields(row) for row in _lost_rows(impact)],
        "more_affected": impact.has_more_affected,
        "more_tests": impact.has_more_tests,
        "unreached": impact.unreached,
        "commands": test_lines(review, impact.tests, prompt) or suite,
        "suite_commands": suite,
    }


def _fields(row: ImpactRow | ChangedRow) -> dict[str, object]:
    return {"path": row.target.path, "name": row.target.symbol, "line": row.line, "reason": row.reason}


def _change_fields(row: ChangedRow) -> dict[str, object]:
    more = {
        "old_signature": row.old_signature,
        "new_signature": row.new_signature,
        "renamed_to": row.successor,
    }
    return {"change": row.change} | {key: text for key, text in more.items() if text}


def _doc_rows(review: Review) -> list[ImpactRow]:
    return [ImpactRow(Target(row.path, row.section), row.line, row.reason) for row in review.docs]


def _lost_rows(impact: Impact) -> list[ImpactRow]:
    return [ImpactRow(Target(call.path, call.owner), call.line, call.reason) for call in impact.lost]


def impact_text(review: Review, prompt: Prompt, *, is_whole: bool = False) -> str:
    """It ends with the command that runs the tests that it shows. With `is_whole` it shows them all."""
    if not review.changed:
        return "Nothing has changed."
    impact = review.impact
    changed = [
        ImpactRow(row.target, row.line, f"renamed to {row.successor}" if row.successor else row.reason)
        for row in review.distinct_changes()
    ]
    blocks = [_group("Changed", changed, _CHANGED_SHOWN), *_affected(impact)]
    if impact.lost:
        title = f"The trail is lost at {counted(len(impact.lost), 'call')}, so more may be affected"
        blocks.append(_group(title, _lost_rows(impact), _LOST_SHOWN))
    if review.docs:
        blocks.append(_group("Docs to read again", _doc_rows(review), _DOCS_SHOWN))
    if impact.tests:
        count = len(impact.tests) if is_whole else _TESTS_SHOWN
        blocks += _group("Tests to run first", impact.tests, count, impact.has_more_tests, "--all"), _CAVEAT
        blocks += test_lines(review, _shown(impact.tests, count), prompt)
    suite = suite_lines(review, prompt)
    if impact.unreached or not impact.tests:
        names = ", ".join(impact.unreached[:_UNREACHED_SHOWN]) if impact.tests else "this"
        if impact.tests and len(impact.unreached) > _UNREACHED_SHOWN:
            names += f" and {len(impact.unreached) - _UNREACHED_SHOWN:,} more"
        blocks += f"No test is known to reach {names}." + " To run the whole suite:" * bool(suite), *suite
    return "\n\n".join(blocks)


def test_lines(review: Review, tests: Sequence[ImpactRow], prompt: Prompt) -> list[str]:
    """The commands that run some of the tests."""
    paths = {row.target.path for row in review.changed}
    commands = review.index.commands_for([row.target for row in tests], paths)
    return [command_line(command, prompt) for command in commands]


def suite_lines(review: Review, prompt: Prompt) -> list[str]:
    """The commands that run all tests. There are none while every changed file has tests that are known."""
    commands = review.index.suite_commands() if review.impact.unreached else []
    return [command_line(command, prompt) for command in commands]


def _affected(impact: Impact) -> list[str]:
    if not impact.affected:
        return ["No other code is known to use this, tests aside."]
    last = impact.affected[-1].distance
    blocks = []
    for distance, (title, count) in _DISTANCES.items():
        rows = [row for row in impact.affected if row.distance == distance]
        if rows:
            blocks.append(_group(title, rows, count, impact.has_more_affected and distance == last))
    further = [row for row in impact.affected if row.distance not in _DISTANCES]
    if further:
        files = counted(len({row.target.path for row in further}), "file")
        bound = "at least " if impact.has_more_affected else ""
        blocks.append(f"Further away: {bound}{counted(len(further), 'definition')} in {files}")
    return blocks


def _group(
    title: str, rows: Sequence[ImpactRow], count: int, has_more: bool = False, flag: str = "--json"
) -> str:
    shown = _shown(rows, count)
    lines = [title, *map(_line, shown)]
    if len(shown) < len(rows):
        bound = "at least " if has_more else ""
        lines.append(f"  and {bound}{len(rows) - len(shown):,} more (see {flag})")
    return "\n".join(lines)


def _shown(rows: Sequence[ImpactRow], count: int) -> Sequence[ImpactRow]:
    """A last row takes no more room than "and 1 more"."""
    if len(rows) <= count + 1:
        return rows
    return rows[:count]


def _line(row: ImpactRow) -> str:
    parts = filter(None, (f"{row.target.path}:{row.line}", row.target.symbol, row.reason))
    return "  " + "  ".join(parts)
