"""What a name that someone types may mean."""

from collections import defaultdict
from itertools import chain

from msgspec.structs import replace

from ..index.files import LINKS_PASS
from ..index.index import Index
from ..model.kinds import GROUPING_KINDS, FileKind, SymbolKind
from ..model.links import Target
from ..model.record import Record
from ..paths import name_of
from ..store.tables import table

_MOST_QUALIFIERS = 20
#: Of a name's meanings, those with the least of these are taken.
_Remoteness = tuple[bool, bool, bool, bool]


class _Claim(Record):
    """A name that a file gives to something."""

    #: With dots between its parts.
    name: str
    #: Its first qualifiers may be left out.
    may_shorten: bool
    target: Target


def meanings(index: Index, name: str) -> list[Target]:
    """A name's likeliest meanings. Several make it ambiguous.

    A member may be named through a class that is re-exported, or that only inherits it.
    """
    name = name.replace("::", ".")
    qualifier, _, last = name.rpartition(".")
    claims = chain.from_iterable(_claims(index)[last].values())
    targets = [
        each.target for each in claims if each.name == name or (each.may_shorten and ends_in(each.name, name))
    ]
    if targets:
        remoteness = {target: _remoteness(index, target) for target in targets}
        least = min(remoteness.values())
        return [target for target in remoteness if remoteness[target] == least]
    if not qualifier or name.count(".") > _MOST_QUALIFIERS:
        return []
    members = (_member(index, owner, last) for owner in meanings(index, qualifier) if owner.symbol)
    return list(dict.fromkeys(filter(None, members)))


def definitions_named(index: Index, short_name: str) -> list[Target]:
    """The definitions of code that have this name, those inside functions aside."""
    claims = chain.from_iterable(_claims(index)[short_name].values())
    targets = dict.fromkeys(each.target for each in claims if each.may_shorten)
    return [each for each in targets if (symbol := index.calls.definition(each)) and not symbol.local]


def ends_in(name: str, ending: str) -> bool:
    """Whether these are the last parts of a qualified name, whichever separator each has."""
    return f".{name}".replace("::", ".").endswith(f".{ending}".replace("::", "."))


def _member(index: Index, owner: Target, name: str) -> Target | None:
    for cls in (owner, *index.files.descent(owner).ancestors):
        for member in index.facts[cls.path].symbols:
            if member.parent == cls.symbol and not member.local and ends_in(member.name, name):
                return Target(cls.path, member.name)
    return None


@LINKS_PASS.includes
@table(over=lambda index: index.facts)
def _claims(index: Index, path: str) -> dict[str, list[_Claim]]:
    """By the last part of their names."""
    links, symbols = index.links[path], index.facts[path].symbols
    claims = [_Claim(name, False, Target(path)) for name in (name_of(path), links.module) if name]
    for symbol in symbols:
        is_whole = symbol.kind in (SymbolKind.HEADING, SymbolKind.KEY)
        name = symbol.name if is_whole or not links.module else f"{links.module}.{symbol.name}"
        claims.append(_Claim(name, not is_whole, Target(path, symbol.name)))
    claims += [_Claim(name, False, target) for name, target in links.names]
    found = defaultdict(list)
    for claim in claims:
        name = claim.name.replace("::", ".")
        found[name.rpartition(".")[2]].append(replace(claim, name=name))
    return found


def _remoteness(index: Index, target: Target) -> _Remoteness:
    """Code goes before headings and locals, the library before tests, and a body before its stub."""
    path, symbol = target.path, index.calls.definition(target)
    is_elsewhere = index.kinds[path] is not FileKind.LIBRARY
    if not symbol:
        return False, is_elsewhere, True, index.is_stub(path)
    return (
        symbol.kind in GROUPING_KINDS or symbol.local,
        is_elsewhere or symbol.test_only,
        False,
        symbol.declaration or index.is_stub(path),
    )
