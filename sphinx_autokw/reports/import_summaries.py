"""What a file is for that mostly passes on, declares or checks the names of others."""

import re
from itertools import chain

from ..index.index import Index
from ..languages.conventions import is_type_test
from ..languages.protocol import ImportStyle
from ..model.kinds import Role
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag
from .main_definitions import definition_link, main_symbols, sizes_of
from .steps import RUNS, steps_in
from .wording import (
    at_line,
    first_few,
    listed,
    listed_first,
    listed_with_others,
    listed_with_rest,
    named,
    to_place,
)

_NAMED = _FEW_DEFINITIONS = 3
_FOLDERS = {".": "its own folder", "..": "the folder above"}
_PASSES_ON = re.compile(
    r"^(?:export \*|(?:module\.)?exports\b.* = require\(|pub (?:use|mod) )", re.MULTILINE
).search


def of_hub(index: Index, path: str) -> list[Part]:
    """For a module that exists to offer the definitions of others."""
    if not index.links[path].reexports or index.facts[path].wiring.routes:
        return []
    steps = chain.from_iterable(steps_in(index, path).whole().values())
    called = {each.target for each in steps if each.hop in RUNS}
    # A package that calls what it imports, or a method of that, has imported it for its own use.
    called |= {Target(each.path, each.symbol.partition(".")[0]) for each in called}
    foreign = {name: target for name, target in index.links[path].reexports.items() if target not in called}
    # What it defines under a name that it imports is only a fallback.
    main = [each for each in main_symbols(index, path) if each.name not in foreign]
    sizes = sizes_of(index, path)
    is_mostly_its_own = 4 * sum(sizes[each.name] for each in main) > index.facts[path].line_count
    is_mostly_its_own |= any(f"export default {each.name}" in index.facts[path].text for each in main)
    is_mixed = len(foreign) <= 3 * len(main) or is_mostly_its_own
    # A package that offers more than it defines is still there to offer them.
    if is_mixed and not (index.links[path].is_package and _FEW_DEFINITIONS >= len(main) < len(foreign)):
        return []

    def popularity(name: str) -> int:
        target = foreign[name]
        return index.views.use_count(target).bit_length()

    best = [named(foreign[name], name) for name in first_few(sorted(foreign, key=popularity, reverse=True))]
    # Those of generated files and of other packages are not seen, so the rest is not counted.
    total = len(index.links[path].reexports) + ("export *" in index.facts[path].text)
    offered = listed_with_others(best, total, Place(PlaceKind.FILE, path, "source"))
    own = (
        [", and defines ", *listed([definition_link(path, each) for each in main])]
        if is_mixed and main
        else []
    )
    return ["Re-exports ", *offered, *own, "."]


def of_type_test(index: Index, path: str) -> list[Part]:
    """Nothing for any other file."""
    if not is_type_test(path):
        return []
    facts = index.facts[path]
    # By the names that it writes, as a default export has none of its own.
    taken = {
        facts.text[offset : offset + reference.length]: line
        for reference, target in zip(facts.references, index.links[path].references, strict=False)
        if target and reference.role is Role.IMPORT
        for offset, line, _ in reference.spots
    }
    links = [at_line(path, line, name) for name, line in taken.items()]
    imports = [" It imports ", *listed_first(links, _NAMED), "."] if links else []
    return ["A test of types, for the compiler to check.", *imports]


def of_declarations(index: Index, path: str) -> list[Part]:
    """For a file of types that only describes other packages."""
    if not index.is_stub(path):
        return []
    modules = [each for each in index.facts[path].symbols if each.label == "module"]
    # What it declares for a package that it imports is only an addition.
    if any(each.name[0] not in "\"'" for each in main_symbols(index, path)) or index.facts[path].imports:
        return []
    links = [at_line(path, each.line, each.short_name.strip("\"'")) for each in modules]
    return ["Declares the types of ", *listed_first(links, _NAMED), "."] if links else []


def of_imports(index: Index, path: str) -> list[Part]:
    """For a file of which nothing else is known."""
    facts, rest = index.facts[path], Place(PlaceKind.FILE, path, "dependencies")
    style = index.language(path).import_style
    gathered = list(dict.fromkeys(each.path for each in index.links[path].dependencies if each.path))
    if style is ImportStyle.IMPORT and gathered and _PASSES_ON(facts.text):
        files = [to_place(each) for each in first_few(gathered)]
        verb = (
            "Declares the modules "
            if facts.language == "rust" and "pub use" not in facts.text
            else "Re-exports "
        )
        return [verb, *listed_with_rest(files, len(gathered), rest), "."]
    names = list(dict.fromkeys(written.name for written in facts.imports if written.name != "__future__"))
    if not any(name.strip(".") for name in names) or style is ImportStyle.LINK:
        return []
    verb = "Imports " if style is ImportStyle.IMPORT else "Includes "
    shown = [_FOLDERS.get(name.rstrip("/")) or Node(Tag.CODE, (name,)) for name in first_few(names)]
    return [verb, *listed_with_rest(shown, len(names), rest), "."]
