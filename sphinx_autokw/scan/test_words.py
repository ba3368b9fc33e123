"""The former name of `reach_words`."""

from .reach_words import reach_words_of

test_words_of = reach_words_of
