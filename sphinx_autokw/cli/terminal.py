"""What the questions share: paths as people type them, and text that a terminal only shows."""

import codecs
import os
import re
import sys
from io import TextIOWrapper
from pathlib import Path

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


def spellings_in_tree(root: Path, given: str) -> list[str]:
    """What a path may mean, from the root: as seen from the current folder, and then from the root."""
    if not given:
        return [""]
    places = (Path(os.path.normpath(folder / given)) for folder in (Path.cwd(), root))
    inside = (place.relative_to(root).as_posix() for place in places if place.is_relative_to(root))
    return list(dict.fromkeys("" if path == "." else path for path in inside))


def inert(text: str) -> str:
    """Scanned text without the characters that a terminal would act on."""
    return _CONTROLS.sub(" ", text)
