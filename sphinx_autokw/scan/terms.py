"""The words and phrases of a file that may become its concepts."""

from __future__ import annotations

from ..model import Facts, Term


def terms_of(facts: Facts) -> tuple[Term, ...]:
    return ()
