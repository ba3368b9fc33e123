"""What a document is about: its title with its introduction, or else its sections."""

from collections.abc import Sequence

from ..model.facts import Facts
from ..model.markup import Node, Part, Place, PlaceKind, Tag, plain
from .wording import (
    at_line,
    first_few,
    listed_with_rest,
)


def of_document(path: str, facts: Facts, own: Sequence[Part]) -> list[Part]:
    """`own` is its first sentence, if it has one."""
    title = Node(Tag.EM, (facts.title.rstrip(".:"),))
    # A heading below the introduction is that of a section.
    is_below = (
        facts.doc
        and facts.symbols
        and facts.doc.line < facts.symbols[0].line
        and facts.symbols[0].name == facts.title
    )
    if own and (is_below or plain(own).startswith(f"{facts.title} ")):
        return list(own)
    if own:
        return [title, ": ", *own]
    analysis = Place(PlaceKind.FILE, path, "analysis")
    peers = [
        f"“{symbol.short_name}”"
        for symbol in facts.symbols
        if not symbol.parent and symbol.name != "Indices and tables"
    ]
    if len(peers) > 1:  # The first heading is no title, as in a changelog.
        return ["Has the sections ", *listed_with_rest(first_few(peers), len(peers), analysis), "."]
    sections = [symbol.short_name for symbol in facts.symbols if symbol.parent == facts.title]
    sections = [each for each in sections if not each.startswith(":::")]
    shown_modules = [each for each in facts.imports if each.form == "module"]
    if not sections and len(shown_modules) == 1:
        return [title, ": the page on ", at_line(path, shown_modules[0].line, shown_modules[0].name), "."]
    if not sections:
        return ["A page titled ", title, "."]
    shown = [f"“{section}”" for section in first_few(sections)]
    noun = " has the section " if len(sections) == 1 else " has the sections "
    return [title, noun, *listed_with_rest(shown, len(sections), analysis), "."]
