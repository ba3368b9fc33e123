"""A project's class, function and method names, each with one slip of the hand."""

import ast
import random
from dataclasses import replace
from string import ascii_lowercase

from cases import CodeCase, NameCase

DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
SHORTEST_NAME = 5


def swap(name: str, at: int, chance: random.Random) -> str:
    return name[:at] + name[at + 1 : at + 2] + name[at] + name[at + 2 :]


def drop(name: str, at: int, chance: random.Random) -> str:
    return name[:at] + name[at + 1 :]


def wrong(name: str, at: int, chance: random.Random) -> str:
    letter = chance.choice(ascii_lowercase)
    if name[at].isupper():
        letter = letter.upper()
    return name[:at] + letter + name[at + 1 :]


def typos(sources: dict[str, str], count: int) -> list[NameCase]:
    """A seeded sample. Any letter may slip, the first too, but never so as to give another defined name."""
    nodes = (node for source in sources.values() for node in ast.walk(ast.parse(source)))
    defined = {node.name for node in nodes if isinstance(node, DEFINITIONS)}
    taken = {name.lower() for name in defined}
    names = sorted(name for name in defined if len(name) >= SHORTEST_NAME and not name.endswith("__"))
    chance, cases = random.Random(0), []
    chance.shuffle(names)
    for name in names:
        slip = (swap, drop, wrong)[len(cases) % 3]
        at = chance.choice([at for at, letter in enumerate(name) if letter.isalpha()])
        query = slip(name, at, chance)
        if query.lower() not in taken:
            cases.append(NameCase(slip.__name__, query, name))
    return cases[:count]


def with_typos(questions: list[CodeCase]) -> list[CodeCase]:
    """Each question with one slip in its longest word."""
    chance, cases = random.Random(0), []
    for case in questions:
        word = max(case.query.split(), key=lambda each: each.isalpha() * len(each))
        slip = (swap, drop, wrong)[len(cases) % 3]
        typed = slip(word, chance.randrange(len(word) - 1), chance)
        cases.append(replace(case, query=case.query.replace(word, typed)))
    return cases
