"""When a file last changed, how often it changes, and what changes with it."""

from ...model.facts import Facts
from ...model.markup import Node
from ...reports.files import FileReport
from ...reports.wording import counted
from ...tree.history import MAX_COMMITS, MAX_FILES_PER_COMMIT, FileHistory
from ..parts import code, labelled, lines_of, muted, paragraph, to_file

_PARTNERS_SHOWN = 5


def history(report: FileReport, facts: Facts) -> list[Node]:
    past = report.history
    if not past or not report.size:
        return []
    partners = [
        (to_file(partner.path, report.path), " ", muted(f"in {counted(partner.shared_commits, 'commit')}"))
        for partner in past.partners
        if partner.is_close
    ]
    return labelled(
        ("Last changed", [paragraph(past.last_day, " ", muted("in ", code(past.last_commit)))]),
        ("Changes", _frequency(past)),
        ("Changes with", lines_of(partners, _PARTNERS_SHOWN, "files")),
    )


def _frequency(past: FileHistory) -> list[Node]:
    # One commit is the one above.
    if past.commits < 2:
        return []
    sentence = counted(past.commits, "commit")
    # Its last change may be a bulk commit of last week, which "none in the year" would seem to deny.
    if past.recent_commits:
        sentence += f", {past.recent_commits} of them in the year up to HEAD"
    skipped = f"mere renames and those to more than {MAX_FILES_PER_COMMIT} files"
    bound = f"Of the newest {MAX_COMMITS:,} commits, without {skipped}."
    return [paragraph(sentence, ". ", muted(bound))]
