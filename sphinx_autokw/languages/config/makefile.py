"""Makefiles: the targets that are named outright, and `define` blocks."""

from __future__ import annotations

import re

from ...model.facts import Facts, Source
from ...model.kinds import SymbolKind
from ...text.comments import doc_comment
from ..gaps import UNREADABLE, Fault, gap_of
from .outline import Outline

_LOGICAL_LINE = re.compile(r"^(?:[^\n]*\\\n)*+[^\n]*", re.MULTILINE)
_REFERENCE = re.compile(r"\$[({][^(){}]*[)}]")
_DEFINE = re.compile(r" *(?:(?:override|export) +)*define +([^\s=:+?]+)")
_DIRECTIVE = re.compile(r" *(?:ifn?eq|ifn?def|else|endif|-?s?include|(?:un)?export|override|vpath)[ \t(]")
_RULE = re.compile(r"([^\t:=#;][^:=#;]*)::?+(?!:?=)([^#;=]*=)?")
_TARGET = re.compile(r"(?<!\S)(?!\.[A-Z_]+(?!\S)|(?:\.\w{1,3}){2}(?!\S))[\w./+-]+(?!\S)")
_RECIPE = re.compile(r"(?:\n(?:[ \t]*(?:#[^\n]*)?\n)*+\t(?:[^\n]*\\\n)*+[^\n]*)*+")
#: Neither a rule, an assignment nor a directive, as a recipe that is indented with spaces.
_NO_SEPARATOR = re.compile(
    r" *+(?!(?:if|else|endif|-?s?include|(?:un)?export|undefine|vpath|-?load)\w*\b)\w[^:=$@]*+"
)
_MAX_NESTING = 8


def scan(source: Source) -> Facts:
    """List the targets and `define` blocks of a Makefile."""
    outline = Outline(source)
    defines: list[re.Match[str]] = []
    faults: list[Fault] = []
    for line in _LOGICAL_LINE.finditer(source.text):
        if define := _DEFINE.match(source.text, *line.span()):
            defines.append(define)
        elif not defines:
            _add_rule(outline, line)
            if _NO_SEPARATOR.fullmatch(line[0]):
                faults.append((line.start(), UNREADABLE))
        elif line[0].split()[:1] == ["endef"] and "$" not in (define := defines.pop())[1] and not defines:
            outline.add(define[1], SymbolKind.MACRO, define.start(1), line.end(), label="define")
    faults += [(define.start(), "This definition is never ended") for define in defines]
    return outline.facts(gap=gap_of(source.text, faults))


def _add_rule(outline: Outline, line: re.Match[str]) -> None:
    code = line[0]
    if ":" not in code or _DIRECTIVE.match(code):
        return
    # A colon or space inside `$(...)` separates nothing.
    for _ in range(_MAX_NESTING):
        code = _REFERENCE.sub(lambda reference: "$" * len(reference[0]), code)
    rule = _RULE.match(code)
    # `target: NAME = value` sets a variable, and is not the target's rule.
    if not rule or rule[2] or "(" in rule[1]:
        return
    recipe = _RECIPE.match(outline.source.text, line.end())
    end = recipe.end() if recipe else line.end()
    # By custom, `target: ## text` is the target's help.
    doc = doc_comment(f"#{line[0].partition(' ##')[2]}", outline.lines.at(line.start()))
    for target in _TARGET.finditer(rule[1]):
        outline.add(target[0], SymbolKind.TARGET, line.start() + target.start(), end, doc=doc)
