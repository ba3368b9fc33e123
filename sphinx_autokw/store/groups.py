"""One trace for all results of a function, so that the thousands which an edit leaves alone cost little."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, compress, count, repeat
from operator import ne

from ..model.record import Record
from .traces import Trace, numbers

#: The low bits of a result's id stand for its arguments, and the bits above them for its function.
ARGUMENT_BITS = 52
#: Fewer results than this are checked one by one.
SMALLEST_GROUP = 200


class GroupTrace(Record):
    """Each of its results holds if all that it read is as it was seen. Each field is an `array("q")`."""

    nodes: bytes
    hashes: bytes
    #: The reads of each result in turn, and the offset at which each result's end.
    reads: bytes
    ends: bytes
    #: All those reads once, and their hashes.
    distinct: bytes
    seen: bytes

    def changed(self, hashes: Mapping[int, int]) -> dict[int, int]:
        """The reads that now have another hash or none yet, each with the hash that was seen."""
        distinct, seen = numbers(self.distinct), numbers(self.seen)
        differs = map(ne, map(hashes.get, distinct, repeat(0)), seen)
        return {distinct[at]: seen[at] for at in compress(count(), differs)}

    def holding(self, changed: Iterable[int]) -> dict[int, int]:
        """By id: the hashes of the results that read none of these."""
        nodes, ends = numbers(self.nodes), numbers(self.ends)
        found = dict(zip(nodes, numbers(self.hashes), strict=True))
        for read in changed:
            for offset in self._offsets(array("q", [read]).tobytes()):
                found.pop(nodes[bisect_right(ends, offset)], None)
        return found

    def _offsets(self, read: bytes) -> Iterator[int]:
        offset = self.reads.find(read)
        while offset >= 0:
            yield offset
            offset = self.reads.find(read, offset + 1)


def group_trace(traces: Mapping[int, Trace], hashes: Mapping[int, int]) -> GroupTrace:
    """Of those traces that saw just these hashes."""
    own = {
        node: trace
        for node, trace in traces.items()
        if array("q", map(hashes.get, numbers(trace.reads), repeat(0))).tobytes() == trace.seen
    }
    reads = b"".join([trace.reads for trace in own.values()])
    distinct = array("q", dict.fromkeys(numbers(reads)))
    return GroupTrace(
        array("q", own).tobytes(),
        array("q", [trace.hash for trace in own.values()]).tobytes(),
        reads,
        array("q", accumulate(len(trace.reads) for trace in own.values())).tobytes(),
        distinct.tobytes(),
        array("q", map(hashes.get, distinct, repeat(0))).tobytes(),
    )


def large_groups(nodes: Iterable[int]) -> dict[int, list[int]]:
    """By the bits of their function: the results, where they are many."""
    ordered, groups, start = sorted(nodes), {}, 0
    while start < len(ordered):
        group = ordered[start] >> ARGUMENT_BITS
        end = bisect_right(ordered, (group + 1 << ARGUMENT_BITS) - 1, start)
        if end - start >= SMALLEST_GROUP:
            groups[group] = ordered[start:end]
        start = end
    return groups
