"""Cython, read statement by statement. Its files are modules to Python's linker."""

from collections.abc import Mapping

from ...model.facts import Facts, Note, Source
from ..protocol import Feature
from ..python import Python


class Cython(Python):
    minds_cycles = False
    # Its own code is only searched for the names of its module, and not by their types.
    follows_uses = False
    features = frozenset({Feature.IMPORTS})

    def scan(self, source: Source) -> Facts:
        from .scanner import scan

        return scan(source)

    def review(self, texts: Mapping[str, str]) -> Mapping[str, tuple[Note, ...]]:
        return {}

    def is_stub(self, path: str) -> bool:
        return path.endswith(".pxd")


LANGUAGES = (Cython("cython", "Cython", ".pyx .pxd .pxi"),)
