"""Replaces the secrets in a text with a fixed word. Every line keeps its number."""

import re
from base64 import b64decode
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from .secret_kinds import IN_CONTEXT, PLACEHOLDER, TOKEN_CHARACTERS, TOKENS

#: A plain word, so that code, YAML and addresses parse as they did.
MASK = b"REDACTED"

#: Turns each character that a token may have into an `a`, as a run of one letter is quick to find.
_AS_RUNS = bytes(b"a"[0] if re.match(TOKEN_CHARACTERS, bytes([byte])) else 0 for byte in range(256))
_LONG_RUN = re.compile(b"a" * 20 + b"a*")
#: A token starts a word, or follows an escape such as `\n` or `%3D`.
_WORD_START = r"(?:(?<![^\W_])|(?<=\\[nrt])|(?<=%[\dA-F]{2}))"
#: `-----BEGIN` in base64, with the lines that it is wrapped over.
_ENCODED_PEM = re.compile(rb"LS0tLS1CRUdJTi[\w+/]{34,}=*(?:\n[ \t]*[\w+/]{4,}=*(?=[\"']?$))*", re.MULTILINE)

_KUBERNETES = "value of a Kubernetes Secret"
_YAML_SECRET = re.compile(rb"""[ -]*kind: *["']?Secret["']? *(?:#.*)?$""")
_YAML_DATA = re.compile(rb"[ -]*(?:data|stringData):")
_YAML_VALUE = re.compile(rb"""[ #]*["']?[\w.-]+["']?: +(?![|>][-+\d]* *$|#)(\S.*)""")
_YAML_FLOW_VALUE = re.compile(rb"""[{,] *["']?[\w.-]+["']?: +("[^"]*"|'[^']*'|[^,{}]+)""")
_JSON_SECRET = re.compile(rb'"kind": ?"Secret"')
_JSON_STRING = rb'"(?:[^"\\\n]|\\.)*+"'
_JSON_DATA = re.compile(rb'"(?:data|stringData)": ?\{((?:\s*%s: ?%s,?)+)' % (_JSON_STRING, _JSON_STRING))


class _Found(NamedTuple):
    start: int
    end: int
    kind: str


def mask(text: bytes) -> tuple[bytes, tuple[tuple[int, str], ...]]:
    """The text without its secrets, and the line and the kind of each. Its lines must end in `\\n`."""
    found = chain(_tokens(text), _in_context(text), _encoded_keys(text), _kubernetes_values(text))
    parts, places, done, line = [], [], 0, 1
    for start, end, kind in sorted(found, key=lambda each: (each.start, -each.end)):
        if start >= done:
            line += text.count(b"\n", done, start)
            places.append((line, kind))
            parts += [text[done:start], MASK]
        done = max(done, end)
    return b"".join([*parts, text[done:]]), tuple(dict.fromkeys(places))


@cache
def _compiled(pattern: str) -> re.Pattern[bytes]:
    return re.compile(pattern.encode())


def _is_placeholder(value: bytes) -> bool:
    return len(value) < 100 and bool(_compiled(PLACEHOLDER).fullmatch(value))


def _tokens(text: bytes) -> Iterator[_Found]:
    any_token = _compiled(f"{_WORD_START}(?:{'|'.join(TOKENS.values())})")
    for run in _LONG_RUN.finditer(text.translate(_AS_RUNS)):
        for token in any_token.finditer(text, *run.span()):
            kind = next(kind for kind, pattern in TOKENS.items() if _compiled(pattern).match(token[0]))
            yield _Found(*token.span(), kind)


def _in_context(text: bytes) -> Iterator[_Found]:
    lower = text.lower()
    for kind, (words, pattern) in IN_CONTEXT.items():
        for start, end in {line for word in words for line in _lines_with(word.encode(), lower)}:
            for found in _compiled(pattern).finditer(lower, start, end):
                if not _is_placeholder(text[found.start(1) : found.end(1)]):
                    yield _Found(*found.span(1), kind)


def _lines_with(word: bytes, text: bytes) -> Iterator[tuple[int, int]]:
    end = 0
    while (at := text.find(word, end)) >= 0:
        end = text.find(b"\n", at)
        if end < 0:
            end = len(text)
        yield text.rfind(b"\n", 0, at) + 1, end


def _encoded_keys(text: bytes) -> Iterator[_Found]:
    for found in _ENCODED_PEM.finditer(text):
        if b"PRIVATE" in b64decode(found[0][:48].replace(b"_", b"/")):
            for part in _compiled(r"\S+").finditer(text, *found.span()):
                yield _Found(*part.span(), "private key in base64")


def _kubernetes_values(text: bytes) -> Iterator[_Found]:
    if b"Secret" not in text or b"kind" not in text:
        return
    if _JSON_SECRET.search(text):
        for data in _JSON_DATA.finditer(text):
            values = list(re.compile(_JSON_STRING).finditer(text, *data.span(1)))[1::2]
            for value in values:
                if not _is_placeholder(value[0]):
                    yield _Found(value.start() + 1, value.end() - 1, _KUBERNETES)
    # The YAML is not parsed, as it may be a template, or stand in a document.
    lines = list(re.finditer(rb"(?m)^(?! *(?:\{\{.*)?$).+", text))
    after = 0
    for number, line in enumerate(lines):
        if number >= after and _YAML_SECRET.match(line[0]):
            column = _key_column(line[0])
            first, after = _mapping_around(lines, number, column)
            yield from _data_values(lines[first:after], column)


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip(b" "))


def _key_column(line: bytes) -> int:
    return len(line) - len(line.lstrip(b" -"))


def _mapping_around(lines: list[re.Match[bytes]], number: int, column: int) -> tuple[int, int]:
    """The range of the lines of the mapping that has a key at this line and column."""

    def is_inside(line: bytes) -> bool:
        return line.lstrip().startswith(b"#") or (
            _indent(line) >= column and not line.startswith(b"---", column)
        )

    first, after = number, number + 1
    while first and is_inside(lines[first][0]):
        first -= 1
    while after < len(lines) and is_inside(lines[after][0]):
        after += 1
    return first, after


def _data_values(lines: list[re.Match[bytes]], column: int) -> Iterator[_Found]:
    """What stands under `data` and `stringData`, but for the keys."""
    in_data, key_column = False, 0
    for match in lines:
        line, spans = match[0].rstrip(), []
        is_comment = line.lstrip().startswith(b"#")
        if _indent(line) <= column and not is_comment:
            in_data, key_column = _key_column(line) == column and bool(_YAML_DATA.match(line)), 0
            spans = [value.span(1) for value in _YAML_FLOW_VALUE.finditer(line)]
        elif key_column and _indent(line) > key_column:
            spans = [(_indent(line), len(line))]
        else:
            key_column = key_column if is_comment else _indent(line)
            value = _YAML_VALUE.match(line)
            spans = [value.span(1)] if value else []
        for start, end in spans:
            if in_data and not _is_placeholder(line[start:end]):
                yield _Found(match.start() + start, match.start() + end, _KUBERNETES)
