"""Small pieces of English, and of links, that reports are written in."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from ..model.facts import Symbol
from ..model.kinds import CODE_KINDS
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag, plain
from ..paths import name_of, parent
from ..text.prose.summary import MAX_SUMMARY
from ..text.purpose import tells_origin
from .addresses import form_anchor

#: A sentence that ends so only leads up to a list or a sample.
_LEADS_IN = re.compile(
    r"(?:\b(?:follow(?:s|ing)(?: \w+)?|below|like(?: this| so)?|such as|e\.g\.?|examples?|usage"
    r"|includ(?:es?|ing)|is|are|as|by|with|using|to|of|from|for|in|that|this|these|run|use|type|either|both|and|or)|\W)\s*[:…]$",
    re.IGNORECASE,
).search
_BREAKS_OFF = re.compile(
    r"\b(?:available for|includes?|following|such as|and|or|the|are|is|(?:designed|aims|meant|able) to)$"
).search
_CODE = re.compile(
    r""">>> |\$ |#include\b|(?:from [\w.]+ )?import [\w.]+(?:$|[,;]| as )|[\w.\[\]"']+ ?[:+]?= ?\S"""
    r"""|[\w.:]+\(.*\)[;:]?$|.*[;{}]$|(?:pip|npm|cargo|python3?|git) (?:-|install|run|clone)"""
).match
_ENDS_A_SENTENCE = re.compile(r"""[.!?。\uff01\uff1f]["'”)]*$""").search
_SAYS_ONLY_ITS_FOLDER = re.compile(r"(?:__init__|index|mod|main)\.\w+").fullmatch

_IN_ANY_FILE = re.compile(
    r"_?(?:log|logger|LOG|LOGGER)|TYPE_CHECKING|__all__|__docformat__|__dirname|__filename|serialVersionUID"
).fullmatch
_IS_A_TYPE_VARIABLE = re.compile(r"\b(?:TypeVar|ParamSpec)\(").search
#: What a top level is called, and a file's only export that has no name of its own.
UNNAMED = ("", "default", "exports")

Item = TypeVar("Item")


def listed(items: Sequence[Part]) -> list[Part]:
    """`a`, `a and b`, or `a, b and c`."""
    parts: list[Part] = []
    for item in items:
        parts += (", ", item)
    if len(items) > 1:
        parts[-2] = " and "
    return parts[1:]


def first_few(items: Sequence[Item]) -> Sequence[Item]:
    """Three, or all four, as "1 more" would be no shorter than the last."""
    if len(items) <= 4:
        return items
    return items[:3]


def listed_with_rest(items: Sequence[Part], total: int, rest: Place) -> list[Part]:
    """`a, b and 7 more`, where the last words lead to the place that has them all."""
    if total <= len(items):
        return listed(items)
    return listed([*items, Node(Tag.LINK, (f"{total - len(items):,} more",), place=rest)])


def listed_with_others(items: Sequence[Part], total: int, rest: Place) -> list[Part]:
    """`a, b and others`, where the rest has a place, but a count of it might be wrong."""
    if total <= len(items):
        return listed(items)
    return listed([*items, Node(Tag.LINK, ("others",), place=rest)])


def listed_first(items: Sequence[Part], limit: int) -> list[Part]:
    """`a, b and c`, or `a, b, c and others` where no one place has them all."""
    return listed([*items[:limit], "others"] if items[limit:] else items)


def counted(number: int, noun: str) -> str:
    """`1 class`, or `1,200 classes`."""
    if number == 1:
        return f"1 {noun}"
    if noun.endswith("s"):
        return f"{number:,} {noun}es"
    return f"{number:,} {noun}s"


def named(target: Target, short_name: str, overload: int | None = None) -> Node:
    """A name as code, which leads to its definition."""
    place = Place(PlaceKind.FILE, target.path, form_anchor("def", target.symbol, overload))
    label = shown_name(target) if short_name == target.symbol else short_name
    return Node(Tag.LINK, (Node(Tag.CODE, (label,)),), place=place)


def at_line(path: str, line: int, text: str) -> Node:
    """Some code, which leads to a line."""
    return Node(Tag.LINK, (Node(Tag.CODE, (text,)),), place=Place(PlaceKind.FILE, path, f"L{line}"))


def quoted(words: str, place: Place | None) -> Node:
    """The authors' words, which lead to where they stand."""
    return Node(Tag.LINK, (f"“{words}”",), place=place)


def to_subfolder(folder: str) -> Node:
    """A folder's own name, which leads to it."""
    return Node(
        Tag.LINK,
        (f"{name_of(folder)}/" if folder else "the root folder",),
        place=Place(PlaceKind.FOLDER, folder),
    )


def to_place(path: str, line: int = 0, with_folder: bool = False) -> Node:
    """A file's name, which leads to it or to one of its lines."""
    with_folder = with_folder or bool(_SAYS_ONLY_ITS_FOLDER(name_of(path)))
    label = "/".join(path.split("/")[-2:]) if with_folder else name_of(path)
    return Node(Tag.LINK, (label,), place=Place(PlaceKind.FILE, path, f"L{line}" if line else ""))


def to_places(paths: Sequence[str]) -> list[Part]:
    """Files' names, which lead to them. Namesakes have the folders that tell them apart."""
    links: list[Part] = []
    for path in paths:
        namesakes = [other for other in paths if name_of(other) == name_of(path)]
        if namesakes[1:]:
            label = path.removeprefix(posixpath.commonpath(namesakes) + "/")
            links.append(Node(Tag.LINK, (label,), place=Place(PlaceKind.FILE, path)))
        else:
            links.append(to_place(path))
    return links


def shown_name(target: Target) -> str:
    """A file's only export may have no name of its own, and a top level has none."""
    return name_of(target.path) if target.symbol in UNNAMED else target.symbol


def with_file(target: Target) -> str:
    """`cli.run`, for a name that stands beside its namesake."""
    name = name_of(target.path)
    if target.symbol in UNNAMED:
        return name
    home = name_of(parent(target.path)) if _SAYS_ONLY_ITS_FOLDER(name) or name.endswith(".go") else ""
    # `Cart.total` would read as a member of a class.
    return (
        f"{name}::{target.symbol}"
        if name[0].isupper()
        else f"{home or name.partition('.')[0]}.{target.symbol}"
    )


def told_apart(targets: Sequence[Target]) -> list[str]:
    """Their names. Namesakes have that of their file too."""
    counts = Counter(each.symbol for each in targets)
    return [with_file(each) if counts[each.symbol] > 1 else each.symbol for each in targets]


def own_name(name: str) -> str:
    """The last part of a qualified name."""
    return re.split(r"\.|::", name)[-1]


def with_owner(name: str) -> str:
    """The last two parts of a qualified name."""
    return "".join(re.split(r"(\.|::)", name)[-3:])


def as_sentence(parts: Sequence[Part]) -> tuple[Part, ...]:
    """Opening words as a sentence that can stand on any page. Nothing if they are code or a fragment."""
    text = plain(parts).strip()
    words = "".join(plain([part]) for part in parts if not _is_code(part))
    if not re.search(r"\w", words) or _CODE(text):
        return ()
    # A short summary that trails off stood before a list or a sample. A long one was cut.
    is_cut = text.endswith("…") and len(text) > MAX_SUMMARY // 2
    if not is_cut and (_LEADS_IN(text) or _BREAKS_OFF(text)):
        return ()
    # The names in it are resolved only on its own page.
    *opening, last = (
        Node(Tag.CODE, part.children) if isinstance(part, Node) and _is_code(part) else part for part in parts
    )
    if is_cut or (_ENDS_A_SENTENCE(text) and not _is_code(last)):
        return (*opening, last)
    if isinstance(last, str):
        return (*opening, last.rstrip(":,;… ") + ".")
    return (*opening, last, ".")


def description_of(symbol: Symbol) -> tuple[Part, ...]:
    """Its comment's first sentence. One that opens in lower case is mostly a note on some detail."""
    about = as_sentence(symbol.doc.summary) if symbol.doc else ()
    text = plain(about)
    if text.count(" ") < 2 or text.startswith("See ") or tells_origin(text) or "@typedef" in text:
        return ()
    if isinstance(about[0], str) and text[0].islower() and not text.startswith(f"{symbol.short_name} "):
        return ()
    return about


def is_boilerplate(symbol: Symbol) -> bool:
    """Whether it is a value that any file may have: a logger, a type variable or `TYPE_CHECKING`."""
    return symbol.kind not in CODE_KINDS and bool(
        _IN_ANY_FILE(symbol.short_name) or _IS_A_TYPE_VARIABLE(symbol.signature)
    )


def _is_code(part: Part) -> bool:
    return isinstance(part, Node) and part.tag in (Tag.CODE, Tag.REF)


def signature_of(symbol: Symbol) -> str:
    """A definition's own name, and what follows it. A class's bases stand in brackets, in every language."""
    if symbol.bases:
        return f"{symbol.short_name}{symbol.signature}({', '.join(symbol.bases)})"
    return symbol.short_name + symbol.signature
