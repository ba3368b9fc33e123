"""Fits an answer into a number of tokens."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from math import ceil

#: Code takes more tokens than prose, which has about four characters in each.
CHARACTERS_PER_TOKEN = 3.5
#: The budgets where none is given.
SHOW_TOKENS, FIND_TOKENS, OUTLINE_TOKENS = 3000, 4000, 2000
_LONGEST_LINE = 500


def tokens_in(text: str) -> int:
    """An estimate, with the line break that ends the text."""
    return ceil((len(text) + 1) / CHARACTERS_PER_TOKEN)


def most_that_fit(text_of: Callable[[int], str], count: int, tokens: int) -> int:
    """How many of `count` pieces fit, given the text that any number of them makes. It may be 0."""
    # No piece is shorter than a token, which bounds the work for a very long answer.
    if count <= tokens and tokens_in(text_of(count)) <= tokens:
        return count
    return bisect_right(range(1, min(count, tokens)), tokens, key=lambda taken: tokens_in(text_of(taken)))


def code_line(number: int, line: str, is_whole: bool = False) -> str:
    """A line of source after its number and a tab, so that its indentation stays as it is."""
    if len(line) > _LONGEST_LINE and not is_whole:
        line = f"{line[:_LONGEST_LINE]}… ({len(line) - _LONGEST_LINE:,} more characters)"
    return f"{number}\t{line}"
