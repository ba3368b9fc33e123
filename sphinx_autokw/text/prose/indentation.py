"""Runs of lines, by their indentation. Lines have no tabs and no trailing space."""

from __future__ import annotations

import re

_CODE = re.compile(
    r"^(?:>>> |\$ |#(?!\d)|//|return\b\S* \S+$|def \w+\(|class \w+[(:]|import [\w.]+$|from \S+ import "
    r"|[\w.\[\], ]{1,60} [-+|]?= \S"
    r"|(?:for|if|while|with) .*[)\]]:$|[\w.:]+\(.*\)$|[^\w`]+$)"
    r"|[{}(\[]$|[)\]];$|\S {4,}\S|[─│├└]"
)
_WORD = re.compile(r"[(\"*]*[^\W\d][\w'-]*[)\"*.,:;?!]*$|[-*]$|\w*[^\0-\u2fff]")


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def dedented(lines: list[str]) -> list[str]:
    """Without their common indentation."""
    margin = min((indent_of(line) for line in lines if line), default=0)
    return [line[margin:] for line in lines] if margin else lines


def indented_end(lines: list[str], start: int) -> int:
    """Where the indented lines from `start` on end. It is `start` if there are none."""
    end = start
    for at in range(start, len(lines)):
        if lines[at][:1] == " ":
            end = at + 1
        elif lines[at]:
            break
    return end


def next_filled(lines: list[str], start: int) -> int:
    """The first line from `start` on that is not blank, or the number of lines."""
    while start < len(lines) and not lines[start]:
        start += 1
    return start


def hanging(first: str, rest: list[str]) -> list[str]:
    """A body that begins after a marker on one line and goes on, indented, below it."""
    if first.endswith("::") and len({indent_of(line) for line in rest if line}) == 1:
        return [first, *rest]
    return [first.lstrip(), *dedented(rest)]


def looks_like_code(lines: list[str]) -> bool:
    """Whether unmarked lines are code or a drawing, which reflowing would ruin."""
    filled = [line.strip()[:200] for line in lines if line]
    return 2 * sum(bool(_CODE.search(line)) for line in filled) > len(filled)


def has_few_words(lines: list[str]) -> bool:
    """Whether lines hold more symbols than words. A weaker sign of code, for lines that are set off."""
    pieces = " ".join(lines).split()
    return not any("`" in line for line in lines) and 2 * sum(map(bool, map(_WORD.match, pieces))) < len(
        pieces
    )
