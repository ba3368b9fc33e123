"""Which definition a document means by a name, as Sphinx would find it or else as a reader would."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...index.citations import citing, document_of
from ...languages.checking import Missing
from ...model.facts import Citation, Import
from ...model.kinds import FUNCTION_KINDS, VALUE_KINDS, CitationKind
from ...model.links import Target
from ...text.identifiers import is_compound, parts_of
from .side import Side

_HISTORY = re.compile(
    r"(?:^|/|[-_])(?:change-?logs?|changes|changeset|history|news|releases?|relnotes|release[-_]?notes|unreleased"
    r"|what-?s[-_]?new|migrat(?:ion|ing|e)|upgrad(?:ing|e)|deprecations?|blog|posts|adr|rfcs?|proposals?)(?:$|[/._\d-])",
    re.IGNORECASE,
).search
#: Sphinx follows these, or fails.
MARKED_UP = (CitationKind.ROLE, CitationKind.DIRECTIVE, CitationKind.INCLUDED, CitationKind.MARKER)


class Meaning(NamedTuple):
    """What a citation names."""

    target: Target
    #: The whole dotted name by which it was found. Empty where only its end was matched.
    dotted: str = ""


def is_history(path: str) -> bool:
    """Whether a document tells of earlier versions, and so names what is gone on purpose."""
    return bool(_HISTORY(path))


def dotted_names(citation: Citation) -> list[str]:
    """The whole names that a citation may stand for, in the order in which Sphinx tries them."""
    name, kind = citation.name.lstrip("."), citation.kind
    if kind is CitationKind.IMPORTED:
        return [name]
    prefixes = ["", citation.cls, citation.scope, ".".join(filter(None, (citation.scope, citation.cls)))]
    if kind is CitationKind.DIRECTIVE or name != citation.name:
        prefixes.reverse()
    names = [".".join(filter(None, (prefix, name))) for prefix in dict.fromkeys(prefixes)]
    if kind in MARKED_UP:
        return names
    return [name] if "." in name and name == citation.name else []


def meanings(side: Side, path: str, citation: Citation, *, is_lenient: bool = False) -> list[Meaning]:
    """One where it is certain, else all that fit. `is_lenient` takes a plain word for a function too."""
    if citation.kind in (CitationKind.INCLUDED, CitationKind.MARKER):
        file = included_file(side, path, citation)
        if file and citation.kind is CitationKind.MARKER:
            return [Meaning(Target(file))] if citation.name in side.index.facts[file].text else []
        return (
            [Meaning(Target(file, citation.name))]
            if file and side.symbol(Target(file, citation.name))
            else []
        )
    for dotted in dotted_names(citation):
        if found := side.documents.resolve(dotted, path):
            return [Meaning(found, dotted)]
    parts = parts_of(citation.name)
    # What is imported from the tree may be a proxy, or the name may since have been given to a variable.
    if citation.kind is CitationKind.IMPORTED and (
        len(parts) < 3 or not side.documents.resolve(parts[0], path)
    ):
        return []
    targets = _ending_in(side, parts)
    if citation.kind in MARKED_UP:
        return list(map(Meaning, targets))
    if len(parts) == 1 or (not targets and parts[-2][:1].islower()):
        is_member = len(parts) > 1 or citation.name.startswith(".")
        named = _ending_in(side, parts[-1:])
        targets = [each for each in named if _is_telling(side, path, each, citation, is_member, is_lenient)]
    return list(map(Meaning, targets))


def is_missing(side: Side, path: str, dotted: str) -> Missing | None:
    found = side.documents.find(dotted, path)
    return found if isinstance(found, Missing) else None


def included_file(side: Side, path: str, citation: Citation) -> str | None:
    file = side.documents.destination(Import(citation.scope, citation.line, form="include"), path)
    return file if file in side.index.facts else None


def _ending_in(side: Side, parts: list[str]) -> list[Target]:
    """The library's definitions whose qualified names end so, and the members that such a class inherits."""
    named = side.library_definitions(parts[-1])
    found = [each for each in named if _ends_in(each, parts)]
    if named and not found and len(parts) > 1:
        for cls in _ending_in(side, parts[:-1]):
            bases = side.index.files.descent(cls).ancestors
            owners = {tuple(parts_of(each.symbol)) for each in bases}
            found += [each for each in named if tuple(parts_of(each.symbol)[:-1]) in owners][:1]
    return found


def _ends_in(target: Target, parts: list[str]) -> bool:
    """Before its own name there may stand any of the folders and the file that it is in."""
    own = parts_of(target.symbol)
    if len(parts) <= len(own):
        return own[-len(parts) :] == parts
    return parts[-len(own) :] == own and {*parts[: -len(own)]} <= {*parts_of(target.path), "crate"}


def _is_telling(
    side: Side, path: str, target: Target, citation: Citation, is_member: bool, is_lenient: bool
) -> bool:
    """Whether a bare name is unlikely to be an ordinary word, a parameter or somebody else's."""
    symbol = side.symbol(target)
    if not symbol or symbol.short_name.startswith("__"):
        return False
    name = symbol.short_name
    if symbol.kind in VALUE_KINDS:
        return is_compound(name) and (is_member or name.isupper())
    if is_compound(name):
        return True
    if symbol.parent:
        # The class must be spoken of, or `join` would be taken for a method of ours.
        return is_member and citation.is_call and path in citing(side.index, parts_of(symbol.parent)[-1])
    if is_member:
        return False
    return citation.is_call or symbol.kind not in FUNCTION_KINDS or (is_lenient and len(name) > 3)


def section_at(side: Side, path: str, line: int) -> str:
    """The heading above a line of a document."""
    return next(
        (each.name for each in reversed(document_of(side.index, path).symbols) if each.line <= line), ""
    )
