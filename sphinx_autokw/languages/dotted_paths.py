"""Python's dotted paths in files of other languages, such as `shop.cli:main` in a configuration file."""

from ..model.links import Target
from .protocol import Linker


class DottedPathLinker(Linker):
    """Links files whose references are all dotted paths to Python's definitions."""

    def targets(self, path: str) -> tuple[Target | None, ...]:
        """Where each of a file's references leads."""
        python = self.workspace.linker("python")
        return tuple(python.resolve(each.expression, path) for each in self.files[path].references)
