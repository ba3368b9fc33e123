"""What the questions share: text that a terminal only shows, and the option for a budget."""

import codecs
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from io import TextIOWrapper

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_IN_ASCII = str.maketrans({"→": "->", "←": "<-", "…": "...", "·": "-", "—": "--", "“": '"', "”": '"'})


def print_any_character() -> None:
    """Spell out what the output's encoding lacks. On Windows, a pipe has the system's code page."""
    codecs.register_error("autokw", _spelled_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="autokw")


def _spelled_out(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end]
    return text.translate(_IN_ASCII).encode("ascii", "backslashreplace"), error.end


def inert(text: str) -> str:
    """Scanned text without the characters that a terminal would act on."""
    return _CONTROLS.sub(" ", text)


def inform(message: str) -> None:
    """Say something on standard error, apart from the answer."""
    print(f"autokw: {message}", file=sys.stderr)


def add_budget(parser: ArgumentParser, default: int | None, purpose: str = "the text's budget") -> None:
    """Add `--tokens`."""
    told = f"{purpose} (default: {default})" if default else purpose
    parser.add_argument("--tokens", type=_positive, default=default, metavar="N", help=told)


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError("expected a positive number")
    return int(text)
