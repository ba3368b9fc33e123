"""The hits of `autokw find` as text: a list, or their code within a budget."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ..index.search.reader import Match
from ..index.search.rules import FILE, FOLDER
from ..queries.excerpts import Excerpt
from ..queries.find import Hit
from .budget import CHARACTERS_PER_TOKEN, code_line, most_that_fit

#: The shares of the budget that the code of the first hit, and of any other, may take.
_FIRST_SHARE, _OTHER_SHARE = 0.35, 0.2
#: Of a definition that is cut, so many lines of its start stay.
_HEAD = 3
#: Hits that get no code are still named, up to this many.
_NAMED = 5
#: Excerpts seldom take fewer on average.
_TOKENS_PER_HIT = 120


def most_hits(tokens: int) -> int:
    """How many hits to ask for, to fill a budget."""
    return _NAMED + tokens // _TOKENS_PER_HIT


def hits_text(hits: Sequence[Hit]) -> str:
    """Each hit with the line that matched, or its summary."""
    return "\n".join(_heading(hit) + f"\n    {hit.text}" * bool(hit.text) for hit in hits)


def mended_lines(mended: Mapping[str, str]) -> list[str]:
    """A sentence on each word that was taken for another."""
    return [f"No file has {typed!r}, so it is taken for {meant!r}." for typed, meant in mended.items()]


def excerpts_text(excerpts: Sequence[Excerpt], tokens: int) -> str:
    """The best hits with their code and callers, and the places of the next few."""
    blocks = _blocks(excerpts, tokens)

    def text_of(count: int) -> str:
        rest = [_heading(each) for each, _ in blocks[count:][: min(_NAMED, 1 + tokens // 400)]]
        more = ["\n".join(["More hits, whose code `show` or more --tokens gives:", *rest])] if rest else []
        return "\n\n".join([*(text for _, text in blocks[:count]), *more])

    return text_of(most_that_fit(text_of, len(blocks), tokens))


def _blocks(excerpts: Sequence[Excerpt], tokens: int) -> list[tuple[Excerpt, str]]:
    """No line is quoted twice, as a method's would be after its class."""
    quoted, blocks = set[tuple[str, int]](), list[tuple[Excerpt, str]]()
    for each in excerpts:
        lines = dict(enumerate(each.source.split("\n"), each.source_line)) if each.source else {}
        room = tokens * CHARACTERS_PER_TOKEN * (_OTHER_SHARE if blocks else _FIRST_SHARE)
        chosen = _window(
            {at: line for at, line in lines.items() if (each.path, at) not in quoted}, each, room
        )
        if lines and not chosen:
            continue
        quoted.update((each.path, number) for number in chosen)
        rows = [_heading(each), *_code(lines, chosen)] if lines else [hits_text([each])]
        blocks.append((each, "\n".join([*rows, *_callers(each)])))
    return blocks


def _window(lines: Mapping[int, str], hit: Hit, room: float) -> set[int]:
    """As many lines as fit: the head, and then those nearest to the one that matched."""
    head, chosen = range(hit.start_line, hit.start_line + _HEAD), set[int]()
    for number in sorted(lines, key=lambda at: (at != hit.line, at not in head, abs(at - hit.line))):
        room -= len(code_line(number, lines[number])) + 1
        if room < 0 and chosen:
            break
        chosen.add(number)
    return chosen


def _code(lines: Mapping[int, str], chosen: set[int]) -> Iterator[str]:
    gap = 0
    for number in (*lines, max(lines) + 1):
        if number in lines and number not in chosen:
            gap = gap or number
            continue
        if gap:
            yield f"… line {gap}" if gap == number - 1 else f"… lines {gap} to {number - 1}"
            gap = 0
        if number in lines:
            yield code_line(number, lines[number])


def _callers(hit: Excerpt) -> Iterator[str]:
    if hit.callers:
        rows = [f"{each.name} {each.path}:{each.line}".lstrip() for each in hit.callers]
        more = hit.caller_count - len(rows)
        yield f"Called by {', '.join(rows)}" + f" and {more:,} more" * bool(more)


def _heading(hit: Hit) -> str:
    heading = f"{hit.path}:{hit.line}"
    if hit.kind == FOLDER:
        heading = f"{hit.path}/  folder"
    elif hit.kind != FILE:
        heading += f"  {hit.kind} {hit.name}"
    return heading + "  (similar spelling)" * (hit.match is Match.SPELLING)
