"""A sentence on what some definitions use, for code that is too small or too plain to have main steps."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..index.files import owner_names
from ..index.hops import Hop, hop_of
from ..index.index import Index
from ..model.facts import Symbol
from ..model.kinds import ImportMark, Origin, Role, SymbolKind
from ..model.markup import Part
from ..scan.reach_words import code_lines_of
from ..text.lines import one_line
from .wording import at_line, listed_first, named, with_file, with_owner
from .work import COMMON_FROM, is_error

_NAMED, _LINES_OF_A_CALL, _LONGEST_CALL = 3, 8, 90
_CALL = re.compile(r"(?<![\w.:$])((?:\w+(?:\.|::))*\w+)!?(?:<[\w, ]+>)?\(")
_ELEMENT = re.compile(r"(?<![\w)\]])<([A-Za-z][\w.]*)(?=[\s/>]|$)")
_LOGGERS = ("debug", "log", "logger")
_WITH_ELEMENTS = ("jsx", "tsx", "vue", "svelte")
#: Any code may use these, so they say nothing of its purpose.
_EVERYDAY = re.compile(
    r"(?:typing\w*|logging|warnings|functools|itertools|collections|dataclasses|abc|enum|fmt|strings|errors|log"
    r"|os\.path|pathlib|path|sys|JSON|setuptools|defineConfig|anyhow|assert|util|div|span|p|template|script|style|(?:React\.)?(?:use[A-Z]\w+|Fragment|forwardRef))\b"
).match
#: JavaScript has these without an import.
_GLOBALS = re.compile(
    r"(?:set|clear)(?:Timeout|Interval)|\w+Stream|Abort\w+|URL\w*|Headers|FormData|Text\w+coder|Intl\..+"
    r"|(?:JSON|process|document|window|navigator|crypto|localStorage|sessionStorage)\..+"
).fullmatch


class _Use(NamedTuple):
    verb: str
    label: str
    link: Part


def of_used_names(index: Index, path: str, symbols: Sequence[Symbol], doer: Part) -> list[Part]:
    """What they render, make or call, or else what they use. No symbols stand for the whole file."""
    facts = index.facts[path]
    owners = {each.name for each in symbols}
    for symbol in facts.symbols:
        if symbol.parent in owners or not symbols:
            owners.add(symbol.name)
    lines = {
        line for each in facts.symbols if each.name in owners for line in range(each.line, each.end_line + 1)
    }
    uses = [*_of_tree(index, path, owners if symbols else {"", *owners})]
    uses += _of_outside(index, path, lines if symbols else range(facts.line_count + 1))
    verbs: dict[str, dict[str, Part]] = {"renders": {}, "makes": {}, "calls": {}, "uses": {}}
    for use in uses:
        verbs[use.verb].setdefault(use.label, use.link)
    found = [(verb, list(links.values())) for verb, links in verbs.items() if links]
    if not found:
        return []
    (verb, links), *others = found
    sentence = [doer, f" {verb} ", *listed_first(links, _NAMED)]
    if verb == "makes" and others and others[0][0] == "calls":
        sentence += ", and calls ", *listed_first(others[0][1], _NAMED)
    return [*sentence, "."]


def of_one_call(index: Index, path: str) -> list[Part]:
    """For a script whose names are those of all its neighbours. Its arguments tell it from them."""
    facts = index.facts[path]
    linked = zip(facts.references, index.links[path].references, strict=False)
    calls = (
        each
        for each, target in linked
        if target and target.path != path and each.role in (Role.CALL, Role.CONSTRUCT)
    )
    starts = sorted({line for each in calls for line in each.lines})
    if not starts:
        return []
    code = code_lines_of(facts)
    starts = [each for each in starts if not code[each - 1].lstrip().startswith(".")] or starts
    line = next((each for each in starts if "()" not in code[each - 1]), starts[0])
    lines = code[line - 1 : line + _LINES_OF_A_CALL]
    depths = accumulate(each.count("(") - each.count(")") for each in lines)
    text = "\n".join(lines[: next((end for end, depth in enumerate(depths, 1) if depth <= 0), None)])
    return [
        "Among its calls: ",
        at_line(path, line, one_line(f"{text}\n", _LONGEST_CALL).rstrip(";")),
        ".",
    ]


def _of_tree(index: Index, path: str, owners: Collection[str]) -> Iterator[_Use]:
    """The definitions of other files, those with the fewest users first."""
    facts, found = index.facts[path], []
    names = owner_names(facts)
    for reference, target in zip(facts.references, index.links[path].references, strict=False):
        if not target or target.path == path or reference.role in (Role.IMPORT, Role.INHERIT):
            continue
        symbol = index.calls.definition(target)
        offsets = [offset for offset, _, owner in reference.spots if names[owner] in owners]
        if not symbol or not offsets or not reference.length or is_error(symbol):
            continue
        hop = hop_of(reference.role, symbol)
        verb = {Hop.CONSTRUCTS: "makes", Hop.CALLS: "calls"}.get(hop, "uses")
        if facts.language in _WITH_ELEMENTS and facts.text.endswith("<", 0, offsets[0]):
            verb = "renders" if reference.role is not Role.ANNOTATE else verb
        if verb != "uses" or symbol.kind is not SymbolKind.METHOD:
            label = with_owner(target.symbol)
            # Under an alias, its own name would send a reader to look for the wrong word.
            written = facts.text[offsets[0] : offsets[0] + reference.length]
            label = written if written.isidentifier() and written != symbol.short_name else label
            label = with_file(target) if label == target.symbol == "main" else label
            if label in _LOGGERS:
                continue
            use = _Use(verb, label, named(target, label))
            found.append((index.views.user_count(target).bit_length(), offsets[0], use))
    # One helper that all the tree uses says nothing.
    if len({use.label for _, _, use in found}) == 1 and found[0][0] >= COMMON_FROM.bit_length():
        return iter(())
    return (use for _, _, use in sorted(found, key=lambda each: each[:2]))


def _of_outside(index: Index, path: str, lines: Collection[int]) -> Iterator[_Use]:
    """The calls of what it imports from outside the tree, and the elements of its markup, in their order."""
    facts, imported = index.facts[path], _outside_names(index, path)
    is_script = facts.language in ("javascript", "typescript", *_WITH_ELEMENTS)
    for number, line in enumerate(code_lines_of(facts, with_strings=False), 1):
        if number not in lines:
            continue
        for name in _CALL.findall(line):
            head = re.split(r"\.|::", name)[0].casefold()
            is_outside = head in imported or (is_script and _GLOBALS(name))
            if is_outside and not _EVERYDAY(name) and not _EVERYDAY(imported.get(head, "")):
                yield _Use("calls", name, at_line(path, number, name))
        for name in _ELEMENT.findall(line) if facts.language in _WITH_ELEMENTS else ():
            if not _EVERYDAY(name) and (name.islower() or name.partition(".")[0].casefold() in imported):
                yield _Use("renders", name, at_line(path, number, f"<{name}>" if name.islower() else name))


def _outside_names(index: Index, path: str) -> dict[str, str]:
    """By the name that a file may use, in lower case: the module outside the tree that it comes from."""
    own = {symbol.short_name.casefold() for symbol in index.facts[path].symbols if not symbol.parent}
    names = {}
    for found in index.links[path].dependencies:
        if (
            found.origin in (Origin.STANDARD, Origin.THIRD_PARTY)
            and ImportMark.TYPING_ONLY not in found.written.marks
        ):
            parts = re.split(r"::|[./:]", found.name)
            for name in (parts[0], parts[-1], *found.written.members):
                names[name.casefold()] = found.name
    return {name: module for name, module in names.items() if name not in own}
