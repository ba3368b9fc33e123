"""One file's bytes in, its facts out. This is all that a worker does."""

from __future__ import annotations

import re
from importlib.util import decode_source
from io import BytesIO, TextIOWrapper

from msgspec.structs import replace
from pygments.lexer import Lexer

from ..languages.protocol import Language
from ..languages.table import language_of, language_of_script
from ..model.facts import Facts, Problem, Source
from ..model.kinds import FileKind, MachineMade
from ..model.markup import Tag, descendants
from ..model.record import digest
from ..text.comments import todos
from ..text.highlight import highlight, lexer_for_file, lexer_for_language
from ..text.purpose import purpose_of
from ..text.tokens import Style, Tokens
from .machine_made import machine_made
from .reach_words import reach_words_of

_OPENING_COMMENTS, _COMMENT = re.compile(r"(?:(?:#.*)?\n){1,40}").match, re.compile(r"#.*")
#: A second level shows them to be Markdown's.
_HEADINGS = re.compile(r"# .*\n\n+## ").match
#: Where Pygments has another name than people use.
_NAMES = {"S": "R", "Cheetah": "Template", "Smarty": "Template", "Transact-SQL": "SQL", "Bash": "Shell"}
_IS_BAZELS = re.compile(r"BUILD|WORKSPACE|BUCK|.*\.(?:bzl|bazel)").fullmatch
#: Pygments gives these suffixes to a rare language, but most files that have them are something else.
_IS_AMBIGUOUS = re.compile(
    r".*\.(?:[abgkquvx23469]|inc|def|mod|pack|pro|cls|mc|mac|do|art|als|bb|ls|mo|pan|ha|fs|sig|prg|src|tst)"
    r"|.*(?:\d|log)\.\d"
).fullmatch


def scan_file(name: str, content: bytes, problem: Problem | None = None) -> Facts:
    """Analyse a file. Given a `problem`, only decode it, so that its page can still list it."""
    language = language_of(name) or language_of_script(name, content) or _unscanned_language(name)
    language_name = language.name_for(name)
    text = _decode(content, language.id)
    if isinstance(text, Problem):
        return Facts(language.id, language_name, problem=text)
    source = Source(name, language.id, text)
    # A notebook's own text holds its outputs, which are never shown.
    listed = "" if language.id == "notebook" else text
    if problem:
        return Facts(language.id, language_name, listed, problem=problem)
    made = machine_made(source)
    if made in (MachineMade.MINIFIED, MachineMade.LOCK_FILE, MachineMade.LFS_POINTER):
        return Facts(language.id, language_name, listed, machine_made=made)
    facts = language.scan(source)
    # A scanner gives a text of its own where the file's is not what people read, as in a notebook.
    text = facts.text.replace("\0", " ") or listed
    tokens = facts.tokens or highlight(text, _lexer(name, language)) or _opening_comments(text, language)
    facts = replace(
        facts,
        language=language.id,
        language_name=language_name,
        text=text,
        tokens=tokens,
        machine_made=made,
        notes=facts.notes + todos(text, tokens),
    )
    facts = replace(facts, doc=purpose_of(facts, _is_script(language, text)))
    facts = replace(facts, mentions=_mentions(facts), reach_words=reach_words_of(facts))
    return replace(facts, interface=digest(language.interface(facts)))


def _unscanned_language(name: str) -> Language:
    """One that only Pygments knows."""
    lexer = _guessed_lexer(name)
    # Pygments reads Bazel's files and SCons's as Python, but they are no modules.
    if lexer.name == "Python":
        return Language("python-like", "Starlark" if _IS_BAZELS(name) else "Python", files="")
    return Language(
        next(iter(lexer.aliases), "text"),
        _NAMES.get(lexer.name) or lexer.name.removesuffix(" only"),
        files="",
    )


def _lexer(name: str, language: Language) -> Lexer:
    if language.files:
        return lexer_for_language(language.id)
    return _guessed_lexer(name)


def _guessed_lexer(name: str) -> Lexer:
    # A small `.r` is R too, and not REBOL.
    return lexer_for_file("" if _IS_AMBIGUOUS(name) else re.sub(r"\.r$", ".R", name))


def _opening_comments(text: str, language: Language) -> bytes:
    """A file of settings in no known language mostly has the comments of a shell."""
    tokens = Tokens()
    opening = _OPENING_COMMENTS(text) if language.id == "text" else None
    if opening and opening[0].count("#") > 1 and not _HEADINGS(opening[0]):
        for comment in _COMMENT.finditer(opening[0]):
            tokens.add(*comment.span(), Style.COMMENT)
    return tokens.pack()


def _is_script(language: Language, text: str) -> bool:
    if language.files:
        return language.kind in (FileKind.CONFIG, FileKind.BUILD)
    return text.startswith("#!")


def _mentions(facts: Facts) -> tuple[tuple[str, str], ...]:
    docs = [("", facts.doc), *((symbol.name, symbol.doc) for symbol in facts.symbols)]
    nodes = ((name, node) for name, doc in docs if doc for node in descendants((*doc.summary, *doc.rest)))
    return tuple(dict.fromkeys((name, node.value) for name, node in nodes if node.tag == Tag.REF))


def _decode(content: bytes, language: str) -> str | Problem:
    if b"\0" in content:
        return Problem("It holds NUL bytes, as binary files and UTF-16 do. Save it as UTF-8.")
    try:
        if language == "python":
            return decode_source(content)
        return TextIOWrapper(BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        byte = error.object[error.start]
        return Problem(f"Byte 0x{byte:02x} is not valid {error.encoding.upper()}. Save it as UTF-8.", line)
    except (SyntaxError, LookupError, UnicodeError) as error:
        return Problem(f"Its encoding cannot be read ({error}). Save it as UTF-8.", 1)
