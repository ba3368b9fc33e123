"""One pass over the text for its highlighting, comments, directives and the words of its code."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ..collect import MAX_SIGNATURE, one_line
from ..tokens import Style, Tokens
from .vocabulary import CONSTANTS, KEYWORDS, TYPES

_COMMENT = r"//(?:[^\n\\]++|\\.?)*+|/\*.*?(?:\*/|\Z)"
_QUOTED = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]|\\.){1,12}+'"""
_TOKEN = re.compile(
    rf"""\s*+(?:
    (?P<plain>[(),;{{}}\[\]]|::|[^\W\d]\w*+(?!["']))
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
_OPENERS = {")": "(", "]": "[", "}": "{"}
_BRACKETS = frozenset("()[]{}")
_LONGEST_TEMPLATE = 3000


class Words:
    """A run of code. Positions count words; reading a little past either end gives an empty word."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[str] = []
        self.starts: list[int] = []
        #: By opening bracket: the closing one.
        self.closer: dict[int, int] = {}
        self.count = 0

    def finish(self) -> None:
        """Pair the brackets. An unclosed brace runs to the end; any other unclosed bracket holds nothing."""
        words, closer = self.words, self.closer
        self.count = len(words)
        opened: list[int] = []
        braces = 0
        for at in [at for at, word in enumerate(words) if word in _BRACKETS]:
            word = words[at]
            if word not in _OPENERS:
                opened.append(at)
                braces += word == "{"
                closer[at] = self.count if word == "{" else at
            elif word == "}" and braces:
                while words[opened[-1]] != "{":
                    opened.pop()
                closer[opened.pop()] = at
                braces -= 1
            elif opened and words[opened[-1]] == _OPENERS[word]:
                closer[opened.pop()] = at
        self.starts += [self.end(self.count - 1) if words else 0] * 8
        words += [""] * 8

    def end(self, at: int) -> int:
        return self.starts[at] + len(self.words[at])

    def after(self, at: int) -> int:
        """The position after a word, or after the whole group that it opens."""
        return self.closer.get(at, at) + 1

    def spaced(self, at: int) -> bool:
        """Whether anything stands between a word and the one before it."""
        return self.end(at - 1) < self.starts[at]

    def after_angles(self, at: int) -> int:
        """The position after the template arguments that open here, or 0 if they never close."""
        depth = 1
        stop = min(self.count, at + _LONGEST_TEMPLATE)
        at += 1
        while at < stop and (word := self.words[at]) not in (";", ")", "}"):
            if word == "<":
                before = self.words[at - 1]
                compares = self.spaced(at) and self.spaced(at + 1) and before != "template"
                depth += before.isidentifier() and not compares
            elif word in (">", ">>"):
                depth -= len(word)
                if depth <= 0:
                    return at + 1
            at = self.after(at)
        return 0

    def split(self, first: int, stop: int) -> list[range]:
        """The stretches between commas."""
        pieces = []
        at = first
        while at < stop:
            if self.words[at] == ",":
                pieces.append(range(first, at))
                first = at + 1
            opens = self.words[at] == "<" and not self.spaced(at)
            at = (opens and self.after_angles(at)) or self.after(at)
        return [*pieces, range(first, stop)] if first < stop else pieces

    def spell(self, first: int, stop: int) -> str:
        """Some words on one line, without the comments and directives among them."""
        if first >= stop:
            return ""
        stop = min(stop, first + MAX_SIGNATURE + 1)
        written = self.text[self.starts[first] : self.end(stop - 1)]
        if "/" in written or "#" in written or "\\" in written:
            written = "".join(" " * self.spaced(at) + self.words[at] for at in range(first, stop))
        return one_line(written + "\n")


@dataclass(slots=True)
class Directive:
    """A preprocessor line. Its words are those from `first` to `stop` in `Lexed.directive_words`."""

    name: str
    start: int
    end: int
    first: int
    stop: int


@dataclass(slots=True)
class _Conditional:
    #: Where the current branch begins among the words.
    first: int
    #: The branch is under `#if 0`.
    dead: bool
    #: An earlier branch was a fragment, which no other can follow.
    settled: bool = False


class Lexed:
    """A file's code with every branch of its conditionals, as far as they can stand side by side."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = Tokens()
        self.code = Words(text)
        self.directive_words = Words(text)
        self.directives: list[Directive] = []
        self.comments: list[tuple[int, int]] = []
        self._open: list[_Conditional] = []
        at = 0
        while at < len(text):
            at = self._read(self.code, at, len(text))
        self.code.finish()
        self.directive_words.finish()

    def _read(self, into: Words, start: int, stop: int) -> int:
        """Read to the end of the next directive, or to `stop`."""
        add_word, add_start, add_token = into.words.append, into.starts.append, self.tokens.add
        for match in _TOKEN.finditer(self.text, start, stop):
            group = match.lastgroup
            if group is None:
                break
            if group == "comment":
                self.comments.append(match.span(group))
                add_token(*match.span(group), Style.COMMENT)
            elif group == "hash" and into is self.code:
                return self._directive(*match.span(group))
            else:
                word = match[group]
                add_word(word)
                add_start(match.start(group))
                if word in _WORD_STYLES:
                    add_token(*match.span(group), _WORD_STYLES[word])
                elif group in _STYLES:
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
        if not (self._open and self._open[-1].dead):
            self.directives.append(Directive(name, start, end, first, len(words.words)))
        if not self.directives or self.directives[-1].start != start or name in ("error", "warning"):
            del words.words[first:], words.starts[first:]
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
