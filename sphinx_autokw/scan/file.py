"""One file's bytes in, its facts out. This is all that a worker does."""

from __future__ import annotations

from importlib.util import decode_source
from io import BytesIO, TextIOWrapper

from msgspec.structs import replace

from ..languages.table import language_by_id, language_of
from ..model.facts import Facts, Problem, Source
from ..model.kinds import FileKind, MachineMade
from ..model.markup import Tag, descendants
from ..model.record import digest
from ..text.comments import todos
from ..text.highlight import highlight, lexer_for_file, lexer_for_language
from ..text.purpose import purpose_of
from .machine_made import machine_made
from .terms import terms_of


def scan_file(name: str, content: bytes, problem: Problem | None = None) -> Facts:
    """Analyse a file. Given a `problem`, only decode it, so that its page can still list it."""
    language = language_of(name)
    lexer = lexer_for_language(language.id) if language else lexer_for_file(name)
    language_id = language.id if language else next(iter(lexer.aliases), "text")
    language_name = language.name if language else lexer.name.removesuffix(" only")
    text = _decode(content, language_id)
    if isinstance(text, Problem):
        return Facts(language_id, language_name, problem=text)
    # A notebook's own text holds its outputs, which are never shown.
    listed = "" if language_id == "notebook" else text
    if problem:
        return Facts(language_id, language_name, listed, problem=problem)

    source = Source(name, language_id, text)
    made = machine_made(source)
    if made in (MachineMade.MINIFIED, MachineMade.LOCK_FILE):
        return Facts(language_id, language_name, listed, machine_made=made)
    facts = language_by_id(language_id).scan(source)
    # A scanner gives a text of its own where the file's is not what people read, as in a notebook.
    text = facts.text.replace("\0", " ") or listed
    tokens = facts.tokens or highlight(text, lexer)
    facts = replace(
        facts,
        language=language_id,
        language_name=language_name,
        text=text,
        tokens=tokens,
        machine_made=made,
        notes=facts.notes + todos(text, tokens),
    )
    is_script = text.startswith("#!")
    if language:
        is_script = language.kind in (FileKind.CONFIG, FileKind.BUILD)
    facts = replace(facts, doc=purpose_of(facts, is_script))
    facts = replace(facts, terms=terms_of(facts), mentions=_mentions(facts))
    return replace(facts, interface=digest(language_by_id(language_id).interface(facts)))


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
