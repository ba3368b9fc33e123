"""The base of the directives whose content comes from their arguments, and is on no generated page."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from msgspec import msgpack
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from ..model.links import Location
from ..model.markup import Node
from ..model.record import digest
from ..settings import UserError
from .elements import Blocks
from .embeds import Embed, embeds_of
from .site import Site, site_of

if TYPE_CHECKING:
    from docutils import nodes

logger = logging.getLogger(__name__)


class Question(NamedTuple):
    """All that a directive was given."""

    name: str
    arguments: tuple[str, ...]
    options: Mapping[str, Any]
    content: tuple[str, ...]


class Answer(NamedTuple):
    """What a directive shows."""

    blocks: Sequence[Node] = ()
    #: Each with its place in the tree, or None for the directive's own.
    warnings: Sequence[tuple[str, Location | None]] = ()


class AnswerDirective(SphinxDirective):
    """A subclass gives `answer`. Its document is read again when that differs, or has a warning."""

    #: By the qualified name of `answer`, as Sphinx runs each directive through a subclass of one common name.
    answers: ClassVar[dict[str, Callable[[Site, Question], Answer]]] = {}

    def __init_subclass__(cls) -> None:
        cls.answers[cls.answer.__qualname__] = cls.answer

    @staticmethod
    def answer(site: Site, question: Question) -> Answer:
        """A `UserError` from it becomes a warning at the directive."""
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        site, docname = site_of(self.env), self.env.docname
        question = Question(
            self.answer.__qualname__, tuple(self.arguments), dict(self.options), tuple(self.content)
        )
        answer = _answer_to(site, question)
        for message, place in answer.warnings:
            location = f"{site.settings.root / place.path}:{place.line}" if place else self.get_location()
            subtype = self.name.rpartition(":")[2]
            logger.warning("autokw: %s", message, location=location, type="autokw", subtype=subtype)
        embed = Embed("", "" if answer.warnings else digest(answer), question=msgpack.encode(question))
        embeds_of(self.env).setdefault(docname, []).append(embed)
        if not answer.blocks:
            return []
        prefix = f"autokw-{self.env.new_serialno('autokw')}-"
        return [Blocks(packed=msgpack.encode(answer.blocks), docname=docname, prefix=prefix)]


def is_outdated(site: Site, embed: Embed) -> bool:
    """Whether the directive that made an embed would now show something else, or warn."""
    return (
        not embed.digest
        or digest(_answer_to(site, msgpack.decode(embed.question, type=Question))) != embed.digest
    )


def _answer_to(site: Site, question: Question) -> Answer:
    with site.project.asking():
        try:
            return AnswerDirective.answers[question.name](site, question)
        except UserError as error:
            return Answer(warnings=[(str(error), None)])
