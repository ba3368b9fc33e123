"""The directives by which the docs check themselves: `autokw:layers` and `autokw:changes`."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, ClassVar

from docutils.parsers.rst import directives

from ..model.kinds import ImportMark
from ..model.links import Target
from ..model.markup import Place
from ..settings import UserError, nearest
from .answers import Answer, AnswerDirective, Question
from .site import Site

_IGNORABLE = {"lazy": ImportMark.LAZY, "typing-only": ImportMark.TYPING_ONLY}


def _ignored(text: str | None) -> list[str]:
    return [directives.choice(word, list(_IGNORABLE)) for word in (text or "").replace(",", " ").split()]


class LayersDirective(AnswerDirective):
    """Draws the layers that its content lists, and warns at each import that points up."""

    has_content = True
    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = {"ignore": _ignored}

    @staticmethod
    def answer(site: Site, question: Question) -> Answer:
        from ..queries.layers import crossings
        from ..render.claimed_layers import claimed_layers

        layers, mistakes = _layers(site, question.content)
        warnings = [(mistake, None) for mistake in mistakes]
        if not layers:
            return Answer(
                (), warnings or [("autokw:layers needs files or folders, a layer to a line.", None)]
            )
        ignored = [_IGNORABLE[word] for word in question.options.get("ignore", ())]
        found = crossings(site.index, [[place.name for place in row] for row in layers], ignored)
        breaks = [
            (f"{place.path} imports {imported}, but {each.source} is in a layer below {each.target}.", place)
            for each in found
            if each.points_up
            for place, imported in each.imports
        ]
        return Answer(claimed_layers(layers, found), [*warnings, *breaks])


def _layers(site: Site, lines: tuple[str, ...]) -> tuple[list[list[Place]], list[str]]:
    """The rows, and what is wrong with them. Commas, bars or spaces separate the parts of one layer."""
    catalog, layers, mistakes = site.catalog, [], []
    seen: set[Place] = set()
    for line in filter(None, map(str.strip, lines)):
        row = []
        pieces = [each.strip() for each in re.split(r"[,|]", line)]
        for name in (
            name
            for piece in pieces
            for name in ([piece] if piece and catalog.place(piece) else piece.split())
        ):
            place = catalog.place(name)
            if not place:
                advice = nearest(name, [*catalog.files, *catalog.folders, *catalog.modules])
                mistakes.append(f"the map has no file, folder or module {name!r}. {advice}".strip())
            elif place in seen:
                mistakes.append(f"{name!r} is listed twice.")
            else:
                seen.add(place)
                row.append(place)
        layers += [row] if row else []
    return layers, mistakes


class ChangesDirective(AnswerDirective):
    """Lists what was added to, changed in and removed from the public interface between two revisions."""

    required_arguments = 1

    @staticmethod
    def answer(site: Site, question: Question) -> Answer:
        from ..queries.compare.api import api_changes
        from ..render.api_changes import api_change_blocks
        from ..render.parts import paragraph

        revisions = question.arguments[0]
        try:
            changes = api_changes(site.project.compare(revisions))
        except UserError as error:
            note = paragraph(f"The changes of {revisions} could not be read when this page was built.")
            return Answer(
                [note], [(f"the changes of {revisions} cannot be shown: {error}".rstrip(".") + ".", None)]
            )

        def is_in_map(target: Target) -> bool:
            return target.path in site.index.facts and (
                not target.symbol or bool(site.index.calls.symbol(target))
            )

        return Answer(api_change_blocks(changes, is_in_map))
