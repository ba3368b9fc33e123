"""Scans a Vue or Svelte file: its scripts, its template, and the component that they make."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from tree_sitter import Node

from ...model.facts import Facts, Problem, Source, Symbol
from ...model.kinds import Role, SymbolKind
from ..syntax.expressions import Expression, Space, defined, instance, member
from ..syntax.grammar import DefinitionNode
from ..syntax.scanner import scan
from ..syntax.surface import Binding
from ..syntax.tree import Tree, children, parts
from ..syntax.walk import Handlers
from .grammar import GRAMMAR
from .library import COMPONENT, DEFAULT, EXPORTS
from .markup import Span, Tag, read_markup
from .patterns import arguments_of, unwrapped
from .walk.program import finish_program
from .walk.state import ScriptWalk
from .walk.templates import Template
from .walk.types import TYPE_AND_VALUE

_RUNES = ("$state", "$derived", "$effect", "$props", "$bindable", "$inspect", "$host")
_NAME_OPTION = re.compile(r"""\b(?:default\s*|define(?:Component|Options)\()\{\s*name:\s*["']([\w-]+)""")
_WORD = re.compile(r"[^\W\d][\w$]*")


@dataclasses.dataclass(frozen=True)
class _Component:
    name: str
    markup: list[Tag | Span]
    is_svelte: bool
    #: The template sees the names of the scripts, and not only the members of the component.
    sees_scripts: bool


def scan_component(source: Source) -> Facts:
    """The facts of a component's file. The component is a class that owns the template and the setup code."""
    text, is_svelte = source.text, source.language == "svelte"
    markup = list(read_markup(text, is_svelte=is_svelte))
    blocks = [each for each in markup if isinstance(each, Tag) and each.is_top and each.content]
    scripts = [each for each in blocks if each.name == "script"]
    code = _only([each.content for each in scripts if each.content], text)
    has_setup = any(each.value_of("setup", text) is not None for each in scripts)
    component = _Component(_name_of(source.name, code), markup, is_svelte, is_svelte or has_setup)

    handlers = Handlers(GRAMMAR.handlers)
    handlers("program")(partial(_visit_component, component))
    if is_svelte:
        handlers("identifier")(_visit_svelte_identifier)
    has_jsx = any(each.value_of("lang", text) in ("jsx", "tsx") for each in scripts)
    grammar = dataclasses.replace(
        GRAMMAR,
        parsers={source.language: GRAMMAR.parsers["tsx" if has_jsx else "typescript"]},
        definitions={**GRAMMAR.definitions, "object": SymbolKind.NAMESPACE},
        refine=partial(_refine, component.name),
        handlers=handlers,
    )
    facts = scan(source, grammar, code)
    for unread in (each for each in blocks if each.name == "template"):
        message = "This template is not written in HTML, so the names that it uses are missing."
        facts = replace(facts, gap=Problem(message, text.count("\n", 0, unread.start) + 1))
    # Pygments knows Vue's markup too.
    return facts if is_svelte else replace(facts, tokens=b"")


def _only(spans: list[Span], text: str) -> str:
    """The text with all but these stretches blanked."""
    pieces, end = [], 0
    for start, stop in spans:
        pieces += [re.sub(r"[^\n]", " ", text[end:start]), text[start:stop]]
        end = stop
    return "".join(pieces)


def _name_of(file_name: str, code: str) -> str:
    """The file's stem, where that can serve as a name and the scripts do not define it."""
    exported_class = re.search(r"\bexport\s+default\s+class\s+(?!extends\b)(\w+)", code)
    if exported_class:
        return exported_class[1]
    stem = file_name.partition(".")[0]
    if stem == "index" and (option := _NAME_OPTION.search(code)):
        stem = option[1]
    if stem == "index" or not re.fullmatch(r"[^\W\d][\w-]*", stem):
        return DEFAULT
    definition = rf"\b(?:class|function|const|let|var|enum|interface)\s+{stem}\b|\btype\s+{stem}\s*[=<]"
    return DEFAULT if re.search(definition, code) else stem


def _options_in(exported: Node | None) -> Node | None:
    """The object in `export default {...}` or `export default defineComponent({...})`."""
    exported = unwrapped(exported)
    options = next(iter(arguments_of(exported)), exported)
    return options if options and options.type == "object" else None


def _refine(name: str, tree: Tree, found: DefinitionNode) -> Iterator[DefinitionNode]:
    """The functions among a component's options are its methods."""
    keyword = next(iter(children(found.node.parent, DEFAULT)), None)
    options = keyword and _options_in(found.node)
    if options:
        yield DefinitionNode(
            found.node, keyword, SymbolKind.CLASS, COMPONENT, None, options, title=name, listed=False
        )
    elif found.node.type != "object":
        yield from GRAMMAR.refine(tree, found)


def _visit_component(component: _Component, walk: ScriptWalk, program: Node) -> None:
    name = component.name
    symbol = next((each for each in walk.symbols if each.name == name), None)
    if symbol is None:
        last_line = walk.tree.lines.at(len(walk.tree.text.rstrip()))
        symbol = Symbol(name, SymbolKind.CLASS, 1, last_line, "", name, label=COMPONENT)
        # A script that imports a type of the component's name means that type.
        walk.add_symbol(symbol, space=TYPE_AND_VALUE, static=True)
    this = instance(defined(name))
    walk.bindings.append(Binding(EXPORTS, DEFAULT, defined(name, Space.ANY), exported=True))
    for statement in parts(program):
        exported = statement.child_by_field_name("value") if children(statement, DEFAULT) else None
        with walk.owned_by(None if statement.type == "import_statement" else symbol):
            options = _options_in(exported)
            if options:
                _add_options(walk, options, symbol, this)
            walk.visit(exported or statement)
    with walk.owned_by(symbol), walk.block():
        if not component.sees_scripts:
            for word in set(_WORD.findall(walk.tree.text)):
                walk.bind(word, member(this, word, Space.TERM), Space.ANY)
        Template(walk, is_svelte=component.is_svelte).visit(component.markup)
    finish_program(walk, program)


def _add_options(walk: ScriptWalk, options: Node, component: Symbol, this: Expression) -> None:
    """Vue itself calls the functions that stand directly in the options, such as `mounted`."""
    walk.receivers[options.id] = this
    walk.component = component
    for each in parts(options):
        key = each.child_by_field_name("key") or each.child_by_field_name("name")
        hook = walk.symbol_at(key)
        if key and hook:
            walk.imply(key, defined(hook.name, Space.TERM))


def _visit_svelte_identifier(walk: ScriptWalk, node: Node) -> Expression | None:
    """`$name` is the value of the store `name`."""
    word = walk.tree.text_of(node)
    if not word.startswith("$") or word in _RUNES or word in walk.defined_names or walk.local(word):
        return GRAMMAR.handlers.by_type[node.type](walk, node)
    walk.value_words.add(word[1:])
    store, is_reference = walk.lookup(word[1:], Space.TERM)
    if is_reference:
        walk.refer(node, store, Role.READ)
    return None
