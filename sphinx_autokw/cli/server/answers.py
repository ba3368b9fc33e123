"""The text of each tool: what its command prints on both streams. Paths start at the root."""

from collections.abc import Sequence

from ...index.search.rules import KINDS
from ...project import Project
from ...render.chain_text import chain_text
from ...render.entry_text import entry_text
from ...render.findings import findings_text
from ...render.hit_text import excerpts_text, mended_lines, most_hits
from ...render.impact import impact_text
from ...render.outline_text import most_rows, outline_text
from ...settings import UserError
from ...text.shell import Prompt
from ...tree.revision import UnknownRevision


def find(project: Project, query: str, tokens: int, kind: str, folder: str) -> str:
    if kind and kind not in KINDS:
        raise UserError(f"{kind!r} is no kind. Leave it out, or give one of: {', '.join(KINDS)}.")
    found, excerpts = project.find_code(query, kind, folder, most_hits(tokens))
    return "\n".join([*mended_lines(found.mended), excerpts_text(excerpts, tokens) or "No hits."])


def show(project: Project, target: str, tokens: int | None) -> str:
    return entry_text(project.show(target, is_whole=tokens is None), tokens)


def outline(project: Project, path: str, around: Sequence[str], query: str, tokens: int) -> str:
    return outline_text(project.outline(path, None, around, query, most_rows(tokens)), tokens)


def path(project: Project, start: str, goal: str) -> str:
    return chain_text(project.path(start, goal))


def impact(project: Project, subjects: Sequence[str], is_whole: bool) -> str:
    with project.asking():
        review = project.impact(subjects, is_whole=is_whole)
        unseen = review.comparison.unseen if review.comparison else ()
        return "\n".join([*unseen, impact_text(review, Prompt(), is_whole=is_whole)])


def check(project: Project, revisions: str) -> str:
    try:
        checked = project.check(revisions)
    except UnknownRevision as error:
        raise UserError(
            f"{revisions!r}: {error}. Give a commit, a branch or `A..B`, or leave it out."
        ) from None
    return "\n".join([*checked.unseen, findings_text(checked.findings)])
