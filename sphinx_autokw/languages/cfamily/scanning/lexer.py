"""One pass over the text for its highlighting, comments, directives and the words of its code."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ....text.tokens import Style, Tokens
from ..vocabulary import CONSTANTS, KEYWORDS, TYPES
from .words import CodeWords

_COMMENT = r"//(?:[^\n\\]++|\\.?)*+|/\*.*?(?:\*/|\Z)"
_QUOTED = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]|\\.){1,12}+'"""
_TOKEN = re.compile(
    rf"""[\s\\]*+(?:
    (?P<plain>[(),;{{}}\[\]]|::|(?!(?:u8|[uUL])?R?["'])[^\W\d]\w*+)
    |(?P<comment>{_COMMENT})
    |(?P<string>(?:u8|[uUL])?(?:R"(?P<fence>[^\s()\\]{{0,16}})\(.*?(?:\)(?P=fence)"|\Z)|{_QUOTED}))
    |(?P<number>\.?\d(?:[eEpP][-+]|'\w|[\w.])*+)
    |(?P<hash>\#[ \t]*\w*)
    |(?P<other>->|\.\.\.|&&|\|\||<<<?|>>|[-+*/%&|^!=<>]=|\w+|\S)
    |\Z)""",
    re.VERBOSE | re.DOTALL,
)
_REST_OF_DIRECTIVE = re.compile(rf"(?:[^\n\\/\"']++|\\.|{_COMMENT}|{_QUOTED}|[^\n])*+", re.DOTALL)
_HEADER = re.compile(r'[ \t]*(<[^<>\n]+>|"[^"\n]+")')
_WORD_STYLES = (
    dict.fromkeys(KEYWORDS, Style.KEYWORD)
    | dict.fromkeys(TYPES, Style.TYPE)
    | dict.fromkeys(CONSTANTS, Style.CONSTANT)
)
_STYLES = {"string": Style.STRING, "number": Style.NUMBER}


@dataclass(slots=True)
class Directive:
    """A preprocessor line. Its words are those from `first` to `stop` in `LexedFile.directive_words`."""

    name: str
    start: int
    end: int
    first: int
    stop: int
    #: How many conditionals are open after it.
    depth: int


@dataclass(slots=True)
class _Conditional:
    #: Where the current branch begins among the words.
    first: int
    #: The branch is under `#if 0`.
    dead: bool
    #: An earlier branch was a fragment, which no other can follow.
    settled: bool = False


class LexedFile:
    """A file's code with every branch of its conditionals, as far as they can stand side by side."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = Tokens()
        self.code = CodeWords(text)
        self.directive_words = CodeWords(text)
        self.directives: list[Directive] = []
        self.comments: list[tuple[int, int]] = []
        self._open: list[_Conditional] = []
        at = 0
        while at < len(text):
            at = self._read(self.code, at, len(text))
        self.code.finish()
        self.directive_words.finish()

    def _read(self, into: CodeWords, start: int, stop: int) -> int:
        """Read to the end of the next directive, or to `stop`."""
        add_word, add_start, add_token = into.words.append, into.starts.append, self.tokens.add
        for match in _TOKEN.finditer(self.text, start, stop):
            group = match.lastgroup
            if group == "plain":
                word = match[group]
                add_word(word)
                add_start(match.start(group))
                if word in _WORD_STYLES:
                    add_token(*match.span(group), _WORD_STYLES[word])
            elif group is None:
                break
            elif group == "comment":
                self.comments.append(match.span(group))
                add_token(*match.span(group), Style.COMMENT)
            elif group == "hash" and into is self.code:
                return self._directive(*match.span(group))
            else:
                add_word(match[group])
                add_start(match.start(group))
                if group in _STYLES:
                    add_token(*match.span(group), _STYLES[group])
        return stop

    def _directive(self, start: int, at: int) -> int:
        name, words = self.text[start + 1 : at].strip(), self.directive_words
        first = len(words.words)
        self.tokens.add(start, at, Style.PREPROCESSOR)
        if name in ("include", "include_next", "import") and (header := _HEADER.match(self.text, at)):
            name, at = "include", header.end()
            self.tokens.add(*header.span(1), Style.STRING)
            words.words.append(header[1])
            words.starts.append(header.start(1))
        rest = _REST_OF_DIRECTIVE.match(self.text, at)
        end = self._read(words, at, rest.end() if rest else at)
        self._branch(name, words.words[first:] == ["0"])
        if name in ("error", "warning") or (self._open and self._open[-1].dead):
            del words.words[first:], words.starts[first:]
        else:
            self.directives.append(Directive(name, start, end, first, len(words.words), len(self._open)))
        words.words.append(";")
        words.starts.append(end)
        return end

    def _branch(self, name: str, never: bool) -> None:
        words = self.code.words
        opens = name in ("if", "ifdef", "ifndef")
        settled = False
        if not opens:
            if not self._open or not name.startswith(("el", "endif")):
                return
            closed = self._open.pop()
            if closed.dead or closed.settled:
                del words[closed.first :], self.code.starts[closed.first :]
            if name == "endif":
                return
            settled = closed.settled or _is_fragment(words[closed.first :])
        dead = never or bool(self._open and self._open[-1].dead)
        self._open.append(_Conditional(len(words), dead, settled))


def _is_fragment(words: list[str]) -> bool:
    """Whether a branch is part of a declaration, like one of two heads for the same body."""
    if words.count("{") != words.count("}") or words.count("(") != words.count(")"):
        return True
    return bool(words) and words[-1] not in (",", "}") and ";" not in words
