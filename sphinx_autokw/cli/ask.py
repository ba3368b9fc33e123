"""The `autokw` command. It asks the same index as the pages, and never imports Sphinx."""

import atexit
import gc
import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from contextlib import closing
from importlib import import_module
from pathlib import Path

from ..config import command_settings
from ..project import Project
from ..settings import NoEntryError, UserError
from .terminal import inert, inform, print_any_character

#: Each is a module of this package, with `add_arguments(parser)` and `run(options, project)`.
_QUESTIONS = {
    "find": "find code from plain words, a name, a message or a place",
    "show": "show a definition's or a file's code, users, calls and tests",
    "outline": "list the files and signatures that matter most, within a budget",
    "path": "give the chain of calls from one definition to another",
    "impact": "say what a change touches, and which tests to run first",
    "check": "report what a change breaks in the code and the docs, and fail if it breaks any",
    "mcp": "serve these questions to a coding assistant, over MCP on standard input and output",
}
#: Fewer files than this are scanned without a word.
_WORTH_MENTIONING = 200
_OBJECTS_OF_AN_ANSWER = 2_000_000


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        arguments = sys.argv[1:]
        # The process ends with the answer, and the collector would only go over what is about to go.
        gc.set_threshold(_OBJECTS_OF_AN_ANSWER)
        atexit.register(gc.freeze)
    print_any_character()
    options = _parser(arguments).parse_args(arguments)
    try:
        with closing(_project(options)) as project:
            status: int = import_module(f"{__package__}.{options.question}").run(options, project)
            sys.stdout.flush()
    except NoEntryError as error:
        inform(inert(f"error: {error}"))
        return 1
    except UserError as error:
        inform(f"error: {error}")
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants. Python would flush once more at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return status


def _parser(arguments: Sequence[str]) -> ArgumentParser:
    parser = ArgumentParser(prog="autokw", description="Ask about the repository around the current folder.")
    _add_shared_options(parser, "early_define")
    parser.set_defaults(root=None, json=False)
    questions = parser.add_subparsers(dest="question", required=True, metavar="COMMAND")
    for name, purpose in _QUESTIONS.items():
        question = questions.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        _add_shared_options(question, "define")
        # Importing the others would only slow the answer.
        if name in arguments:
            import_module(f"{__package__}.{name}").add_arguments(question)
    return parser


def _add_shared_options(parser: ArgumentParser, definitions: str) -> None:
    add = parser.add_argument
    add("-C", dest="root", type=Path, default=SUPPRESS, metavar="ROOT", help="the tree to ask about")
    add("-D", dest=definitions, action="append", default=[], metavar="name=value", help="a conf.py setting")
    add("--json", action="store_true", default=SUPPRESS, help="answer in JSON")


def _project(options: Namespace) -> Project:
    settings = command_settings(options.root, [*options.early_define, *options.define])
    return Project(settings, jobs=os.cpu_count() or 1, progress=_progress, warn=inform)


def _progress(paths: list[str]) -> Iterable[str]:
    if len(paths) >= _WORTH_MENTIONING and sys.stderr.isatty():
        inform(f"scanning {len(paths):,} files. The next answer will be quick.")
    return paths
