"""The members that a file takes from something outside the tree, such as `join` in `os.path.join`.

The ranking of tests guesses that a use of a member may call any method of its name. These are spared that.
"""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import msgpack

from ..model.facts import Facts, Reference

_BEFORE_A_MEMBER = (".", "->")


def pack_outside_members(facts: Facts, references: Iterable[Reference]) -> bytes:
    """Pack the references that lead out of the tree, for `Links.outside_members`."""
    owners: dict[str, set[int]] = defaultdict(set)
    for reference in references:
        for offset, _, owner in reference.spots:
            if reference.length and facts.text.endswith(_BEFORE_A_MEMBER, 0, offset):
                owners[facts.text[offset : offset + reference.length]].add(owner)
    return msgpack.encode({name: sorted(owners[name]) for name in sorted(owners)}) if owners else b""


def unpack_outside_members(packed: bytes) -> dict[str, list[int]]:
    """By name: the definitions that use it, by their positions in `Facts.symbols`."""
    return msgpack.decode(packed, type=dict[str, list[int]]) if packed else {}
