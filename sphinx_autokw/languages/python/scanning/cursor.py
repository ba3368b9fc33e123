"""Positions for a libcst tree, without libcst's position provider, which is ten times slower.

The walker meets names and literals in source order, and the cursor finds each in the text. Any word
that it passes on the way is a keyword, so the highlighting comes with it.
"""

from __future__ import annotations

import re

from ....text.tokens import Style, Tokens

_WORD_OR_COMMENT = re.compile(r"#.*|[0-9A-Za-z_\x80-\U0010ffff]+").search
#: What the walk does not stop at, and so may be left of a statement after its last name or literal.
_LEFTOVERS = re.compile(r"(?:[^\w#\"'@]+|#.*|(?:and|else|if|in|is|not|or)\b)*+").match
_BRACKETS_AND_BREAKS = re.compile(r"#.*|\\\n|([(\[{])|([)\]}])|([\n;])").finditer
_COMMENT_OR_COLON = re.compile(r"#.*|(:)(?![\]:])").finditer


class Cursor:
    """A place in the text that only moves forward."""

    __slots__ = ("at", "comments", "text", "tokens")

    def __init__(self, text: str, at: int = 0) -> None:
        self.text = text
        self.at = at
        self.tokens = Tokens()
        #: The start and end of each comment passed.
        self.comments: list[tuple[int, int]] = []

    def word(self, word: str, style: Style | None = None) -> int:
        """Pass a name or keyword, and return its offset."""
        while found := _WORD_OR_COMMENT(self.text, self.at):
            if found[0] == word:
                start, self.at = found.span()
                if style is not None:
                    self.tokens.add(start, self.at, style)
                return start
            self._pass(found)
        raise LookupError(word)

    def literal(self, literal: str, style: Style | None = None) -> int:
        """Pass a string, a number or punctuation, and return its offset."""
        text = self.text
        start = text.index(literal, self.at)
        while (found := _WORD_OR_COMMENT(text, self.at, start)) is not None:
            self._pass(_WORD_OR_COMMENT(text, found.start()) or found)
            if self.at > start:
                start = text.index(literal, self.at)
        self.at = start + len(literal)
        if style is not None:
            self.tokens.add(start, self.at, style)
        return start

    def string_part(self, part: str) -> None:
        """Pass the fixed text of an f-string."""
        start = self.text.index(part, self.at)
        self.at = start + len(part)
        self.tokens.add(start, self.at, Style.STRING)

    def finish(self) -> None:
        while found := _WORD_OR_COMMENT(self.text, self.at):
            self._pass(found)

    def statement_end(self) -> int:
        """Where the statement just walked ends, its closing brackets included."""
        end, depth, over = self.at, 0, False
        leftovers = _LEFTOVERS(self.text, end)
        for found in _BRACKETS_AND_BREAKS(self.text, end, leftovers.end() if leftovers else end):
            if found[1]:
                depth += 1
            elif found[2]:
                # A bracket that was opened before the cursor shows that the statement went on.
                over = over and depth > 0
                depth = max(depth - 1, 0)
                end = end if over else found.end()
            elif found[3] and not depth:
                over = True
        return end

    def next_colon(self) -> int:
        return next(found.start() for found in _COMMENT_OR_COLON(self.text, self.at) if found[1])

    def code(self, start: int, end: int) -> str:
        """A stretch of text near the cursor, without its comments."""
        tail = re.sub("#.*", "", self.text[self.at : end])
        end = min(end, self.at)
        pieces = [tail]
        for first, last in reversed(self.comments):
            if first < start:
                break
            if first < end:
                pieces.append(self.text[last:end])
                end = first
        return self.text[start:end] + "".join(reversed(pieces))

    def _pass(self, found: re.Match[str]) -> None:
        start, self.at = found.span()
        if self.text[start] == "#":
            self.comments.append((start, self.at))
            self.tokens.add(start, self.at, Style.COMMENT)
        else:
            self.tokens.add(start, self.at, Style.KEYWORD)
