"""The server's tools. Each gives the text of its command, and its docstring is what a model reads of it."""

from functools import partial
from importlib.metadata import version
from inspect import getdoc
from typing import Annotated

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from ...render.budget import FIND_TOKENS, OUTLINE_TOKENS, SHOW_TOKENS
from ...settings import UserError
from ..terminal import inert
from . import answers
from .runner import Question, Runner

_INSTRUCTIONS = (
    "A map of this repository, read from its code and current at every call. Start with `find` for a "
    "question or a bug report, `show` for a name, or `outline` for a part that is new to you. After editing, "
    "call `check`, then `impact` for the tests to run. Paths start at the repository's root. Where an answer "
    "names an option such as --tokens or --all, pass the argument of that name."
)
_READS_ONLY = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)
_NAMES = "`Cart.total`, `shop.cart.Cart`, `shop/cart.py::total`, `shop/cart.py:12` or a file's path"
Tokens = Annotated[int, Field(ge=1, description="The answer's budget.")]
Whole = Annotated[bool, Field(description="Cut nothing short.")]
Subject = Annotated[str, Field(min_length=1, description=f"Such as {_NAMES}.")]


def server_of(runner: Runner) -> MCPServer:
    """A server whose tools ask the runner's project."""
    server = MCPServer(
        "autokw", instructions=_INSTRUCTIONS, version=version("sphinx-autokw"), log_level="WARNING"
    )
    tools = _Tools(runner)
    for tool in (tools.find, tools.show, tools.outline, tools.path, tools.impact, tools.check):
        description = " ".join((getdoc(tool) or "").split())
        server.add_tool(tool, description=description, annotations=_READS_ONLY, structured_output=False)
    return server


class _Tools:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    async def find(
        self,
        context: Context,
        query: Annotated[
            str, Field(min_length=1, description="Plain words, a name, a message or a whole report.")
        ],
        tokens: Tokens = FIND_TOKENS,
        kind: Annotated[str, Field(description="Only hits of this kind, such as `class` or `file`.")] = "",
        folder: Annotated[str, Field(description="Only hits under this folder.")] = "",
    ) -> str:
        """Find the code for a question, a bug report, a traceback or an error message. It gives the best
        definitions with their numbered source and nearest callers. Prefer it to grep when you do not know
        the exact name, or have a message with its values filled in. Use grep for a regular expression.
        """
        return await self._ask(
            context, partial(answers.find, query=query, tokens=tokens, kind=kind, folder=folder)
        )

    async def show(
        self, context: Context, target: Subject, tokens: Tokens = SHOW_TOKENS, all: Whole = False
    ) -> str:
        """Show a definition: its numbered source, each line that uses it, what it calls, its overrides and
        its tests. Prefer it to grep for callers and before a rename: it follows imports and types, leaves
        out namesakes, and lists apart the lines in code, strings and docs that it could not resolve. For a
        file, it gives the definitions and importers.
        """
        return await self._ask(context, partial(answers.show, target=target, tokens=None if all else tokens))

    async def outline(
        self,
        context: Context,
        path: Annotated[str, Field(description="Only this file or folder.")] = "",
        around: Annotated[
            tuple[str, ...], Field(description="Files to centre on, with their neighbours.")
        ] = (),
        query: Annotated[str, Field(description="A question to centre on.")] = "",
        tokens: Tokens = OUTLINE_TOKENS,
    ) -> str:
        """List the classes and functions that matter most, with places, signatures and summaries. Prefer it
        to grep and to listing folders when the repository, or a part of it, is new to you.
        """
        return await self._ask(
            context, partial(answers.outline, path=path, around=around, query=query, tokens=tokens)
        )

    async def path(self, context: Context, source: Subject, target: Subject) -> str:
        """Give the chain of calls by which `source` leads to `target`, each step with its line and reason,
        or else where the trail is lost. Prefer it to a grep for each step: it follows overrides, callbacks
        and routes.
        """
        return await self._ask(context, partial(answers.path, start=source, goal=target))

    async def impact(
        self,
        context: Context,
        target: Annotated[
            str | list[str],
            Field(description="A revision to compare the files with, `A..B`, or paths and `PATH::NAME`s."),
        ] = "HEAD",
        all: Whole = False,
    ) -> str:
        """Say what a change touches, which docs to read again, and which tests to run first, with the
        command that runs them. By default the change is the uncommitted work. Prefer it to grep for
        choosing tests, as it follows calls through any number of files.
        """
        subjects = [target] if isinstance(target, str) else target
        return await self._ask(
            context, partial(answers.impact, subjects=list(filter(None, subjects)), is_whole=all)
        )

    async def check(
        self,
        context: Context,
        revision: Annotated[
            str, Field(description="A revision to compare the files with, or `A..B`.")
        ] = "HEAD",
    ) -> str:
        """Report what a change breaks: uses of what is gone, calls that no longer fit, stale docs, breaks
        of the public API and new import cycles. By default the change is the uncommitted work. Prefer it to
        grep after a rename, a removal or a new signature.
        """
        return await self._ask(context, partial(answers.check, revisions=revision or "HEAD"))

    async def _ask(self, context: Context, question: Question) -> str:
        try:
            text = await self._runner.ask(
                question, lambda waited, doing: context.report_progress(waited, None, doing)
            )
        except UserError as error:
            raise ToolError(_sendable(str(error))) from None
        return _sendable(text)


def _sendable(text: str) -> str:
    """A file's name may hold bytes that are no text, which JSON cannot carry."""
    return inert(text).encode(errors="replace").decode()
