"""What the card over a linked name says."""

from __future__ import annotations

from typing import NamedTuple

from ..languages.table import language_by_id
from ..model.facts import Facts, Symbol
from ..model.kinds import SymbolKind
from ..model.markup import plain
from ..reports.addresses import anchor, form_anchor
from ..reports.files import FileReport
from .definitions import Definition, definitions_of, follows_uses, has_entry, usage_of

_LONGEST_TEXT = 400


class Card(NamedTuple):
    """`static/cards.js` reads the fields by position."""

    kind: str
    name: str
    signature: str
    summary: str
    #: How many other files use it, tests aside, and how many test files do. None where uses are not followed.
    users: tuple[int, int] | None
    #: For a class, the name and signature of its own constructor.
    constructor: str = ""


def cards_of(report: FileReport, facts: Facts) -> dict[str, Card]:
    """By anchor without its `def-`. The file's own card is under the empty one."""
    cards = {"": Card(f"{facts.language_name} file", report.path, "", _clipped(plain(report.summary)), None)}
    is_counted, constructors = follows_uses(facts), _constructors(facts)
    for name, definition in definitions_of(facts).items():
        if not has_entry(definition.symbol):
            continue
        users = None
        if is_counted:
            users = usage_of(report, name)
        card = _card(definition, definition.symbol, users)
        cards[anchor("def", name).removeprefix("def-")] = card._replace(
            constructor=constructors.get(name, "")
        )
        if len(definition.forms) > 1:
            for position, form in enumerate(definition.forms):
                cards[form_anchor("def", name, position).removeprefix("def-")] = _card(
                    definition, form, users
                )
    return cards


def _constructors(facts: Facts) -> dict[str, str]:
    """By class. Of several, the one that takes most."""
    language = language_by_id(facts.language)
    methods = [each for each in facts.symbols if each.kind is SymbolKind.METHOD]
    found = sorted(filter(language.is_constructor, methods), key=lambda each: len(each.signature))
    return {each.parent: _clipped(each.short_name + each.signature) for each in found}


def _card(definition: Definition, form: Symbol, users: tuple[int, int] | None) -> Card:
    summary = ""
    if doc := definition.doc_of(form):
        summary = _clipped(plain(doc.summary))
    return Card(form.label or form.kind, form.name, _clipped(form.signature), summary, users)


def _clipped(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        return text[:_LONGEST_TEXT] + "…"
    return text
