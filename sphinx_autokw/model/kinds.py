"""The kinds of things. Where `files.jsonl` has one, it is spelled as its value here."""

from enum import StrEnum, auto


class FileKind(StrEnum):
    """What a file is for."""

    LIBRARY = auto()
    TEST = auto()
    EXAMPLE = auto()
    DOCS = auto()
    CONFIG = auto()
    BUILD = auto()
    GENERATED = auto()


class MachineMade(StrEnum):
    """Why nobody writes a file by hand."""

    GENERATED = auto()
    MINIFIED = auto()
    LOCK_FILE = auto()
    #: It stands for a large file that git keeps elsewhere.
    LFS_POINTER = auto()


class SymbolKind(StrEnum):
    """What a definition is. `Symbol.label` has its language's own word."""

    CLASS = auto()
    FUNCTION = auto()
    METHOD = auto()
    CONSTANT = auto()
    VARIABLE = auto()
    TYPE = auto()
    NAMESPACE = auto()
    ENUM = auto()
    MACRO = auto()
    HEADING = auto()
    KEY = auto()
    #: Of a build file.
    TARGET = auto()
    #: A name that native code gives to another language, where no definition of its own stands for it.
    BINDING = auto()


FUNCTION_KINDS = (SymbolKind.FUNCTION, SymbolKind.METHOD)
VALUE_KINDS = (SymbolKind.VARIABLE, SymbolKind.CONSTANT)
#: They give a file its structure, and are no code themselves.
GROUPING_KINDS = (SymbolKind.HEADING, SymbolKind.KEY, SymbolKind.NAMESPACE)
#: The definitions that hold code to run.
CODE_KINDS = (SymbolKind.CLASS, *FUNCTION_KINDS)
#: The labels of methods that are read or assigned like a value.
ACCESSORS = ("property", "getter", "setter")


class KeywordKind(StrEnum):
    """What a keyword that is no definition stands for."""

    IMPORT = auto()
    EXCEPTION = auto()
    ENV = auto()
    OPTION = auto()
    KEY = auto()
    #: A Python name that native code binds.
    BINDING = auto()
    #: A code span of a document, or a program that a script runs.
    CODE = auto()
    CONCEPT = auto()


class NoteKind(StrEnum):
    """The section that shows a note."""

    PATTERNS = auto()
    PERFORMANCE = auto()
    SECURITY = auto()
    #: An entry point.
    ARCHITECTURE = auto()
    #: A TODO.
    ANALYSIS = auto()


class Role(StrEnum):
    """What a reference does with what it names. Of several on one line, the first listed here counts."""

    CONSTRUCT = auto()
    CALL = auto()
    INHERIT = auto()
    DECORATE = auto()
    WRITE = auto()
    READ = auto()
    ANNOTATE = auto()
    IMPORT = auto()
    #: In a string, a document or a configuration file.
    MENTION = auto()


class CitationKind(StrEnum):
    """How a document names code."""

    ROLE = auto()
    DIRECTIVE = auto()
    #: The definition that `literalinclude` takes from a file.
    INCLUDED = auto()
    #: The text at which an included part of a file starts or ends.
    MARKER = auto()
    SPAN = auto()
    BLOCK = auto()
    #: In a code block whose imports give its whole dotted name.
    IMPORTED = auto()


class Indirection(StrEnum):
    """How code may come to run a definition that it is not sure to name."""

    #: By a computed name, from a table or an attribute, or on an object that has one of several types.
    DISPATCH = auto()
    #: It is handed the function as an argument.
    CALLBACK = auto()
    #: It is what a decorator or a descriptor puts before the definition that is named.
    WRAPPER = auto()
    #: A guess: the object's type is unknown, and few classes have a method of that name.
    NAMESAKE = auto()


class Gap(StrEnum):
    """Why the code does not show what a call runs."""

    COMPUTED_NAME = auto()
    COMPUTED_IMPORT = auto()
    #: It calls a value, and no function is seen to get there.
    UNKNOWN_FUNCTION = auto()
    #: It calls a method that many classes have, on an object of unknown type.
    UNKNOWN_OBJECT = auto()


class ImportMark(StrEnum):
    """Why an import may not run when its file is loaded."""

    OPTIONAL = auto()
    LAZY = auto()
    TYPING_ONLY = auto()
    #: It stands under an `#if` other than its header's guard.
    CONDITIONAL = auto()
    #: It only says that the other file is part of this module, as Rust's `mod` does. It is no dependency.
    DECLARATION = auto()
    #: A hyperlink in the prose of a notebook. It is no dependency either.
    LINK = auto()


class Origin(StrEnum):
    """Where an import leads."""

    PROJECT = auto()
    STANDARD = auto()
    THIRD_PARTY = auto()
    #: It points into the project, where there is no such file.
    MISSING = auto()


class Companion(StrEnum):
    """What one half of a pair of files is to the other."""

    HEADER = auto()
    STUB = auto()
    IMPLEMENTATION = auto()
