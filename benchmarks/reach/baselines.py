"""Ways to name a function's tests without a call graph. Both choose among the tests that have a `def`."""

import ast
import math
import random
import re
from collections import Counter

from definitions import functions_in

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
IDENTIFIER = re.compile(r"\w+")
# A word in a test's own name, class or file says more than one in its body.
TITLE_WEIGHT = 3
# The function's own name says more than its class and file.
NAME_WEIGHT = 2
SATURATION = 1.2
LENGTH_PENALTY = 0.3


def words(text):
    """The lower-case singular words of a text, and its whole identifiers, which match more exactly."""
    parts = [word.lower().removesuffix("s") for word in WORD.findall(text)]
    return parts + [f"={identifier}" for identifier in IDENTIFIER.findall(text)]


def at_random(tests, function, count):
    return random.Random(f"{function['path']}::{function['name']}").sample(tests, min(count, len(tests)))


class SharedWords:
    """BM25 from a function's name, class and file to each test's name, class, file and body."""

    def __init__(self, root, tests):
        bodies = {}
        for path in {test.partition("::")[0] for test in tests}:
            bodies |= {f"{path}::{name}": ast.unparse(node) for name, node in functions_in(root / path)}
        self.words_of = {
            test: Counter(words(test.replace(".py::", " ")) * TITLE_WEIGHT + words(bodies.get(test, "")))
            for test in tests
        }
        self.tests_with = Counter(word for counts in self.words_of.values() for word in counts)
        self.mean_length = sum(counts.total() for counts in self.words_of.values()) / len(tests)

    def best(self, function, count):
        owner, _, name = function["name"].rpartition(".")
        query = Counter(words(name) * NAME_WEIGHT + words(f"{owner} {function['path'].removesuffix('.py')}"))
        return sorted(self.words_of, key=lambda test: (-self.score(query, test), test))[:count]

    def score(self, query, test):
        counts = self.words_of[test]
        damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * counts.total() / self.mean_length)
        return sum(
            weight * self.rarity(word) * counts[word] / (counts[word] + damping)
            for word, weight in query.items()
            if word in counts
        )

    def rarity(self, word):
        return math.log(len(self.words_of) / self.tests_with[word])
