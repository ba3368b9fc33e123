"""Dockerfiles: named stages, build arguments and environment variables."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...model.facts import Facts, Source
from ...model.kinds import KeywordKind, SymbolKind
from ..gaps import UNREADABLE, gap_of
from .outline import Outline

# Comments and blank lines may stand inside an instruction that is continued.
_INSTRUCTION = r"^[ \t]*([A-Za-z]+)\b((?:[^\n]*{0}[ \t]*\n(?:[ \t]*(?:#[^\n]*)?\n)*+)*+[^\n]*)"
_BACKTICK_ESCAPE = re.compile(r"(?:#.*\n)*?# *escape *= *`", re.IGNORECASE)
_HEREDOC = re.compile(r"(?<!<)<<-?[\"']?([A-Za-z_]\w*)")
_LONE_WORD = re.compile(r"^\t*(\w+)$", re.MULTILINE)
_STAGE = re.compile(r"\sAS\s+([\w.-]+)\s*$", re.IGNORECASE)
_WORD = re.compile(
    r"""#[^\n]*|[\\`][ \t]*\n|((?:"(?:\\.|[^"\\])*+"|'[^']*'|\\\S|\\ (?! *\n)|[^\s\\])++)""", re.S
)
_COMMANDS = {
    *("ADD", "ARG", "CMD", "COPY", "ENTRYPOINT", "ENV", "EXPOSE", "FROM", "HEALTHCHECK", "LABEL"),
    *("MAINTAINER", "ONBUILD", "RUN", "SHELL", "STOPSIGNAL", "USER", "VOLUME", "WORKDIR"),
}
_NAME = re.compile(r"[A-Za-z_]\w*(?==|$)")


def scan(source: Source) -> Facts:
    """List the named stages of a Dockerfile, and the names in its `ARG` and `ENV`."""
    outline = Outline(source)
    instructions = list(_instructions(source.text))
    stages = [found for found in instructions if found[1].upper() == "FROM"]
    ends = [*(found.start() for found in stages[1:]), len(source.text)]
    for found, end in zip(stages, ends, strict=False):
        if stage := _STAGE.search(source.text, *found.span(2)):
            outline.add(stage[1], SymbolKind.TARGET, stage.start(1), end, label="stage")
    for found in instructions:
        command = found[1].upper()
        if command not in ("ARG", "ENV"):
            continue
        words = [word for word in _WORD.finditer(source.text, *found.span(2)) if word[1]]
        # In the older form, `ENV NAME some value`, only the first word is a name.
        if command == "ENV" and words and "=" not in words[0][1]:
            del words[1:]
        for word in words:
            if name := _NAME.match(word[1]):
                outline.add(name[0], SymbolKind.KEY, word.start(), word.end(), label=command)
                outline.keyword(
                    name[0], KeywordKind.ENV if command == "ENV" else KeywordKind.OPTION, word.start()
                )
    unknown = [(found.start(), UNREADABLE) for found in instructions if found[1].upper() not in _COMMANDS]
    return outline.facts(gap=gap_of(source.text, unknown))


def _instructions(text: str) -> Iterator[re.Match[str]]:
    pattern = re.compile(_INSTRUCTION.format("`" if _BACKTICK_ESCAPE.match(text) else r"\\"), re.MULTILINE)
    last_offsets = {line[1]: line.start() for line in _LONE_WORD.finditer(text)}
    position = 0
    while found := pattern.search(text, position):
        yield found
        position = found.end()
        for word in _HEREDOC.findall(found[2]):
            if last_offsets.get(word, 0) > position:
                position = next(line.end() for line in _LONE_WORD.finditer(text, position) if line[1] == word)
