"""YAML: the top-level keys of each document. It is read as events, so no tag is ever acted on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from ...model.facts import Facts, Problem, Source
from ...model.kinds import SymbolKind
from .outline import Outline
from .titles import lists_children

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
#: The parser slows down with the square of the depth.
_MAX_DEPTH = 100
_TEMPLATE_TAG = re.compile(r"\{\{[^{}\n]*\}\}|\{%[^%\n]*%\}|\{#[^#\n]*#\}")
#: Stands in for a template's tag. YAML takes it as a letter, and no real key holds it.
_HOLE = "\ue000"
_ONLY_HOLES = re.compile(rf"^[ {_HOLE}]+$", re.MULTILINE)


@dataclass
class _Collection:
    """An open mapping or sequence."""

    is_mapping: bool
    #: The key whose value is being read, and where it stands. A key that is no plain text has no name.
    key: str | None = None
    start: int = 0


def scan(source: Source) -> Facts:
    """List the top-level keys of a YAML file, with its CI jobs or Compose services."""
    outline, problem = _read(source, source.text)
    if problem and _TEMPLATE_TAG.search(source.text):
        # A template need not be valid YAML until it is filled in.
        text = _TEMPLATE_TAG.sub(lambda tag: _HOLE * len(tag[0]), source.text)
        outline, later_problem = _read(source, _ONLY_HOLES.sub(lambda line: " " * len(line[0]), text))
        problem = later_problem if "${{" in source.text else None
    return outline.facts(problem=problem)


def _read(source: Source, text: str) -> tuple[Outline, Problem | None]:
    outline = Outline(source)
    try:
        for name, parent, start, end in _keys(source, text):
            if _HOLE not in name and name != "<<":
                outline.add(name, SymbolKind.KEY, start, end, parent=parent)
            if outline.is_cut:
                break
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = outline.lines.at(min(mark.index, len(text) - 1)) if mark else None
        message = (
            f"It is not valid YAML ({_reason(error, text)}), so only the keys above the fault are listed."
        )
        return outline, Problem(message, line)
    return outline, None


def _reason(error: yaml.YAMLError, text: str) -> str:
    # The parser's own words do not help with a character that looks like a space.
    if ":\N{NO-BREAK SPACE}" in text:
        return "a no-break space follows a colon"
    if (mark := getattr(error, "problem_mark", None)) and text.startswith("\t", mark.index):
        return "it is indented with a tab"
    return str(getattr(error, "problem", None) or getattr(error, "reason", "unreadable text"))


def _keys(source: Source, text: str) -> Iterator[tuple[str, str, int, int]]:
    """The name, parent, start and end of each key to list."""
    stack: list[_Collection] = []
    end = 0
    try:
        for event in yaml.parse(text, _LOADER):
            if isinstance(event, yaml.CollectionStartEvent):
                if len(stack) > _MAX_DEPTH or (not stack and isinstance(event, yaml.SequenceStartEvent)):
                    break
                stack.append(_Collection(isinstance(event, yaml.MappingStartEvent)))
                continue
            start, stop = (mark.index if mark else 0 for mark in (event.start_mark, event.end_mark))
            # The end of a block has no width, and stands at the next key.
            end = stop if stop > start else end
            if isinstance(event, yaml.CollectionEndEvent):
                stack.pop()
            if not stack or len(stack) > 2 or not stack[-1].is_mapping:
                continue
            if stack[-1].key is None:
                stack[-1].key, stack[-1].start = getattr(event, "value", ""), start
                continue
            yield from _listed(source, stack, end)
            stack[-1].key = None
    except yaml.YAMLError:
        # Without its colon, the last word before the fault is no key.
        if stack and stack[0].key and re.match(r"[^\n]*:", text[stack[0].start :]):
            yield from _listed(source, stack[:1], end)
        raise


def _listed(source: Source, stack: list[_Collection], end: int) -> Iterator[tuple[str, str, int, int]]:
    parent = (stack[0].key or "") if len(stack) == 2 else ""
    if len(stack) == 1 or lists_children(source, parent):
        yield stack[-1].key or "", parent, stack[-1].start, end
