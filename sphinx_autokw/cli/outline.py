"""`autokw outline`: the files and signatures that matter most, within a budget."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..model.markup import plain
from ..project import Project
from ..queries.outline import Landmark
from ..reports.wording import as_sentence, signature_of
from ..text.lines import one_line
from .terminal import inert

#: Code takes more tokens than prose, which has about four characters in each.
_CHARACTERS_PER_TOKEN = 3.5
_LONGEST_SIGNATURE, _LONGEST_SUMMARY = 140, 100
_CUT = "… and {:,} more definitions. Name a path, or raise --tokens."
#: After this many that do not fit, the budget counts as spent.
_MOST_MISFITS = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", default="", metavar="PATH", help="a file or folder (default: all)")
    parser.add_argument(
        "--tokens", type=_budget, default=2000, metavar="N", help="the budget (default: 2000)"
    )


def _budget(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError("expected a positive number")
    return int(text)


def run(options: Namespace, project: Project) -> int:
    candidates = project.outline(options.path, Path.cwd())
    chosen = _within_budget(candidates, int(options.tokens * _CHARACTERS_PER_TOKEN))
    if options.json:
        print(json.dumps([_record(landmark) for landmark in chosen], indent=2))
        return 0
    for landmark in chosen:
        print(_line(landmark))
    cut = _CUT.format(len(candidates) - len(chosen))
    if len(chosen) < len(candidates):
        # With a tiny budget, even this is too much for the answer itself.
        print(cut, file=sys.stdout if chosen else sys.stderr)
    return 0


def _within_budget(candidates: Sequence[Landmark], room: int) -> list[Landmark]:
    """File by file, the weightiest first, and each in the order of its code."""
    by_name = {(each.path, each.symbol.name): each for each in candidates}
    chosen: dict[str, dict[str, Landmark]] = {}
    room -= len(_CUT) + 8
    misfits = 0
    for landmark in candidates:
        taken = chosen.get(landmark.path, {})
        new = [each for each in _with_enclosing(landmark, by_name) if each.symbol.name not in taken]
        cost = sum(len(_line(each)) + 1 for each in new)
        if cost <= room:
            room -= cost
            chosen[landmark.path] = taken | {each.symbol.name: each for each in new}
            continue
        misfits += 1
        if misfits > _MOST_MISFITS:
            break
    return [each for file in chosen.values() for each in sorted(file.values(), key=_position)]


def _with_enclosing(landmark: Landmark, by_name: Mapping[tuple[str, str], Landmark]) -> list[Landmark]:
    nest = [landmark]
    while landmark.enclosing:
        landmark = by_name[landmark.path, landmark.enclosing.name]
        if landmark in nest:  # Headings may share a name with those above them.
            break
        nest.append(landmark)
    return nest


def _position(landmark: Landmark) -> tuple[int, int]:
    """A member stands under its type, also where another definition is written between them."""
    return (landmark.enclosing or landmark.symbol).line, landmark.symbol.line


def _line(landmark: Landmark) -> str:
    symbol = landmark.symbol
    signature = one_line(signature_of(symbol), _LONGEST_SIGNATURE)
    if landmark.enclosing:
        return inert(f"  :{symbol.line} {signature}")
    qualifier = symbol.name.removesuffix(symbol.short_name)
    line = f"{landmark.path}:{symbol.line} {symbol.label or symbol.kind} {qualifier}{signature}"
    summary = plain(as_sentence(symbol.doc.summary)) if symbol.doc else ""
    if summary:
        line += f"  # {one_line(summary, _LONGEST_SUMMARY)}"
    return inert(line)


def _record(landmark: Landmark) -> dict[str, object]:
    symbol = landmark.symbol
    signature = one_line(signature_of(symbol), _LONGEST_SIGNATURE)
    return {
        "path": landmark.path,
        "line": symbol.line,
        "name": symbol.name,
        "signature": signature,
        "kind": symbol.kind,
    }
