"""Say why and where a Python file does not parse."""

from __future__ import annotations

import ast
import re
import warnings

from ....model.facts import Problem

#: Older releases of libcst report an error up to this many lines late.
_SLACK = 3


def syntax_problem(error: Exception, text: str) -> Problem:
    """Python's own words are plainer than libcst's, unless it stumbles earlier, over newer syntax."""
    reason = getattr(error, "message", None) or str(error)
    reason = re.sub(r"^parser error: (?:error at \d+:\d+: )?| at byte range.*", "", reason.split("\n")[0])
    line = getattr(error, "raw_line", None)
    # They also put every error of the tokenizer on the first line.
    placed = line and not (line == 1 and reason.startswith("tokenizer error"))
    own = _pythons_error(text)
    if own and own.lineno and not (line and placed and line - own.lineno > _SLACK):
        reason, line = own.msg, own.lineno
    stop = "" if reason.endswith((".", "?")) else "."
    last_line = text.removesuffix("\n").count("\n") + 1
    verdict = "It does not parse as Python 3" if own else "The parser, libcst, cannot read it"
    return Problem(f"{verdict}: {reason}{stop}", line and min(line, last_line))


def _pythons_error(text: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except SyntaxError as error:
        return error
    except (MemoryError, RecursionError, ValueError):
        pass
    return None
