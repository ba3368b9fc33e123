"""The rule `stale-doc`: documents that still refer to what the change took away."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...index.citations import citing, document_of, linking
from ...model.facts import Citation
from ...model.kinds import CitationKind
from ...model.links import Target
from ...paths import ancestors
from ...text.identifiers import parts_of
from ..compare.citations import (
    MARKED_UP,
    Meaning,
    dotted_names,
    included_file,
    is_history,
    is_missing,
    meanings,
)
from ..compare.comparison import Comparison
from ..compare.removals import Removal
from .findings import Finding, Rule

_UNMARKED = "it is no link"
_HISTORICAL = "it may tell of an earlier version"


def stale_docs(comparison: Comparison, removals: dict[str, list[Removal]]) -> Iterator[Finding]:
    """A document is read as it is now, once against each tree."""
    after = comparison.after
    folders = {each for path in comparison.deleted for each in ancestors(path) if not after.has_path(each)}
    paths = {path for word in removals for path in citing(after.index, word)}
    paths.update(path for file in (*comparison.paths, *folders) for path in linking(after.index, file))
    # A link to a folder's front page does not spell its name.
    for path in comparison.deleted:
        if path in comparison.before.index.facts:
            paths.update(each.path for each in comparison.before.index.views.importers(path) if each.document)
    paths.update(filter(after.index.files.is_document, comparison.renames.keys() & comparison.edited))
    for path in sorted(path for path in paths if path in after.index.facts):
        found = [*_stale_citations(comparison, path, removals), *_broken_links(comparison, path)]
        yield from {(each.line, each.name): each for each in found}.values()


def _stale_citations(
    comparison: Comparison, path: str, removals: dict[str, list[Removal]]
) -> Iterator[Finding]:
    for citation in document_of(comparison.after.index, path).citations:
        is_marked_up = citation.kind in MARKED_UP
        if citation.kind is not CitationKind.MARKER and removals.keys().isdisjoint(parts_of(citation.name)):
            continue
        is_historical = citation.is_historical or is_history(path)
        # Prose that the change itself wrote says that the name is gone.
        is_prose = citation.kind is CitationKind.SPAN or (
            is_historical and citation.kind is CitationKind.ROLE
        )
        if (is_historical and not is_marked_up) or (
            is_prose and not comparison.old_line(path, citation.line)
        ):
            continue
        if lost := _lost(comparison, path, citation):
            target, doubt = lost
            if is_historical and citation.kind is CitationKind.ROLE:
                doubt = _HISTORICAL
            fate = f"is gone from {target.path}.{comparison.hint(target)}"
            if comparison.after.symbol(target) or _has_moved(comparison, target):
                fate = "is no longer found by that name."
            message = f"Refers to `{citation.name.lstrip('.')}`, which {fate}"
            name, doubt = target.symbol or citation.name, doubt if is_marked_up else _UNMARKED
            yield Finding(Rule.STALE_DOC, path, citation.line, message, name, doubt)


def _has_moved(comparison: Comparison, target: Target) -> bool:
    others = comparison.after.definitions(parts_of(target.symbol)[-1]) if target.symbol else ()
    return any(each.symbol == target.symbol and each.path in comparison.edited for each in others)


def _lost(comparison: Comparison, path: str, citation: Citation) -> tuple[Target, str] | None:
    """What a citation meant and no longer finds, and any doubt of that."""
    before, after = comparison.before, comparison.after
    if citation.kind is CitationKind.IMPORTED and (lost := _lost_import(comparison, path, citation)):
        return lost
    if meanings(after, path, citation, is_lenient=True) and not _is_exact(citation):
        return None
    was = meanings(before, path, citation, is_lenient=True)
    if not was:
        return None
    target = was[0].target
    if citation.kind in (CitationKind.INCLUDED, CitationKind.MARKER):
        file = included_file(after, path, citation)
        return (target, "") if file and not after.index.facts[file].problem else None
    if was[0].dotted:
        if any(after.documents.resolve(each, path) for each in dotted_names(citation)):
            return None
        missing = is_missing(after, path, was[0].dotted)
        return (target, missing.doubt) if missing else None
    if meanings(after, path, citation, is_lenient=True):
        return None
    return _lost_by_its_end(comparison, citation, was)


def _is_exact(citation: Citation) -> bool:
    """Without a dot in front, Sphinx does not look for the name in other modules."""
    return citation.kind in (CitationKind.ROLE, CitationKind.DIRECTIVE) and not citation.name.startswith(".")


def _lost_import(comparison: Comparison, path: str, citation: Citation) -> tuple[Target, str] | None:
    missing = is_missing(comparison.after, path, citation.name)
    parts = citation.name.split(".")
    if not missing or missing.name not in parts:
        return None
    # What follows the missing name may never have been known.
    was = comparison.before.documents.find(".".join(parts[: parts.index(missing.name) + 1]), path)
    return (was, missing.doubt) if isinstance(was, Target) else None


def _lost_by_its_end(
    comparison: Comparison, citation: Citation, was: list[Meaning]
) -> tuple[Target, str] | None:
    before, after = comparison.before, comparison.after
    parts, doubt = parts_of(citation.name), ""
    for target, _ in was:
        module = before.index.links[target.path].module
        if module and before.checker_of(target.path).checks_api:
            missing = is_missing(after, target.path, f"{module}.{target.symbol}")
            if not missing:
                return None
            doubt = doubt or missing.doubt
        facts = after.index.facts.get(target.path)
        if after.symbol(target) or (facts and facts.problem):
            return None
        # It may live on as a parameter, a key or a field.
        lives_on = rf"""["']{parts[-1]}["']|\b{parts[-1]}\s*[=:][^=:]"""
        if citation.kind not in MARKED_UP and facts and re.search(lives_on, facts.text):
            return None
    if citation.kind not in MARKED_UP and after.definitions(parts[-1]) and not parts[0][:1].isupper():
        return None
    if len(parts) == 1 and not citation.name.startswith("."):
        doubt = doubt or "it does not say in which module"
    return was[0].target, doubt


def _broken_links(comparison: Comparison, path: str) -> Iterator[Finding]:
    before, after = comparison.before, comparison.after
    old_path = comparison.renames.get(path, path)
    if old_path == path and not comparison.deleted:
        return
    for written in document_of(after.index, path).imports:
        was = before.documents.destination(written, old_path)
        if not was or after.documents.destination(written, path):
            continue
        is_mention = written.form == "mention"
        if is_mention and (is_history(path) or comparison.old_line(path, written.line) is None):
            continue
        doubt = _UNMARKED if is_mention else _HISTORICAL if is_history(path) else ""
        if comparison.is_now_ignored(was):
            doubt = "git now ignores it, so a build may make it"
        if not after.has_path(was) and (was in comparison.deleted or was not in before.index.entries):
            message = f"Refers to {was}, which {comparison.fate(was)}."
            yield Finding(Rule.STALE_DOC, path, written.line, message, was, doubt)
        elif old_path != path and not is_mention:
            message = f"The link to {was} leads nowhere from this document's new folder."
            yield Finding(Rule.STALE_DOC, path, written.line, message, was, doubt)
