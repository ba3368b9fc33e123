"""`autokw mcp`: serve the questions to a coding assistant, on standard input and output."""

import gc
import os
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from ..project import Project
from ..settings import UserError

_INSTALL = "Install it with: pip install 'sphinx-autokw[mcp]'"


def add_arguments(parser: ArgumentParser) -> None:
    """It has only the shared ones."""


def run(options: Namespace, project: Project) -> int:
    # The SDK's first version has no such module.
    if not (find_spec("mcp") and find_spec("mcp.server.mcpserver")):
        raise UserError(f"the server needs version 2 of the package mcp. {_INSTALL}")
    root = project.settings.root
    # Some clients start every server there, and all that the user has would be scanned unasked.
    if not options.root and root in (Path.home().resolve(), Path(root.anchor)):
        raise UserError(f"the server was started in {root}. Name the repository with -C ROOT.")
    from .server.runner import Runner
    from .server.tools import server_of

    # The runner opens a project of its own, and another whenever the settings change.
    runner = Runner(root, [*options.early_define, *options.define])
    server = server_of(runner)
    # Unlike a command, a server must collect its garbage. That need not go over the SDK's many objects.
    gc.freeze()
    gc.set_threshold(700)
    runner.start()
    server.run()
    # A usual exit would wait for a scan under way. The store survives this, and the workers follow.
    os._exit(0)
