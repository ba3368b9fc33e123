"""Our server through the official client, and codegraph's command."""

import os
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from mcp import Client, StdioServerParameters

AUTOKW = Path(sys.executable).with_name("autokw")
_QUIET_PEER = {"DO_NOT_TRACK": "1", "CODEGRAPH_TELEMETRY": "0", "CODEGRAPH_NO_DAEMON": "1"}


class ToolFailedError(Exception):
    """The server answered with an error."""


@asynccontextmanager
async def served(root: Path, *options: str) -> AsyncIterator[Callable[..., Awaitable[str]]]:
    """Gives `call(tool, **arguments)`, which asks again for as long as the server says to."""
    server = StdioServerParameters(
        command=str(AUTOKW), args=["mcp", *options], cwd=root, env=dict(os.environ)
    )
    # The first handshake is the one that needs no probe, whose limit a busy machine may pass.
    async with Client(server, mode="legacy") as client:

        async def call(tool: str, **arguments: object) -> str:
            while True:
                result = await client.call_tool(tool, arguments)
                text = result.content[0].text
                if not result.is_error:
                    return text
                if "Not ready yet" not in text:
                    raise ToolFailedError(text)

        yield call


def codegraph(program: Path, root: Path, *arguments: str) -> str:
    """What a command of the npm package `@colbymchenry/codegraph` prints."""
    options = {"cwd": root, "env": os.environ | _QUIET_PEER, "stdin": subprocess.DEVNULL}
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=True, **options).stdout


def index_with_codegraph(program: Path, root: Path) -> None:
    codegraph(program, root, "sync" if (root / ".codegraph").exists() else "init")
