"""The weights, limits and patterns of the search. The browser gets every upper-case name with the data.

So each is plain JSON, and each pattern means the same to Python and to JavaScript.
"""

from ...model.kinds import FileKind, KeywordKind, SymbolKind
from ...scan import searchable

FILE, FOLDER = searchable.FILE, "folder"
#: A posting gives its kind by its position here.
KINDS = tuple(dict.fromkeys(map(str, (*SymbolKind, *KeywordKind, FILE, FOLDER))))
#: The kinds that words find. The others are found by their names alone.
TEXT_KINDS = (*SymbolKind, FILE)
#: The first character of a key tells what the rest is. `postings` says what each leads to.
WORD, NAME, SPELLING, MESSAGE, KIND = "wnsmk"
KEY_LENGTH = 32

# Reading a query

#: The rest of a longer query is not read, but for the end, where a traceback has its point.
MAX_QUERY, MAX_END = 20_000, 2000
#: A query of more words is long. It is a report if it has several lines, or more words still.
SHORT_QUERY, ONE_LINE_QUERY = 30, 80
#: A box of one line shows a pasted line break so.
LINE_BREAK = "↵"
MAX_TITLE = 200
MAX_TERMS, MAX_SPELLED, MAX_FRAMES = 48, 16, 60
#: What a word of the first line counts. One of the other lines counts the logarithm of how often it is there.
TITLE_WEIGHT = 3
#: What a word counts that only stands for one of the query: two joined, or a completed or a mended one.
JOINED_SHARE, GUESS_SHARE = 0.4, 0.8
RARITY_POWER = 0.75
TRACEBACK = r'^(?:Traceback \(|File ")'
ADDRESS = r"https?://\S+"
#: Each gives a path, a line and a function's name. The first is Python's, whose paths may hold spaces.
FRAMES = (
    r'File "([^"\n]+)", line (\d{1,9})(?:, in (\w+))?',
    r"""(?<![^\s'`(<\[=])([^\s"'`(<\[=]+?\.[A-Za-z][a-z]{0,3})(?![\w/-]|\.\w)(?:(?::|#L|\()(\d{1,9})(?!\w))?"""
    r"(?:[,:]? in (?:\w+\.)*(\w+))?",
)
TEST_ID = r"""(?<![^ "':])([^ "':]+\.[A-Za-z]+)::([^ \[(]+)"""
INSTALLED = r"^.*/(?:site-packages|dist-packages|node_modules)/"
#: What a path has beyond the name of its module.
MODULE_ENDING = r"(?:/(?:__init__|index|mod))?\.[^./]+$"
#: A word is taken for a name if it has a dot, an underscore or a capital, or if it is called or quoted.
DOTTED_NAME = r"`?[A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)*[(`]?"
LOOKS_LIKE_CODE = r"[._:(`]|.[A-Z]"
#: What a query says, in lower-case words, to ask for a kind of file. These words are then no subject.
ASKS_FOR = {
    FileKind.TEST: "^(unit )?tests?(?= (for|of|that) )|^(which|what) tests?(?= )|^tests(?= )"
    "|(?<= )(tested|tests$|tests(?= (for|of|that) ))",
    FileKind.DOCS: "(?<![^ ])(docs|documentation|documented|guide|tutorial)(?![^ ])",
    FileKind.EXAMPLE: "(?<![^ ])examples?(?![^ ])",
}

# Ranking definitions

#: What each signal of `ranking` adds to a definition's score. `benchmarks/search/fit.py` gives them.
SHORT_WEIGHTS = {
    "file": 4.0, "path": 1.2, "history": 2.2, "file_length": -0.3, "file_named": 2.0, "file_placed": 1.2,
    "body": 3.3, "head": 1.2, "parent": 2.9, "coverage": 1.5, "name_used": 1.4, "named": 1.6, "frame": 1.0,
    "message": 0.0, "complexity": 0.8, "is_class": 0.2, "is_other": -1.0, "is_stub": -1.5,
}  # fmt: skip
LONG_WEIGHTS = {
    "file": 1.3, "path": 0.2, "history": 2.3, "file_length": -0.7, "file_named": 1.3, "file_placed": 2.9,
    "body": 2.0, "head": 1.6, "parent": 1.8, "coverage": 1.4, "name_used": 0.6, "named": 1.8, "frame": 1.2,
    "message": 3.6, "complexity": 0.5, "is_class": -1.5, "is_other": -1.2, "is_stub": -1.5,
}  # fmt: skip
#: What a file's kind adds, and the kind that the query asks for. A minor file is a stub or a copy.
PRIORS: dict[str, float] = {
    FileKind.LIBRARY: 0, FileKind.CONFIG: -1.5, FileKind.BUILD: -1.5, FileKind.EXAMPLE: -6,
    FileKind.DOCS: -6, FileKind.TEST: -7, FileKind.GENERATED: -7,
}  # fmt: skip
ASKED_PRIOR, MINOR_PRIOR, MINOR_WEIGHT = 7, -3, 13
#: Files are read in batches, in the order of their own words, of which the best file has 1, and of these.
READ_FILES = 16
FIRST_HISTORY, FIRST_SPELLED, FIRST_PRIOR = 0.4, 0.3, 0.08
#: What a word weighs in the file's name, its folder's, and any other folder's.
PATH_WEIGHTS = (1, 0.8, 0.57)
#: BM25's constants for a definition: at its usual size, a word on one line counts 1 / (1 + damping).
DAMPING, USUAL_SIZE = 1.2, 25
#: A file has so many hits at most. Each costs the next a little, and one that is close joins the one before.
FILE_HITS, REPEAT_COST, GROUP_MARGIN, GROUP_SIZE = 8, 0.1, 1.0, 3
#: A hit stands at its definition if the name and the summary have this much of what its best line has.
HEAD_SHARE = 0.7

# Ranking names

#: What a name gains by its kind. Definitions come before uses, which are all the kinds not listed.
KIND_SCORES = {
    "class": 120, "function": 110, "method": 100, FILE: 100, "enum": 100, "type": 90, "macro": 90,
    "constant": 90, "env": 80, "option": 80, "variable": 70, "target": 70, "binding": 70,
    "heading": 50, "key": 50,
}  # fmt: skip
NAME_SCORES = {
    "use": -40, "member": -20, "private": -30, "stub": -30, "file": 5,
    "exact": 1000, "last": 900, "slip": 850, "path_slip": 1200,
    "part": 500, "coverage": 200, "bonus": 60,
    "in_name": 50, "in_path": 30, "missing": -100, "place": 3000, "bare_folder": 1090,
}  # fmt: skip
#: So many places of names are read for one query, and so many hits on text come before weaker names.
MAX_NAMES, TEXT_BEFORE_MENTIONS, TEXT_BEFORE_NAMES = 3000, 3, 30
#: A query of more words is no name in parts.
MAX_NAME_WORDS = 4
#: What a name in a sentence may mean.
DEFINING_KINDS = ("class", "function", "method", "enum", "type", "macro", "constant", "variable")
#: A document's code span defines nothing.
MENTION = KeywordKind.CODE
#: Words with spaces between are a name before all else only if they spell one of these, of the library.
LEADING_KINDS = (SymbolKind.CLASS, SymbolKind.FUNCTION, FILE)
#: Shorter names and words are a slip away from too many others. A spelling's key has at most so many letters.
MIN_LETTERS, MIN_WORD_LETTERS, SPELLING_END = 4, 5, 6

# Messages

MAX_MESSAGE_KEYS, MAX_MESSAGES = 40, 5
#: What a message's fit is multiplied by. A test that expects one comes after the code that makes it.
MESSAGE_PRIORS: dict[str, int] = {
    **dict.fromkeys(FileKind, 8),
    FileKind.LIBRARY: 14,
    FileKind.BUILD: 11,
    FileKind.CONFIG: 10,
}
#: What people do not type when they ask a question.
LOOKS_PASTED = r""": |["(<\[=]|(?<![A-Za-z0-9])['/0-9]"""
LOOKS_ASKED = r"^(?:[Hh]ow|[Ww]h(?:ere|at|ich|y|o|en)) "
#: The kinds of file whose strings a user sees.
MAKES_MESSAGES = (FileKind.LIBRARY, FileKind.BUILD, FileKind.CONFIG)
