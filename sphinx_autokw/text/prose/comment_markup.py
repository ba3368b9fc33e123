"""Doxygen's and Javadoc's marks of layout, rewritten as the plain text that means the same."""

from __future__ import annotations

import re
from textwrap import dedent

_REWRITES = (
    (re.compile(r"(?m)^ *[@\\](?:cond|endcond|defgroup|relates|hideinitializer|private|public)\b.*"), ""),
    (re.compile(r"(?m)^ *[@\\](?:file\b(?: +\S+\.\w+)?|[{}]$|(?:ingroup|addtogroup) .*|internal$) *"), ""),
    (re.compile(r"(?m)^ *[@\\](?:brief|short|details|summary|description|fileoverview)\b:? *"), "\n"),
    (
        re.compile(r"(?m)^ *(?:[@\\](?:code|verbatim)(?:\{\.?(\w+)\})?|<pre>(?: ?\{@code|<code>)?) *$"),
        r"```\1",
    ),
    (re.compile(r"(?m)^ *(?:[@\\]end(?:code|verbatim)|(?:\} ?|</code>)?</pre>) *$"), "```"),
    (re.compile(r"(?m)^ *(?:</?(?:p|ul|ol)> *)+"), "\n"),
    (re.compile(r"(?m)^ *<li> *"), "- "),
    (re.compile(r"(?m)</(?:p|li)>$"), ""),
    (re.compile(r'(?<!`)<a\s+href="https?://[^"\s]*">([^<>]{1,200})</a>'), r"\1"),
)


#: Breathe's two ways to hand a stretch of a comment to Sphinx.
_EMBEDDED_RST = re.compile(
    r"[@\\](?:rst|verbatim embed:rst[\w:-]*)[ \t]*$(.*?)(?:[@\\]end(?:rst|verbatim)\b|\Z)",
    re.DOTALL | re.MULTILINE,
)


def without_comment_markup(text: str) -> str:
    if "rst" in text:
        text = _EMBEDDED_RST.sub(lambda block: f"\n{dedent(block[1])}\n", text)
    if "@" in text or "\\" in text or "<" in text:
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
    return text
