"""What the questions share: text that a terminal only shows."""

import codecs
import re
import sys
from io import TextIOWrapper

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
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
