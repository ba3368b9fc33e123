"""One sentence on each file: its own, or else what its code shows it to be for."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from ..index.index import Index
from ..index.views import is_document
from ..languages.conventions import is_program, kind_of
from ..languages.files import FACTS_PASS
from ..languages.protocol import ImportStyle
from ..model.facts import Facts, Prose, Symbol
from ..model.kinds import CODE_KINDS, FileKind, MachineMade, SymbolKind
from ..model.links import Target
from ..model.markup import Node, Part, Place, PlaceKind, Tag, plain
from ..model.record import digest
from ..paths import name_of, parent
from ..store.results import stored
from ..store.tables import table
from ..text.purpose import tells_origin
from ..text.stems import letters_of
from .code_summaries import code_summary
from .data_summaries import data_summary, of_file_namers, of_migration, of_tool_settings
from .main_definitions import main_symbols, sizes_of
from .related import tested_namesakes
from .settings_summaries import of_first_line, of_lock_file, of_settings, of_source_map
from .wording import (
    as_sentence,
    at_line,
    counted,
    first_few,
    listed,
    listed_with_rest,
    named,
    own_name,
    to_place,
)

_NAMED = 3
_EMPTY = {
    "py.typed": "Empty; it tells type checkers to use this package's annotations.",
    ".gitkeep": "Empty; it makes Git keep its folder.",
    ".nojekyll": "Empty; it tells GitHub Pages to publish the files as they are.",
}
_FEWEST_WORDS, _TESTS_A_USE = 2, 4
_PASSES_ON = re.compile(
    r"^(?:export \*|(?:module\.)?exports\b.* = require\(|pub (?:use|mod) )", re.MULTILINE
).search
_LFS_SIZE = re.compile(r"^size (\d{1,15})$", re.MULTILINE).search


@stored
def summary_of(index: Index, path: str) -> tuple[Part, ...]:
    """A file of which nothing is known has no summary."""
    facts = index.facts[path]
    if facts.problem:
        return (facts.problem.message,)
    doc = own_summary(path, facts)
    own = as_sentence(doc.summary) if doc else ()
    if operations := of_migration(path, facts):
        return tuple(operations)
    if facts.title and (is_document(facts) or facts.language == "notebook"):
        return tuple(_of_document(path, facts, own))
    if facts.title:
        is_a_tests = index.kinds[path] is FileKind.TEST
        title = f"Among the tests: {facts.title[0].lower()}{facts.title[1:]}" if is_a_tests else facts.title
        return (title, *of_settings(path, facts))
    if own and not tells_origin(plain(own)) and not _is_shared(index, path):
        return own
    if not facts.text.strip() and index.links[path].is_package:
        module = index.links[path].module or name_of(parent(path))
        return ("Empty; it makes ", Node(Tag.CODE, (module,)), " a package.")
    if not facts.text.strip():
        return (_EMPTY.get(name_of(path), "Empty."),)
    if facts.machine_made is MachineMade.LFS_POINTER and (size := _LFS_SIZE(facts.text)):
        return (f"A pointer to a file of {int(size[1]):,} bytes in Git LFS.",)
    if facts.machine_made is MachineMade.LFS_POINTER:
        return ("A pointer to a file in Git LFS.",)
    if facts.machine_made is MachineMade.LOCK_FILE:
        is_sample = kind_of(path, Facts(), set()) is FileKind.TEST
        return ("A lock file among the tests' data.",) if is_sample else tuple(of_lock_file(path, facts))
    if facts.machine_made is MachineMade.MINIFIED:
        namers = of_file_namers(index, path)
        return tuple(of_source_map(path) or ["Minified code.", *([" ", *namers] if namers else ())])
    if not is_program(facts) and (about := data_summary(index, path)):
        return tuple(about)
    main = main_symbols(index, path)
    # What a sample defines is made up, so the test that names it says more.
    is_sample = index.kinds[path] is FileKind.TEST and not (
        index.links[path].tests or index.imports.importers[path]
    )
    if is_sample and (namers := of_file_namers(index, path)):
        return tuple(namers)
    return tuple(
        of_tool_settings(path, facts)
        or _of_tests(index, path)
        or _of_hub(index, path, main)
        or code_summary(index, path)
        or _of_imports(index, path)
        or (
            of_first_line(path, facts)
            if facts.language == "text" and index.kinds[path] is FileKind.DOCS
            else ()
        )
    )


@FACTS_PASS.includes
@table(over=lambda index: index.files.code())
def _openings(index: Index, path: str) -> dict[str, None]:
    """Its keys are hashes, as a table's blocks may outlast a file that is withdrawn."""
    doc = index.facts[path].doc
    return {digest(parent(path), plain(doc.summary)): None} if doc and is_program(index.facts[path]) else {}


def _is_shared(index: Index, path: str) -> bool:
    """A header that a neighbour has too is about the project, unless that is its stub or C header."""
    doc = index.facts[path].doc
    holders = _openings(index).paths(digest(parent(path), plain(doc.summary))) if doc else ()
    return len({name_of(each).partition(".")[0] for each in holders}) > 1


def own_summary(path: str, facts: Facts) -> Prose | None:
    """A file's docstring or introduction, unless that only spells its name."""
    doc, stem = facts.doc, name_of(path).partition(".")[0]
    if not doc or facts.title:
        return doc
    said = plain(doc.summary).rstrip(".")
    is_module_name = " " not in said and said.endswith(f".{stem}")
    return None if is_module_name or (not doc.rest and letters_of(said) == letters_of(stem)) else doc


def _of_document(path: str, facts: Facts, own: Sequence[Part]) -> list[Part]:
    title = Node(Tag.EM, (facts.title.rstrip(".:"),))
    # A heading below the introduction is that of a section.
    is_below = (
        facts.doc
        and facts.symbols
        and facts.doc.line < facts.symbols[0].line
        and facts.symbols[0].name == facts.title
    )
    if own and (is_below or plain(own).startswith(f"{facts.title} ")):
        return list(own)
    if own:
        return [title, ": ", *own]
    analysis = Place(PlaceKind.FILE, path, "analysis")
    peers = [
        f"“{symbol.short_name}”"
        for symbol in facts.symbols
        if not symbol.parent and symbol.name != "Indices and tables"
    ]
    if len(peers) > 1:  # The first heading is no title, as in a changelog.
        return ["Has the sections ", *listed_with_rest(first_few(peers), len(peers), analysis), "."]
    sections = [symbol.short_name for symbol in facts.symbols if symbol.parent == facts.title]
    sections = [each for each in sections if not each.startswith(":::")]
    shown_modules = [each for each in facts.imports if each.form == "module"]
    if not sections and len(shown_modules) == 1:
        return [title, ": the page on ", at_line(path, shown_modules[0].line, shown_modules[0].name), "."]
    if not sections:
        return ["A page titled ", title, "."]
    shown = [f"“{section}”" for section in first_few(sections)]
    noun = " has the section " if len(sections) == 1 else " has the sections "
    return [title, noun, *listed_with_rest(shown, len(sections), analysis), "."]


def _of_tests(index: Index, path: str) -> list[Part]:
    tests = index.links[path].tests
    if not tests or index.kinds[path] is not FileKind.TEST:
        return []
    tested = tested_namesakes(index).get(path, ())
    # Where titles are sentences, they say more than names that may only be helpers'.
    used = _subjects(index, path) if tested or " " not in tests[0] else []
    subjects = [named(target, target.symbol) for target in used[:_NAMED]]
    count = [
        f"Has {counted(count_of_tests(index.facts[path], tests), 'test')}",
        *([" of ", to_place(tested[0])] if len(tested) == 1 else ()),
        *([", using ", *listed(subjects)] if subjects else ()),
        ".",
    ]
    # A test's name says most if it is a sentence, or if nothing else is known.
    title = max(tests[:_NAMED], key=lambda name: min(_title(name).count(" "), _FEWEST_WORDS))
    if not title or (subjects and " " not in title and (subjects[1:] or title.count("_") < _FEWEST_WORDS)):
        return count
    quoted = Node(Tag.LINK, (f"“{_title(title)}”",), place=named(Target(path, title), "").place)
    return [*count, " One is " if tests[1:] else " It is ", quoted, "."]


def count_of_tests(facts: Facts, tests: Sequence[str]) -> int:
    """Two tests may have one title."""
    names = set(tests)
    return max(len(names), sum(each.name in names and " " in each.name for each in facts.symbols))


def _title(test: str) -> str:
    return test.rpartition(" > ")[2] if " " in test else own_name(test)


def _subjects(index: Index, path: str) -> list[Target]:
    """The library's top-level definitions that a test file is most about."""
    weights: dict[Target, float] = defaultdict(float)
    counts, own = Counter[str](), Counter[Target]()
    for reference, target in zip(index.facts[path].references, index.links[path].references, strict=False):
        is_written = reference.length and target and index.kinds[target.path] is FileKind.LIBRARY
        if is_written and target and _is_subject(index, target):
            # What every test uses says little about this one.
            weights[target] += reference.count / index.views.use_count(target)
            counts[target.path] += reference.count
            own[target] += reference.count
    # What one test in many uses is not what they are about.
    least = len(index.links[path].tests) / _TESTS_A_USE
    weights = {
        target: weight
        for target, weight in weights.items()
        if counts[target.path] >= least and (least < 2 or own[target] > 1)
    }
    code = [target for target in weights if _is_code(index, target)]
    return sorted(code or weights, key=lambda target: -int(weights[target] * 2).bit_length())


def _is_code(index: Index, target: Target) -> bool:
    symbol = index.calls.definition(target)
    return bool(symbol and symbol.kind in CODE_KINDS)


def _is_subject(index: Index, target: Target) -> bool:
    """A member's name says little without its class's."""
    symbol = index.calls.definition(target)
    if not symbol or symbol.kind in (SymbolKind.METHOD, SymbolKind.NAMESPACE):
        return False
    if any(each.endswith("fixture") for each in symbol.decorators):
        return False
    owner = index.calls.definition(Target(target.path, symbol.parent))
    return not owner or owner.kind is SymbolKind.NAMESPACE


def _of_hub(index: Index, path: str, main: list[Symbol]) -> list[Part]:
    foreign = index.links[path].reexports
    sizes = sizes_of(index, path)
    is_mostly_its_own = 4 * sum(sizes[each.name] for each in main) > index.facts[path].line_count
    if len(foreign) <= 3 * len(main) or is_mostly_its_own:
        return []

    def popularity(name: str) -> int:
        target = foreign[name]
        return index.views.use_count(target).bit_length()

    best = [named(foreign[name], name) for name in first_few(sorted(foreign, key=popularity, reverse=True))]
    return ["Re-exports ", *listed_with_rest(best, len(foreign), Place(PlaceKind.FILE, path, "source")), "."]


def _of_imports(index: Index, path: str) -> list[Part]:
    facts, rest = index.facts[path], Place(PlaceKind.FILE, path, "dependencies")
    style = index.language(path).import_style
    gathered = list(dict.fromkeys(each.path for each in index.links[path].dependencies if each.path))
    if style is ImportStyle.IMPORT and gathered and _PASSES_ON(facts.text):
        files = [to_place(each) for each in first_few(gathered)]
        return ["Re-exports ", *listed_with_rest(files, len(gathered), rest), "."]
    names = list(dict.fromkeys(written.name for written in facts.imports if written.name != "__future__"))
    if not any(name.strip(".") for name in names) or style is ImportStyle.LINK:
        return []
    verb = "Imports " if style is ImportStyle.IMPORT else "Includes "
    shown = [Node(Tag.CODE, (name,)) for name in first_few(names)]
    return [verb, *listed_with_rest(shown, len(names), rest), "."]
