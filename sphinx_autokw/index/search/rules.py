"""The constants of the ranking. The browser reads them from the index."""

from enum import StrEnum, auto

from ...model.kinds import FileKind, KeywordKind, SymbolKind

ID_LENGTH = 4
KEY_LENGTH = 32
#: A word's postings are each an id and a digit. They stand in one string, as a common word has thousands.
WORD_POSTING_LENGTH = ID_LENGTH + 1
LINES_PER_PART = 100
#: The kinds of hit beside those of definitions and keywords.
FILE, FOLDER = "file", "folder"
#: A posting and a path give their kind by its position here.
KINDS = tuple(dict.fromkeys((*SymbolKind, *KeywordKind)))
FILE_KINDS = (*FileKind, FOLDER)
#: A subject, or a mention in a document, is no name.
MENTIONS = (KeywordKind.CONCEPT, KeywordKind.CODE)


class Table(StrEnum):
    WORDS = auto()
    NAMES = auto()
    SPELLINGS = auto()
    MESSAGES = auto()


def split_postings(stored: str | list[str]) -> list[str]:
    """Those of a row of any table."""
    if isinstance(stored, list):
        return stored
    return [stored[at : at + WORD_POSTING_LENGTH] for at in range(0, len(stored), WORD_POSTING_LENGTH)]


class Field(StrEnum):
    """Where a word stands. It ends the word's key, so that each field has a rarity of its own."""

    TEXT = ""
    TITLE = "."
    PATH = "/"


FIELD_WEIGHTS = {Field.TEXT: 6, Field.TITLE: 4, Field.PATH: 5}
#: What a name gains by its kind. Definitions come before uses, which are all the kinds not listed.
KIND_SCORES = {
    **{"class": 120, "function": 110, "method": 100, FILE: 100, "enum": 100, "type": 90, "macro": 90},
    **{"constant": 90, "env": 80, "option": 80, "variable": 70, "target": 70, "binding": 70},
    **{"heading": 50, "key": 50, "concept": 0},
}
USE_SCORE = -40
#: What the text of each kind of file counts, in tenths.
PRIORS: dict[str, int] = {
    **{FileKind.LIBRARY: 10, FileKind.CONFIG: 6, FileKind.BUILD: 7, FileKind.EXAMPLE: 4},
    **{FileKind.DOCS: 4, FileKind.TEST: 4, FileKind.GENERATED: 3},
}
ASKED_PRIOR = 20
#: What a query says, in lower-case words, to ask for a kind of file. These words are then no subject.
ASKS_FOR = {
    FileKind.TEST: "^(unit )?tests?(?= (for|of|that) )|^(which|what) tests?(?= )|^tests(?= )"
    "|(?<= )(tested|tests$|tests(?= (for|of|that) ))",
    FileKind.DOCS: "(?<![^ ])(docs|documentation|documented|guide|tutorial)(?![^ ])",
    FileKind.EXAMPLE: "(?<![^ ])examples?(?![^ ])",
}
#: How many files are read, and what their best passage and their best line count beside the whole file.
READ_FILES = 10
PASSAGE_WEIGHT, LINE_WEIGHT = 14, 55
#: What a file gains, in per cent, from a name that has all the words.
NAME_BONUS = 20
#: The kinds of file whose strings a user sees.
MAKES_MESSAGES = (FileKind.LIBRARY, FileKind.BUILD, FileKind.CONFIG)
#: How much of the table of names one query loads, unless the user asks for more.
NAME_BYTES = 350_000
