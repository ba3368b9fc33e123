"""`autokw mcp`: serve the questions to a coding assistant, on standard input and output."""

import gc
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from ..project import Project
from ..settings import UserError

_INSTALL = "Install it with: pip install 'sphinx-autokw[mcp]'"


def add_arguments(parser: ArgumentParser) -> None:
    """It has only the shared ones."""


def run(options: Namespace, project: Project) -> int:
    # The SDK's first version has no such module.
    if not (find_spec("mcp") and find_spec("mcp.server.mcpserver")):
        raise UserError(f"the server needs version 2 of the package mcp. {_INSTALL}")
    from .server.runner import Runner
    from .server.tools import server_of

    # The runner opens a project of its own, and another whenever the settings change.
    runner = Runner(project.settings.root, [*options.early_define, *options.define])
    server = server_of(runner)
    # Unlike a command, a server must collect its garbage. That need not go over the SDK's many objects.
    gc.freeze()
    gc.set_threshold(700)
    runner.start()
    server.run()
    return 0
