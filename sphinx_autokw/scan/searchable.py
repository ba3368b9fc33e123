"""What the search needs of one file."""

from ..model.facts import Facts


def searchable_of(facts: Facts) -> bytes:
    return b""
