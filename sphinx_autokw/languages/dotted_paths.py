"""Python's dotted paths in files of other languages, such as `shop.cli:main` in a configuration file."""

from ..model.links import Target
from .protocol import Linker


class DottedPathLinker(Linker):
    """For files whose every `Reference.expression` is such a path."""

    def targets(self, path: str) -> tuple[Target | None, ...]:
        """In step with a file's references."""
        python = self.workspace.linker("python")
        return tuple(python.resolve(each.expression, path) for each in self.files[path].references)
