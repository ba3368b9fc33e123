"""What a file of tests is about: how many it has, what they test, and one of their titles."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from ..index.files import owner_names
from ..index.index import Index
from ..index.mocks import mocked_in
from ..index.skips import skipped_in
from ..model.facts import Facts
from ..model.kinds import CODE_KINDS, FileKind, Role, SymbolKind
from ..model.links import Links, Target
from ..model.markup import Part
from ..text.stems import words_of
from .testing import tested_namesakes
from .wording import (
    counted,
    listed_first,
    named,
    own_name,
    quoted,
    shown_name,
    to_place,
    told_apart,
)
from .work import leads_to_error

_NAMED, _MOST = 3, 0.75
#: Such a title stands for several tests.
_IS_FILLED_IN = re.compile(r"""\$\{|%[sdjpo]|['"] \+ | \+ ['"]| > [\w.]+\.\w+(?: \(\d+\))?$""").search
_SETS_UP = re.compile(r"(?i)set_?up|\A\Z").search
_FEWEST_WORDS, _TESTS_A_USE, _FEW_OF_MANY = 2, 3, 8


def of_tests(index: Index, path: str) -> list[Part]:
    """Nothing for any other file."""
    if index.kinds[path] is not FileKind.TEST:
        return []
    own, bases = _of_own_tests(index, path), listed_first(_bases_with_tests(index, path), _NAMED)
    opening = [*own, " It inherits more from "] if own else ["Inherits its tests from "]
    return [*opening, *bases, "."] if bases else own


def _bases_with_tests(index: Index, path: str) -> list[Part]:
    """Those of other files. Their tests may be far more than those that the file defines."""
    ancestors = index.links[path].ancestors.values()
    bases = Counter(base for above in ancestors for base in above if base.path != path)
    return [
        named(base, base.symbol)
        for base, _ in bases.most_common()
        if any(test.startswith(f"{base.symbol}.") for test in index.links[base.path].tests)
    ]


def _of_own_tests(index: Index, path: str) -> list[Part]:
    tests = named_tests(index.links[path].tests)
    if not tests:
        return []
    tested = tested_files(index, path)
    # Where titles are sentences, they say more than names that may only be helpers'.
    used = (
        _subjects(index, path, tested)
        if tested or " " not in tests[0] or all(map(_IS_FILLED_IN, tests))
        else {}
    )
    is_by_most = max(used.values(), default=0) >= _MOST * len(tests)
    targets = [each for each in used if shown_name(each) == each.symbol]
    subjects = list(map(named, targets, told_apart(targets)))
    is_open = not are_all_tests_known(index.facts[path], index.links[path])
    home: list[Part] = [" of ", to_place(tested[0])] if len(tested) == 1 else []
    count: list[Part] = ["Has at least " if is_open else "Has ", counted(len(tests), "test")]
    if subjects and not is_by_most:
        # The others may be of any file.
        count += ", some of which use ", *listed_first(subjects, _NAMED), *home, "."
    else:
        count += *home, *([", using ", *listed_first(subjects, _NAMED)] if subjects else ()), "."
    # A test's name says most if it is a sentence, or if nothing else is known.
    skipped = tuple(skipped_in(index.files, path))
    titles = [each for each in tests if not _IS_FILLED_IN(each) and not each.startswith(skipped)][:_NAMED]
    title = max(titles, default="", key=lambda name: min(len(words_of(_title(name))), _FEWEST_WORDS + 1))
    # After "some of which", an example would be taken for one of those.
    if not title or (subjects[1:] and " " not in title) or (subjects and not is_by_most):
        return count
    if " " not in title and len(words_of(_title(title))) < _FEWEST_WORDS + 1 and (subjects or tests[1:]):
        return count if subjects else [*count[:-1], *_of_groups(path, tests), "."]
    example = quoted(_title(title), named(Target(path, title), "").place)
    return [*count, " One is " if tests[1:] or is_open else " It is ", example, "."]


def tested_files(index: Index, path: str) -> list[str]:
    """Those that a file of tests is named after. The tests of a package are not about its `__init__.py`."""
    namesakes = tested_namesakes(index).get(path, ())
    return [each for each in namesakes if not _is_a_hub(index, each)]


def _is_a_hub(index: Index, path: str) -> bool:
    links = index.links[path]
    if not links.is_package:
        return False
    return bool(links.reexports) or not any(each.kind in CODE_KINDS for each in index.facts[path].symbols)


def named_tests(tests: Sequence[str]) -> list[str]:
    """Without the file as a whole, which stands for its doctests and for tests made as it loads."""
    return [*filter(None, tests)]


def are_all_tests_known(facts: Facts, links: Links) -> bool:
    """A class may inherit tests, and in JavaScript or C any function or macro may make some."""
    is_plain = all(links.tests) and not any(map(any, links.bases.values()))
    return is_plain and facts.language in ("python", "go", "rust")


def _of_groups(path: str, tests: Sequence[str]) -> list[Part]:
    """The classes that hold them, whose names may say more than the tests' own."""
    groups = Counter(
        name.rpartition(".")[0] for name in tests if "." in name and f"/{name.partition('.')[0]}." not in path
    )
    links = [named(Target(path, name), name) for name, _ in groups.most_common()]
    return [", in ", *listed_first(links, _NAMED)] if links else []


def _title(test: str) -> str:
    """A short one, such as "works", needs that of its suite."""
    if " " not in test:
        return own_name(test)
    *suites, own = test.replace(" (suite)", "").split(" > ")
    return " ".join([*suites[-1:], own]) if own.count(" ") < _FEWEST_WORDS + 2 else own


def _subjects(index: Index, path: str, tested: Sequence[str]) -> dict[Target, int]:
    """The library's top-level definitions that a test file is most about, each with how many use it there."""
    facts, tests = index.facts[path], set(index.links[path].tests)
    names, mocked = (
        owner_names(facts),
        set(chain.from_iterable(mocked_in(index.files, path).whole().values())),
    )
    # Where types are needed to run, to declare a variable is to make one.
    is_static = index.language(path).is_linked_statically
    passing = (Role.IMPORT, Role.MENTION) if is_static else (Role.IMPORT, Role.MENTION, Role.ANNOTATE)
    users: dict[Target, list[str]] = defaultdict(list)
    for reference, target in zip(facts.references, index.links[path].references, strict=False):
        is_named = reference.length and reference.role not in passing
        if not is_named or not target or index.kinds[target.path] is not FileKind.LIBRARY:
            continue
        if target.symbol not in mocked and _is_subject(index, target):
            users[target] += [names[owner] for owner in reference.owners]
    # What one test in many uses is not what they are about.
    found = [
        target
        for target, owners in users.items()
        if (target.path in tested if tested else _TESTS_A_USE * len(set(owners)) >= len(tests))
        if _FEW_OF_MANY * len(set(owners)) >= len(tests)
    ]
    found = [target for target in found if not leads_to_error(index, target)] if not tested else found
    code = [target for target in found if _is_code(index, target)]
    # What every file of tests uses says little about this one.
    found = sorted(
        code or found, key=lambda each: -(2 * len(users[each]) // index.views.use_count(each)).bit_length()
    )
    # What stands in a `setUp` or at the top level serves them all.
    return {each: len(tests) if any(map(_SETS_UP, users[each])) else len(set(users[each])) for each in found}


def _is_code(index: Index, target: Target) -> bool:
    symbol = index.calls.definition(target)
    return bool(symbol and symbol.kind in CODE_KINDS)


def _is_subject(index: Index, target: Target) -> bool:
    """A member's name says little without its class's."""
    symbol = index.calls.definition(target)
    if not symbol or symbol.kind in (SymbolKind.METHOD, SymbolKind.NAMESPACE) or symbol.is_fixture:
        return False
    owner = index.calls.definition(Target(target.path, symbol.parent))
    return not owner or owner.kind is SymbolKind.NAMESPACE
