"""The directives about one definition: its entry, and its flow."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

from docutils.parsers.rst import directives

from ..model.kinds import FUNCTION_KINDS
from ..model.links import Target
from ..settings import UserError
from .answers import Answer, AnswerDirective, Question
from .names import target_of
from .site import Site


class DefinitionDirective(AnswerDirective):
    """`autokw` with a `PATH::NAME`."""

    @staticmethod
    def answer(site: Site, question: Question) -> Answer:
        from ..render.definitions import definitions_of, has_entry
        from ..render.parts import paragraph, to_file
        from ..render.sections.entries import Entries

        target = target_of(site, question.arguments[0])
        facts = site.index.facts[target.path]
        definition = definitions_of(facts).get(target.symbol)
        if not definition or not has_entry(definition.symbol):
            raise UserError(f"{question.arguments[0]!r} is no definition with an entry.")
        entry = Entries(site.reports.files[target.path], facts, {}).entry(definition, nested=False)
        return Answer([paragraph("From ", to_file(target.path), style="muted"), entry])


class FlowDirective(AnswerDirective):
    """What a function, a command or a route sets going, or with `:to:` its way to another definition."""

    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = {"to": directives.unchanged_required}

    @staticmethod
    def answer(site: Site, question: Question) -> Answer:
        start, receiver = _start_of(site, question.arguments[0])
        if "to" in question.options:
            return _way(site, start, target_of(site, question.options["to"]))
        return _flow(site, start, receiver)


def _start_of(site: Site, name: str) -> tuple[Target, Target | None]:
    """A function, and the class that it runs on. A command or a route goes before a name in the code."""
    from ..reports.reading import files_with_starts
    from ..reports.starts import starts_in

    for path in files_with_starts(site.index):
        for start in starts_in(site.index, path):
            if start.label == name:
                return start.function, start.receiver
    return target_of(site, name), None


def _flow(site: Site, start: Target, receiver: Target | None) -> Answer:
    from ..render.flows import CAVEAT, flow_blocks
    from ..reports.flows import flow_of

    symbol = site.index.calls.definition(start)
    if symbol and symbol.kind not in FUNCTION_KINDS:
        raise UserError(
            f"{start.symbol} is no function, so no flow starts there. Name a function or a method."
        )
    return Answer([*flow_blocks(flow_of(site.index, start, receiver)), CAVEAT])


def _way(site: Site, start: Target, goal: Target) -> Answer:
    from ..render.flows import path_blocks
    from ..reports.call_paths import find_path

    found = find_path(site.index, start, goal)
    if found.steps:
        return Answer(path_blocks(found.steps))
    message = f"no chain of calls leads from {start.symbol or start.path} to {goal.symbol or goal.path}."
    raise UserError(" ".join([message, *(f"{lead.name} {lead.reason}." for lead in found.lost[:1])]))
