"""The memoiser. It keeps answers in memory, and passes what each one read on to whoever asks for it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from .memory import Cache
from .reads import RECORDER, Read, SharedReads

Answer = TypeVar("Answer")
Method = TypeVar("Method", bound=Callable[..., Any])
_Question = tuple[Callable[..., Any], tuple[Hashable, ...]]
#: An answer, and what it read.
_Known = tuple[Any, Read]
#: Each open question takes several of Python's frames, so deeper ones are answered first, on their own.
_MAX_DEPTH = 24
#: A chain that is so many times that deep has no end, and is answered with None.
_MOST_PENDING = 2000
_NOTHING = SharedReads(())


def memoized(method: Method) -> Method:
    """Cache a method's answers on its object. Use `Memo` where an answer may depend on itself."""
    name = f"_known_{method.__name__}"

    @wraps(method)
    def answer(self: Any, *arguments: Hashable) -> Any:
        try:
            answers = getattr(self, name)
        except AttributeError:
            answers = Cache()
            setattr(self, name, answers)
        if known := answers.get(arguments):
            RECORDER.reads.add(known[1])
            return known[0]
        # An answer that met a circle holds only where no search is open.
        if not RECORDER.search and (known := answers.get((_Search, arguments))):
            return _unsettled(known)
        cuts = RECORDER.cuts
        known = _recorded(method, (self, *arguments))
        if cuts == RECORDER.cuts:
            answers[arguments] = known
        elif not RECORDER.search:
            answers[_Search, arguments] = known
        return known[0]

    return cast("Method", answer)


def _recorded(work: Callable[..., Any], arguments: tuple[Any, ...]) -> _Known:
    outer = RECORDER.reads
    reads = RECORDER.reads = set()
    try:
        answer = work(*arguments)
    except BaseException:
        outer.update(reads)
        raise
    finally:
        RECORDER.reads = outer
    read = reads.pop() if len(reads) == 1 else SharedReads(tuple(reads)) if reads else _NOTHING
    outer.add(read)
    return answer, read


def _unsettled(known: _Known) -> Any:
    RECORDER.cuts += 1
    RECORDER.reads.add(known[1])
    return known[0]


class _TooDeepError(Exception):
    """Carries the question that must be answered before the outermost is tried again."""


class _Search:
    """The work on one outermost question."""

    def __init__(self, memo: Memo) -> None:
        self.memo = memo
        #: Each waits for the next.
        self.open: list[_Question] = []
        #: The answers that met a circle. They depend on where it was entered, so they go with the search.
        self.unsettled: dict[_Question, _Known] = {}
        self.put_off: set[_Question] = set()
        #: How often the innermost open question has met itself.
        self.own_cuts = 0


class Memo:
    """Caches a linker's look-ups. A look-up that depends on itself gets None, which ends the recursion.

    No answer depends on the order of asking.
    """

    def __init__(self) -> None:
        self._settled: Cache[_Question, _Known] = Cache()
        #: The answers that met a circle, for when the same question is outermost again.
        self._outermost: Cache[_Question, _Known] = Cache()

    def ask(self, work: Callable[..., Answer], *arguments: Hashable) -> Answer | None:
        """What `work(*arguments)` gives. It may be stopped and started again, so it must change nothing."""
        question = work, arguments
        known = self._settled.get(question)
        if known:
            RECORDER.reads.add(known[1])
            return cast("Answer", known[0])
        search = RECORDER.search
        if search and search.memo is self:
            return cast("Answer | None", self._answer(question, search))
        if question in self._outermost:
            return cast("Answer", _unsettled(self._outermost[question]))
        RECORDER.search = _Search(self)
        try:
            known = _recorded(self._search, (question, RECORDER.search))
        finally:
            RECORDER.search = search
        if question not in self._settled:
            self._outermost[question] = known
        return cast("Answer", known[0])

    def _search(self, question: _Question, search: _Search) -> Any:
        pending = [question]
        while len(pending) <= _MOST_PENDING:
            search.open.clear()
            search.unsettled.clear()
            try:
                answer = self._answer(pending[-1], search)
            except _TooDeepError as error:
                pending.append(error.args[0])
                continue
            pending.pop()
            if not pending:
                return answer
        RECORDER.cuts += 1
        return None

    def _answer(self, question: _Question, search: _Search) -> Any:
        if question in search.open:
            # Meeting itself with no other question between happens the same way from anywhere.
            # So that unsettles only the methods on the way, and not the question.
            if question == search.open[-1]:
                search.own_cuts += 1
            RECORDER.cuts += 1
            return None
        if question in search.unsettled:
            return _unsettled(search.unsettled[question])
        if len(search.open) == _MAX_DEPTH:
            if question in search.put_off:
                RECORDER.cuts += 1
                return None
            search.put_off.add(question)
            raise _TooDeepError(question)
        cuts, outer_cuts, search.own_cuts = RECORDER.cuts, search.own_cuts, 0
        search.open.append(question)
        known = _recorded(*question)
        search.open.pop()
        RECORDER.cuts -= search.own_cuts
        search.own_cuts = outer_cuts
        if cuts == RECORDER.cuts:
            self._settled[question] = known
        else:
            search.unsettled[question] = known
        return known[0]
