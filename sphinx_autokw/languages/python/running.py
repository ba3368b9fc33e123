"""The command that runs some tests."""

import shlex
from collections.abc import Sequence

from ...model.links import Target
from ...paths import name_of


def pytest_commands(tests: Sequence[Target]) -> list[str]:
    """One call of pytest, on the files that it would collect."""
    paths = [
        test.path for test in tests if name_of(test.path).startswith("test") or test.path.endswith("_test.py")
    ]
    arguments = [_argument(path) for path in dict.fromkeys(paths) if path.endswith(".py")][:7]
    if not arguments:
        return []
    if sum(map(len, arguments)) < 70:
        return ["pytest " + " ".join(arguments)]
    return ["pytest " + " \\\n    ".join(arguments)]


def _argument(path: str) -> str:
    # pytest reads a leading `-` as an option, and a leading `@` as a file of options.
    if path.startswith(("-", "@")):
        path = "./" + path
    return shlex.quote(path)
