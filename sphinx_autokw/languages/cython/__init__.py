"""Cython, read statement by statement. Its files are modules to Python's linker."""

from collections.abc import Mapping

from ...model.facts import Facts, Note, Source
from ..protocol import Feature
from ..python import Python


class Cython(Python):
    """Cython. It has a scanner of its own, and shares Python's linker."""

    minds_cycles = False
    # Its own code is only searched for the names of its module, and not by their types.
    follows_uses = False
    features = frozenset({Feature.IMPORTS})

    def scan(self, source: Source) -> Facts:
        from .scanner import scan

        return scan(source)

    def review(self, texts: Mapping[str, str]) -> Mapping[str, tuple[Note, ...]]:
        """No notes, since the tool that reviews Python cannot parse Cython."""
        return {}

    def is_stub(self, path: str) -> bool:
        """Whether it is a `.pxd` file, which only declares."""
        return path.endswith(".pxd")


LANGUAGES = (Cython("cython", "Cython", ".pyx .pxd .pxi"),)
