"""What the ranking of tests needs of one file."""

from ..model.facts import Facts


def test_words_of(facts: Facts) -> bytes:
    return b""
