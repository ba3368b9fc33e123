"""The ways in which prose is written."""

from enum import StrEnum, auto


class ProseSyntax(StrEnum):
    """What markup a text may have."""

    #: Any mix of rst, Google and NumPy style.
    DOCSTRING = auto()
    #: The same, with Doxygen's and Javadoc's tags, and where a star is seldom emphasis.
    COMMENT = auto()
    RST = auto()
    MARKDOWN = auto()
