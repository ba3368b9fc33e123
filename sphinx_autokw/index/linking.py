"""Have each file linked by its language."""

from ..languages.protocol import Workspace
from ..model.links import Links


def link_all(workspace: Workspace) -> dict[str, Links]:
    """The links of every file, by path."""
    return {path: workspace.linker(facts.language).link(path) for path, facts in workspace.files.items()}
