"""Code as a list of words, with its brackets paired."""

from __future__ import annotations

import re

from ....text.lines import MAX_SIGNATURE, one_line

_OPENERS = {")": "(", "]": "[", "}": "{"}
_BRACKETS = frozenset("()[]{}")
_NESTING = frozenset("([{<")
_BREAK_AFTER_ANGLE = re.compile(r"(?<=\w<)\n\s*")
_LONGEST_TEMPLATE = 3000
_DEEPEST_TEMPLATE = 20


class CodeWords:
    """A run of code. Positions count words; reading a little past either end gives an empty word."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[str] = []
        self.starts: list[int] = []
        #: By opening bracket: the closing one.
        self.closer: dict[int, int] = {}
        self.count = 0
        #: Each different word.
        self.vocabulary: set[str] = set()
        #: The brackets that have no partner.
        self.unpaired: list[int] = []

    def finish(self) -> None:
        """Pair the brackets. An unclosed brace runs to the end; any other unclosed bracket holds nothing."""
        words, closer = self.words, self.closer
        self.count, self.vocabulary = len(words), set(words)
        opened: list[int] = []
        braces = 0
        for at in [at for at, word in enumerate(words) if word in _BRACKETS]:
            word = words[at]
            if word not in _OPENERS:
                opened.append(at)
                closer[at] = at
                if word == "{":
                    braces += 1
                    closer[at] = self.count
            elif word == "}" and braces:
                while words[opened[-1]] != "{":
                    self.unpaired.append(opened.pop())
                closer[opened.pop()] = at
                braces -= 1
            elif opened and words[opened[-1]] == _OPENERS[word]:
                closer[opened.pop()] = at
            else:
                self.unpaired.append(at)
        self.unpaired += opened
        self.starts += [self.end(self.count - 1) if words else 0] * 8
        words += [""] * 8

    def end(self, at: int) -> int:
        """The offset in the text at which a word ends."""
        return self.starts[at] + len(self.words[at])

    def after(self, at: int) -> int:
        """The position after a word, or after the whole group that it opens."""
        return self.closer.get(at, at) + 1

    def step(self, at: int) -> int:
        """Like `after`, and also over template arguments, where the spacing does not suggest a comparison."""
        if self.words[at] == "<" and self.words[at - 1].isidentifier() and not self.is_infix(at):
            return self.after_angles(at) or at + 1
        return self.closer.get(at, at) + 1

    def is_infix(self, at: int) -> bool:
        """Whether a word has space on both sides, as a binary operator mostly has."""
        return self.spaced(at) and self.spaced(at + 1)

    def spaced(self, at: int) -> bool:
        """Whether anything stands between a word and the one before it."""
        return self.starts[at - 1] + len(self.words[at - 1]) < self.starts[at]

    def after_angles(self, at: int) -> int:
        """The position after the template arguments that open here, or 0 if they never close."""
        depth = 1
        stop = min(self.count, at + _LONGEST_TEMPLATE)
        at += 1
        while at < stop and (word := self.words[at]) not in (";", ")", "}"):
            if word == "<":
                before = self.words[at - 1]
                if before == "template" or (before.isidentifier() and not self.is_infix(at)):
                    depth += 1
                if depth > _DEEPEST_TEMPLATE:
                    break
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
            if self.words[at] in _NESTING:
                at = self.step(at)
            else:
                at += 1
        return [*pieces, range(first, stop)] if first < stop else pieces

    def spell_angles(self, at: int) -> str:
        """The template arguments that open here, if any do."""
        if self.words[at] != "<":
            return ""
        written = self.spell(at, self.after_angles(at)).replace("< ", "<")
        if written and not written.endswith(">"):
            # It was cut short.
            return f"<{written[1:].partition('<')[0].rstrip('…')}…>"
        return written

    def spell(self, first: int, stop: int) -> str:
        """Some words on one line, without the comments and directives among them."""
        if first >= stop:
            return ""
        stop = min(stop, first + MAX_SIGNATURE + 1)
        written = self.text[self.starts[first] : self.end(stop - 1)]
        if "/" in written or "#" in written or "\\" in written:
            written = "".join(map(self._with_space, range(first, stop)))
        return one_line(_BREAK_AFTER_ANGLE.sub("", written) + "\n")

    def _with_space(self, at: int) -> str:
        if self.spaced(at):
            return " " + self.words[at]
        return self.words[at]
