"""Reads requests whose address is written out: `fetch`, axios, supertest, generated clients and the like."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from ....model.facts import Symbol
from ....model.wiring import Computed, Request, Template
from ...syntax.tree import children, first_part
from ..library import HTTP_METHODS
from ..patterns import FUNCTION_VALUES, arguments_of, called_word, string_of, unwrapped
from .addresses import expression_of, imported_name, numbered, template_of
from .constants import option_of, value_of
from .routers import router_of
from .state import ScriptWalk

#: The functions that take an address first, and ask with GET unless they are told otherwise.
_FETCHERS = ("fetch", "$fetch", "ofetch", "useFetch", "EventSource", "inject", "ajax", "getJSON")
#: The clients that put no base before an address.
_DIRECT = re.compile(
    r"(?:(?:window|globalThis|self|event)\.)?fetch|[$o]fetch|useFetch|EventSource|\w+\.inject|\$(?:\.\w+)?|cy|app"
)
#: The usual names of a client, and of a function that wraps one.
_CLIENT = re.compile(
    r"(?i)(?!create|mock|build|parse|handle)[\w$]*(?:api|client|https?|request|axios|agent|service|instance"
    r"|fetch(?:er|json|url)?)|ky|got|\$|jQuery|useSWR"
)
_TEST_CLIENTS = ("supertest", "supertest.agent", "chai.request", "chai-http.request.execute")
_METHODS = {each: each.upper() for each in HTTP_METHODS} | {"del": "DELETE"}
_ADDRESS = re.compile(r"(?:https?:)?/\S*$")
#: Markup, selectors and sentences have slashes too.
_NO_ADDRESS = re.compile(r"^[^?#]*[\s<\[]")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_WRITTEN_METHOD = re.compile(r"""\bmethod: ["'](\w+)["']""")


def may_request(word: str) -> bool:
    """Whether a call whose callee ends in this word may be a request."""
    return word.lower() in _METHODS or word in (*_FETCHERS, "open", "URL") or bool(_CLIENT.fullmatch(word))


def note_request(walk: ScriptWalk, call: Node, word: str) -> None:
    """Record a call if it is a request."""
    callee = call.child_by_field_name("function") or call.child_by_field_name("constructor")
    arguments = arguments_of(call)
    if callee is None or not arguments or (walk.has_test_server and walk.is_in_test):
        return
    if word in ("open", "URL"):
        _note_by_convention(walk, call, arguments)
        return
    receiver = callee.child_by_field_name("object")
    method, address = _asked(walk, word, receiver, arguments)
    if address is None:
        return
    client = receiver if receiver and word.lower() in (*_METHODS, "request") else callee
    application = _application(walk, client)
    is_direct = application is not None or _DIRECT.fullmatch(walk.tree.text_of(client))
    _add(walk, address, method, () if is_direct else _base(walk, client), application or "")


def _asked(
    walk: ScriptWalk, word: str, receiver: Node | None, arguments: list[Node]
) -> tuple[str, Node | None]:
    """The method and the address of a call, in whichever way its client takes them."""
    first, method = arguments[0], _METHODS.get(word.lower(), "")
    options = next((each for each in arguments[:2] if each.type == "object"), None)
    if options == first or not (method or first.type == "string" or word in _FETCHERS):
        address = option_of(walk, options, "url") if method else option_of(walk, options, "url", "path")
        if address:
            return method or _method_in(walk, options), address
    if method:
        # A mock server declares its answers in the same words. Only jQuery takes a callback there.
        has_callback = arguments[-1].type in FUNCTION_VALUES and walk.tree.text_of(receiver) != "$"
        return method, first if not has_callback and _is_client(walk, receiver) else None
    if len(arguments) == 1:
        return "GET" if word in (*_FETCHERS, "axios") else "", first
    method = _METHODS.get((string_of(walk.tree, first) or "").lower(), "")
    return (method, arguments[1]) if method else (_method_in(walk, arguments[1]), first)


def _note_by_convention(walk: ScriptWalk, call: Node, arguments: list[Node]) -> None:
    """`XMLHttpRequest`'s `open`, and the clients that OpenAPI Generator writes for axios."""
    first = walk.tree.text_of(arguments[0])
    if len(arguments) > 1 and first[1:-1].lower() in HTTP_METHODS:
        _add(walk, arguments[1], first[1:-1].upper(), ())
    elif first == "localVarPath" and (method := _WRITTEN_METHOD.search(walk.tree.text, call.end_byte)):
        _add(walk, value_of(walk, arguments[0]) or arguments[0], method[1], (Computed("basePath"),))


def _is_client(walk: ScriptWalk, receiver: Node | None) -> bool:
    receiver = unwrapped(receiver)
    if receiver is None or imported_name(walk, receiver).startswith("msw"):
        return False
    word = called_word(walk.tree, receiver) or walk.tree.field(receiver, "property")
    if _CLIENT.fullmatch(word or (walk.tree.text_of(receiver) if receiver.type == "identifier" else "")):
        return True
    return _application(walk, receiver) is not None or base_of(walk, value_of(walk, receiver)) is not None


def _application(walk: ScriptWalk, client: Node) -> str | None:
    """The router that supertest's `request(app)` asks, which may be empty. Nothing for other clients."""
    made = value_of(walk, client)
    if made is None or imported_name(walk, made.child_by_field_name("function")) not in _TEST_CLIENTS:
        return None
    given = next(iter(arguments_of(made)), None)
    value = value_of(walk, given)
    if value and value.type == "call_expression" and called_word(walk.tree, value) != "require":
        value = value.child_by_field_name("function")
    return router_of(walk, given) or numbered(walk, expression_of(walk, value))


def _method_in(walk: ScriptWalk, options: Node | None) -> str:
    """Empty where the options may set it in a way that is not written out."""
    given, literal = option_of(walk, options, "method", "type"), value_of(walk, options)
    if given is None:
        return (
            "GET" if literal and literal.type == "object" and not children(literal, "spread_element") else ""
        )
    return _METHODS.get((string_of(walk.tree, value_of(walk, given)) or "").lower(), "")


def base_of(walk: ScriptWalk, made: Node | None) -> Template | None:
    """The base address of the client that `axios.create({...})` or one of its relatives makes."""
    if made is None or called_word(walk.tree, made) not in ("create", "extend", "createClient"):
        return None
    base = option_of(walk, next(iter(arguments_of(made)), None), "baseURL", "baseUrl", "prefixUrl")
    return template_of(walk, base) if base else None


def note_value(walk: ScriptWalk, symbol: Symbol | None, value: Node | None) -> None:
    """Note a variable's value if it is a router, or if other files may use it as an address or a client."""
    if value is None:
        return
    if walk.imports_server and value.type in ("call_expression", "new_expression", "assignment_expression"):
        router_of(walk, value)
    if symbol:
        is_text = value.type in ("string", "template_string", "binary_expression")
        address = template_of(walk, value) if is_text else base_of(walk, value) or ()
        if any(isinstance(each, str) and _ADDRESS.match(each) for each in address):
            walk.addresses[symbol.name] = address


def _base(walk: ScriptWalk, client: Node) -> Template:
    known = base_of(walk, value_of(walk, client))
    return known or (Computed("baseURL", numbered(walk, expression_of(walk, client))),)


def _add(walk: ScriptWalk, node: Node, method: str, base: Template, application: str = "") -> None:
    address = tuple(_with_placeholders(template_of(walk, node)))
    text = "".join(each for each in address if isinstance(each, str))
    is_constant = node.type in ("identifier", "member_expression") and walk.tree.text_of(node).isupper()
    if not address or ("/" not in text and not is_constant) or _NO_ADDRESS.search(text):
        return
    if isinstance(address[0], Computed) or "://" in address[0]:
        base = base if is_constant else ()
    elif base and not address[0].startswith("/"):
        base += ("/",)
    linked = next(_fragments(node), None)
    place = (linked.start_byte, linked.end_byte - linked.start_byte) if linked else (node.start_byte, 0)
    owner = walk.owner.name if walk.owner else ""
    walk.requests.append(Request(*place, owner, method, (*base, *address), program=application))


def _with_placeholders(address: Template) -> Iterator[str | Computed]:
    """A generated client writes a parameter as `{id}`."""
    for part in address:
        pieces = _PLACEHOLDER.split(part) if isinstance(part, str) else []
        for position, piece in enumerate(pieces):
            if piece:
                yield Computed(piece) if position % 2 else piece
        if not pieces:
            yield part


def _fragments(address: Node) -> Iterator[Node]:
    """The stretches of text in an address that hold a slash."""
    pending = [address]
    while pending:
        node = pending.pop()
        if node.type == "string_fragment" and b"/" in (node.text or b""):
            yield node
        elif node.type in ("call_expression", "member_expression"):
            pending += filter(None, [first_part(node)])
        else:
            pending += reversed(node.named_children)
