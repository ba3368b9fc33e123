"""What a class or a function without a docstring does, told from the evidence of its code."""

import re
from collections import Counter
from collections.abc import Sequence

from ..index.hops import Hop
from ..index.index import Index
from ..languages.conventions import is_type_test
from ..languages.effects import Effect, EffectKind
from ..model.facts import Symbol
from ..model.kinds import CODE_KINDS, FUNCTION_KINDS, FileKind, SymbolKind
from ..model.links import Target
from ..model.markup import Node, Part, Tag
from .actions import Sentence, of_effects, of_steps
from .doc_sentences import doc_sentence
from .main_definitions import label_of
from .steps import RUNS
from .testing import subject
from .wording import description_of, first_few, listed, named, own_name, quoted
from .work import effects_in, run_in_file, work_in, work_sizes

_TESTS_NAMED = 2
_SURE_HOPS = (*RUNS, Hop.DEFINES)
#: A method speaks for its class if it runs this many times as much code as the other public ones have.
_LEADS_BY = 2
#: And if it runs this share of all the class's code.
_LEAST_SHARE = 0.4
#: Every class of its language may have these, so they say nothing of any one.
_IS_PLUMBING = re.compile(
    r"__(?!call__)\w+|operator\W.*|~.*|new|fmt|clone|default|drop|eq|hash|from|String|toString|hashCode|equals"
).fullmatch
#: A test's name says something from this many words that are not its subject's.
_TELLING_WORDS = 2
_WORD = re.compile(r"[A-Z]?[a-z]+\d*|[A-Z]+\d*(?![a-z])|\d+")


def described(index: Index, path: str, symbol: Symbol, by_name: bool = False) -> Sentence:
    """What is known of a definition, in at most two sentences. They call it "It", unless `by_name`."""
    members = [each for each in index.calls.symbols(path).values() if each.parent == symbol.name]
    # The members of `A & { b }` are only those that it adds.
    if symbol.kind not in CODE_KINDS and (not members or " & " in symbol.signature):
        return []
    if from_docs := doc_sentence(index, symbol.name):
        return from_docs
    doer: Part = Node(Tag.CODE, (label_of(symbol),)) if by_name else "It"
    effects = _effects_within(index, path, [symbol, *members])
    # A function of JavaScript with methods on its prototype is a class.
    if symbol.kind in FUNCTION_KINDS and not any(
        each.kind is SymbolKind.METHOD and not each.local for each in members
    ):
        steps = of_steps(index, path, [symbol.name], doer)
        return _both(steps, of_effects(effects, "It" if steps else doer)) or _of_test_names(
            index, path, symbol
        )
    return (
        _both(_of_methods(index, path, members, doer, by_name), of_effects(effects, doer))
        or _of_fields(index, path, members, doer)
        or _of_test_names(index, path, symbol)
    )


def _both(first: Sentence, second: Sentence) -> Sentence:
    return [*first, " ", *second] if first and second else first or second


def bases_of(index: Index, path: str, symbol: Symbol, direct: bool = True) -> list[Target]:
    """The classes, interfaces and traits of the tree that a type builds on. Those it takes most from lead."""
    links, own = index.links[path], Target(path, symbol.name)
    inherited = links.bases.get(symbol.name, ()) if direct else links.ancestors.get(symbol.name, ())
    implemented = (interface for heir, interface in links.implementations if heir == own)
    bases = list(dict.fromkeys([*filter(None, inherited), *implemented]))
    if direct:
        methods = (above[0] for name, above in links.overrides.items() if name.startswith(symbol.name))
        taken = Counter(each.symbol.removesuffix(own_name(each.symbol)).rstrip(".:") for each in methods)
        bases.sort(key=lambda base: -taken[base.symbol])
    return bases


def _effects_within(index: Index, path: str, symbols: Sequence[Symbol]) -> list[tuple[str, Effect]]:
    """Those of some functions, and of all that they run in their file."""
    effects, works = effects_in(index, path), work_in(index, path)
    if not effects:
        return []
    running = {name for symbol in symbols for name in run_in_file(works, path, symbol.name, _SURE_HOPS)}
    found = [(path, effect) for effect in effects if effect.owner in running and works[effect.owner].effects]
    # Code that only deletes files is mostly tidying up after its real work.
    return found if any(effect.kind is not EffectKind.DELETE for _, effect in found) else []


def _offered_methods(index: Index, path: str, members: Sequence[Symbol]) -> list[Symbol]:
    """Those that other code can call or that a base calls, without accessors, constructors and operators."""
    is_constructor, overrides = index.language(path).is_constructor, index.links[path].overrides
    return [
        each
        for each in members
        if each.kind is SymbolKind.METHOD
        and (not each.private or each.name in overrides)
        and not (is_constructor(each) or each.test_only or _IS_PLUMBING(each.short_name))
        and not work_in(index, path)[each.name].is_accessor
    ]


def _of_methods(index: Index, path: str, members: Sequence[Symbol], doer: Part, by_name: bool) -> Sentence:
    """What a class's main method does, or else what the class offers."""
    methods, works = _offered_methods(index, path, members), work_in(index, path)
    functions = [each.name for each in members if each.name in works]
    main = _main_method(index, path, methods)
    if main and work_sizes(index, path)[main.name] >= _LEAST_SHARE * sum(
        works[each].size for each in functions
    ):
        name = named(Target(path, main.name), main.name if by_name else main.short_name)
        about = description_of(main)
        return [name, ": ", *about] if about else of_steps(index, path, [main.name], name)
    overriding = [each.name for each in methods if each.name in index.links[path].overrides]
    if len(methods) < 2 or 2 * len(overriding) > len(methods):
        # The names of overrides are those of all its siblings. What they call is its own.
        return of_steps(index, path, functions, doer)

    def weight(method: Symbol) -> int:
        users = index.views.user_count(Target(path, method.name))
        return 2 * work_sizes(index, path)[method.name].bit_length() + users.bit_length()

    return [doer, " offers ", *_some_of(path, sorted(methods, key=weight, reverse=True)), "."]


def _main_method(index: Index, path: str, methods: Sequence[Symbol]) -> Symbol | None:
    """The one through which most of a class's code runs, unless other files mostly want another."""
    if len(methods) <= 1:
        return next(iter(methods), None)
    works, sizes = work_in(index, path), work_sizes(index, path)
    best = max(methods, key=lambda each: sizes[each.name])
    its_own = run_in_file(works, path, best.name)
    # A short method that only goes through a much longer one is not the main one.
    inner = [each for each in methods if each.name in its_own]
    longest = max(inner, key=lambda each: works[each.name].size)
    if 2 * works[best.name].size < works[longest.name].size and 2 * sizes[longest.name] > sizes[best.name]:
        return longest
    users = {each.name: index.views.user_count(Target(path, each.name)) for each in methods}
    others = [name for name in users if name != best.name and (users[name] or name not in its_own)]
    apart = sum(works[name].size for name in others)
    is_wanted = 2 * users[best.name] >= max(users.values()) or best.name in index.links[path].overrides
    return best if is_wanted and sizes[best.name] > max(1, _LEADS_BY * apart) else None


def _of_fields(index: Index, path: str, members: Sequence[Symbol], doer: Part) -> Sentence:
    """The fields of a struct are private in many languages, but an underscore says that they are details."""
    fields = [each for each in members if each.kind is SymbolKind.VARIABLE and each.short_name[:1] != "_"]
    return [doer, " holds ", *_some_of(path, fields), "."] if len(fields) > 1 else []


def of_members(index: Index, path: str, symbol: Symbol, doer: str = "It") -> Sentence:
    """For a class or an object of which nothing better is known. Accessors count here."""
    is_constructor, links = index.language(path).is_constructor, index.links[path]
    members = [
        each
        for each in index.calls.symbols(path).values()
        if each.parent == symbol.name and not (each.private or each.local or each.test_only)
        if not (each.kind is SymbolKind.METHOD and (is_constructor(each) or _IS_PLUMBING(each.short_name)))
    ]
    overriding = [
        each for each in members if each.name in links.overrides or each.name in links.outside_overrides
    ]
    own = [each for each in members if each not in overriding]
    if len(overriding) < len(own) and (members[1:] or symbol.kind in CODE_KINDS):
        return [doer, " has ", *_some_of(path, [*own, *overriding]), "."]
    verb = " overrides " if index.language(path).has_inheritance else " implements "
    return [doer, verb, *_some_of(path, overriding), "."] if overriding else []


def _some_of(path: str, members: Sequence[Symbol]) -> list[Part]:
    shown: list[Part] = [named(Target(path, each.name), each.short_name) for each in first_few(members)]
    return listed([*shown, "more"] if len(members) > len(shown) else shown)


def _of_test_names(index: Index, path: str, symbol: Symbol) -> Sentence:
    """Only from a file of tests that is named after this one, since others use it in passing."""
    # A test of a class calls several of its methods, and is about one.
    if symbol.kind is SymbolKind.METHOD:
        return []
    said: dict[str, Target] = {}
    own = {"test", *(word.lower() for word in _WORD.findall(symbol.name))}
    for use in index.views.uses(path).get(symbol.name, ()):
        if index.kinds[use.path] is not FileKind.TEST or subject(use.path) != subject(path):
            continue
        if is_type_test(use.path) and not index.is_stub(path):
            continue
        for site in use.sites:
            words = [word.lower() for word in _WORD.findall(own_name(site.owner))]
            if (
                site.owner in index.files.tests().get(use.path, ())
                and len(set(words) - own) >= _TELLING_WORDS
            ):
                title = site.owner.rpartition(" > ")[2] if " " in site.owner else " ".join(words)
                said.setdefault(title.removeprefix("test "), Target(use.path, site.owner))
    titles = [quoted(words, named(test, "").place) for words, test in list(said.items())[:_TESTS_NAMED]]
    return ["Tests that use it include ", *listed(titles), "."] if titles else []
