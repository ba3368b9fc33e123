"""Which extensions of Markdown a text uses. Nothing but the text itself tells."""

import re

_MAX_FRONT_MATTER = 20_000
_BETWEEN_RULES = re.compile(r"---+[ \t]*\n(.*?)^(?:---+|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE).match
_STARTS_WITH_KEY = re.compile(r"[a-z][\w-]*:\s").match
_MYST = re.compile(
    # A directive, but no code chunk of R Markdown or Quarto.
    r"^[ \t]*(?:`{3,}|~{3,}|:{3,})[ \t]*\{(?!(?:r|python|bash|julia|sql)\})[a-z][\w:-]*\}"
    # A target, a role, or the settings of MyST or its notebooks.
    r"|^\([\w:./ -]+\)=[ \t]*$|(?<![\w`$/])\{[a-z][\w:-]*\}`[^`\s]|^(?:myst|jupytext):",
    re.MULTILINE,
)


def uses_myst(text: str) -> bool:
    """Whether a document is MyST. In other Markdown, a line starting with `%` or `+++` is plain text."""
    return bool(_MYST.search(text))


def front_matter_of(text: str) -> dict[str, object] | None:
    """A document's front matter. None where a leading `---` is only a horizontal rule."""
    block = _BETWEEN_RULES(text)
    if block is None:
        return None
    import yaml  # Few documents need its import time.

    try:
        settings = yaml.load(block[1][:_MAX_FRONT_MATTER], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError):
        # Templates and slips make it invalid, but no prose starts so.
        return {} if _STARTS_WITH_KEY(block[1]) else None
    if isinstance(settings, dict) and not any(" " in key for key in settings):
        return settings
    return None if block[1].strip() else {}
