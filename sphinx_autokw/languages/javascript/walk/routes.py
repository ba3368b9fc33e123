"""Reads the routes of Express, Koa, Fastify and Hono, and gives each nameless handler a symbol."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tree_sitter import Node

from ....model.facts import Symbol
from ....model.kinds import FUNCTION_KINDS, SymbolKind
from ....model.wiring import Route, Template
from ...syntax.expressions import UNKNOWN, Operation, Space, defined
from ...syntax.tree import parts
from ..library import HANDLER, HTTP_METHODS
from ..patterns import FUNCTION_VALUES, arguments_of, called_word, string_of, unwrapped
from .addresses import expression_of, numbered, template_of, written
from .constants import option_of, value_of
from .routers import router_of
from .state import ScriptWalk

ROUTING_CALLS = frozenset((*HTTP_METHODS, "all", "route"))
#: The usual names of what only passes a handler's errors on: `asyncHandler(show)`.
_WRAPPER = re.compile(r"(?i)async|catch|wrap|^handle")
_NOT_HANDLERS = ("object", "string", "template_string", "number", "true", "false", "null", "undefined")
_WILDCARD = re.compile(r"\{(/?)\*\w+\}|:\w+(?:\(\.[*+]\)|\{\.[*+]\}|[*+])|\(\.\*\)|\*\w*")
#: Express 5 writes `/pets{/:id}` for `/pets/:id?`.
_OPTIONAL = re.compile(r"\{(/?:\w+)\}")
_CONSTRAINT = re.compile(r"(:\w+)(?:\([^()]*\)|\{[^{}]*\})")


@dataclass(frozen=True)
class _Declared:
    router: str
    methods: tuple[str, ...]
    addresses: list[Template]
    handler: Node
    #: The node whose line is the route's.
    at: Node


def note_route(walk: ScriptWalk, call: Node, word: str) -> tuple[bool, Symbol | None]:
    """Record a call if it declares a route. Gives whether it does, and the symbol of a nameless handler."""
    route = _declared(walk, call, word)
    if route is None:
        return False, None
    if walk.is_in_test:
        walk.has_test_server = True
        return True, None
    named = _named_handler(walk, route.handler)
    handler, symbol = expression_of(walk, named), None
    if handler is UNKNOWN or handler.operation is Operation.BUILT_IN:
        symbol = _add_handler(walk, route, call)
        handler = defined(symbol.name, Space.FUNCTION)
    line, shown = walk.tree.line(route.at), written(walk, named) if named and not symbol else ""
    walk.routes += [
        Route(route.methods, each, line, route.router, numbered(walk, handler), written=shown)
        for each in route.addresses
    ]
    return True, symbol


def _declared(walk: ScriptWalk, call: Node, word: str) -> _Declared | None:
    callee, arguments = call.child_by_field_name("function"), arguments_of(call)
    receiver = callee and callee.child_by_field_name("object")
    if not callee or not receiver or not arguments:
        return None
    methods: tuple[str, ...] = (word.upper(),) if word in HTTP_METHODS else ()
    address, handler = _chain_address(walk, receiver), arguments[-1]
    if word == "route":
        options = arguments[0]
        address, methods = option_of(walk, options, "url", "path"), _methods(walk, options)
    elif address is None and len(arguments) > 1:
        address = arguments[0]
    if address is None:
        return None
    if handler.type == "object":
        # Fastify takes the handler among the options too.
        own = (each for each in parts(handler) if walk.tree.field(each, "name") == "handler")
        handler = option_of(walk, handler, "handler") or next(own, handler)
    choices = value_of(walk, address) or address
    addresses = [_address(walk, each) for each in (parts(choices) if choices.type == "array" else [address])]
    is_literal = all(isinstance(each[0], str) and each[0][0] in "/{" for each in addresses if each)
    router = router_of(walk, receiver, may_guess=is_literal and all(addresses))
    if router is None or handler.type in _NOT_HANDLERS:
        return None
    return _Declared(router, methods, addresses, handler, callee.children[-1])


def _chain_address(walk: ScriptWalk, receiver: Node | None) -> Node | None:
    """The address in `router.route("/pets").get(...)`, which the rest of the chain shares."""
    while (receiver := value_of(walk, receiver)) and (callee := receiver.child_by_field_name("function")):
        word, arguments = called_word(walk.tree, receiver), arguments_of(receiver)
        if word == "route":
            return arguments[0] if len(arguments) == 1 else None
        inner = callee.child_by_field_name("object")
        if word not in ROUTING_CALLS or inner is None or inner.type != "call_expression":
            break
        receiver = inner
    return None


def _methods(walk: ScriptWalk, options: Node) -> tuple[str, ...]:
    given = option_of(walk, options, "method")
    listed = parts(given) if given and given.type == "array" else [given]
    return tuple(each.upper() for each in filter(None, (string_of(walk.tree, each) for each in listed)))


def _address(walk: ScriptWalk, node: Node) -> Template:
    def plain(text: str) -> str:
        text = _WILDCARD.sub(lambda found: (found[1] or "") + "{*rest}", text)
        return _CONSTRAINT.sub(r"\1", _OPTIONAL.sub(r"\1?", text))

    return tuple(plain(each) if isinstance(each, str) else each for each in template_of(walk, node))


def _named_handler(walk: ScriptWalk, node: Node | None) -> Node | None:
    """The name in `show`, `asyncHandler(show)` or `pets.show.bind(pets)`."""
    while (node := unwrapped(node)) and (callee := node.child_by_field_name("function")):
        word, arguments = called_word(walk.tree, node), arguments_of(node)
        if word == "bind":
            node = callee.children[0]
        elif len(arguments) == 1 and _WRAPPER.search(word):
            node = arguments[0]
        else:
            return node if word == "require" else None
    return None if node is None or node.type in (*FUNCTION_VALUES, "method_definition") else node


def _add_handler(walk: ScriptWalk, route: _Declared, call: Node) -> Symbol:
    """Its name is the method and the address below its router: `GET /pets/:id`."""
    parts_shown = (each if isinstance(each, str) else f"<{each.written}>" for each in route.addresses[0])
    title = plain = f"{'/'.join(route.methods) or 'ALL'} {''.join(parts_shown)}".rstrip()
    parent = walk.owner.name if walk.owner and walk.owner.kind in FUNCTION_KINDS else ""
    count = 1
    while (name := f"{parent}.{title}" if parent else title) in walk.defined_names:
        count += 1
        title = f"{plain} ({count})"
    lines = walk.tree.line(route.at), walk.tree.lines.at(call.end_byte - 1)
    symbol = Symbol(name, SymbolKind.FUNCTION, *lines, parent, title, route.at.start_byte, HANDLER)
    walk.add_symbol(symbol, static=True)
    walk.defined_names.add(name)
    return symbol
