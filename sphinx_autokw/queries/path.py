"""`autokw path`: how one definition leads to another."""

from __future__ import annotations

from pathlib import Path

from ..index.index import Index
from ..model.links import Target
from ..reports.call_paths import PathStep, find_path
from ..settings import Settings
from .code import line_excerpt
from .entries import JsonRecord, ReasonedPlace
from .show import subject_of


class Site(JsonRecord):
    """The line that shows a step."""

    path: str
    line: int
    text: str


class Step(ReasonedPlace):
    """A definition on the way, with how it follows from the one before."""

    site: Site | None


class Chain(JsonRecord):
    """The `steps` from `start` to `goal`, both included, or else the places where the trail is `lost`."""

    start: Target
    goal: Target
    steps: list[Step]
    lost: list[Step]
    #: How many definitions the search reached.
    reached: int


def chain_between(index: Index, settings: Settings, start: str, goal: str, folder: Path) -> Chain:
    """Each end is named as for `show`."""

    def target_of(subject: str) -> Target:
        path, position = subject_of(index, settings.root, subject, folder)
        return Target(path, "" if position is None else index.facts[path].symbols[position].name)

    def quoted(step: PathStep) -> Step:
        site = None
        if step.site:
            path, line = step.site.path, step.site.line
            lines = (
                index.facts[path].text.split("\n")[line - 1 : line] if "source" in settings.sections else []
            )
            site = Site(path, line, line_excerpt("".join(lines)))
        return Step(step.path, step.name, step.line, step.reason, site)

    ends = target_of(start), target_of(goal)
    found = find_path(index, *ends)
    return Chain(*ends, list(map(quoted, found.steps)), list(map(quoted, found.lost)), found.reached)
