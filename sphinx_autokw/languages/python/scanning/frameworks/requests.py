"""The calls that ask for a route by its address or its name, and those that run a command by its name."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator

from .....model.kinds import VALUE_KINDS
from .....model.wiring import Request, Template
from ...conventions import HTTP_METHODS
from ..literals import dotted_name, items_of, last_name, positional, text_of
from ..parsing import cst
from .code import Call, Code, Place, argument, keyword

#: By a client's method: the HTTP method that it sends.
_SENDERS = {
    **{method: method.upper() for method in HTTP_METHODS},
    "websocket_connect": "WEBSOCKET",
    "open": "",
}
#: They take the HTTP method first.
_GENERIC_SENDERS = ("request", "stream", "generic")
_IS_CLIENT = re.compile(
    r"client|session|browser|(?:^|[\W_])(?:requests|httpx|http|api|(?:test)?app|[at]?c)$", re.IGNORECASE
).search
_ADDRESS_MAKERS = ("reverse", "reverse_lazy", "url_for", "url_path_for", "redirect", "resolve_url")
_STRINGS = (cst.SimpleString, cst.FormattedString, cst.ConcatenatedString, cst.BinaryOperation)
_IS_ADDRESS_NAME = re.compile(r"prefix|version|url|path|route|api|endpoint|root|base", re.IGNORECASE).search
_IS_ADDRESS_TEXT = re.compile(r"(?:https?://[\w.:-]+)?[\w/{}<>:.~-]{0,100}").fullmatch

#: The names of functions that take a command line. Tests mostly go through a helper of their own.
_RUNS_A_COMMAND = re.compile(
    r"(?:^|_)(?:command|cmd|cli|manage|django_admin)(?:$|_)|(?:^|_)(?:invoke|main|parse_(?:known_)?args)$"
).search
#: A helper that is named after one of these runs none of the project's commands.
_OTHER_PROGRAMS = {"git", "hg", "pip", "docker", "npm", "shell", "sql", "redis"}
#: They take one only from an application, or start a process with it.
_APPLICATION_METHODS = ("find", "execute", "run")
_IS_APPLICATION = re.compile(
    r"(?:^|[\W_])(?:app|(?:get_)?application|cli)(?:$|[\W_])|ApplicationTester"
).search
_STARTS_A_PROCESS = ("run", "call", "check_call", "check_output", "Popen")


def address_constants(code: Code) -> dict[str, Template]:
    """By variable: the strings that another file may build an address from."""
    constants = {}
    for variable in code.found.definitions:
        value = variable.node
        if variable.kind not in VALUE_KINDS or not isinstance(value, _STRINGS):
            continue
        if len(variable.values) == 1 and (_IS_ADDRESS_NAME(variable.short_name) or text_of(value)[:1] == "/"):
            parts = code.template(value, Place(variable.scope, variable.offset))
            texts = [part for part in parts if isinstance(part, str)]
            if (texts or not parts) and all(map(_IS_ADDRESS_TEXT, texts)):
                constants[variable.name] = parts
    return constants


def requests(code: Code, routes: Container[int]) -> Iterator[Request]:
    """`routes` are the ids of the calls that declare a route, and so ask for none."""
    for call in code.calls(*_SENDERS, *_GENERIC_SENDERS):
        if call.receiver and id(call.node) not in routes and (request := _sent(code, call)):
            yield request
    for call in code.calls(*_ADDRESS_MAKERS):
        if name := _route_name(call.node):
            offset, length = _stretch(code, call, name)
            yield Request(offset, length, call.access.within, route_name=name, is_mention=True)
    for call in code.calls(
        *filter(_RUNS_A_COMMAND, code.actions), *{*_APPLICATION_METHODS, *_STARTS_A_PROCESS}
    ):
        if request := (_started if call.callee.startswith("subprocess.") else _run)(code, call):
            yield request
    # A fixture that bears a program's name most likely runs it.
    fixtures = {
        name
        for each in code.found.definitions
        if each.short_name.startswith("test")
        for name, _ in each.requests
    }
    for call in code.calls(*(name for name in fixtures if not _RUNS_A_COMMAND(name))):
        words = _words(code, positional(call.node), call.place) if not call.receiver else ()
        if name := _first_name(words):
            yield _in_a_process(code, call, (call.action, *words), name)


def _sent(code: Code, call: Call) -> Request | None:
    assert call.receiver
    if not (_IS_CLIENT(dotted_name(call.receiver)) or "lient" in code.expression(call.receiver, call.place)):
        return None
    is_generic = call.action in _GENERIC_SENDERS
    method = (
        _SENDERS.get(call.action) or text_of(argument(call.node, 0 if is_generic else 9, "method")).upper()
    )
    written = argument(call.node, int(is_generic), "url", "path")
    if name := _route_name(_leftmost(code, written, call.place)):
        # The name has a link of its own, which only mentions the handler.
        return Request(call.access.offset, 0, call.access.within, method, route_name=name, needs_test=True)
    address = code.template(written, call.place)
    texts = [part for part in address if isinstance(part, str)]
    is_constant = not texts and bool(written and _IS_ADDRESS_NAME(last_name(written)))
    if not is_constant and not (texts and texts[0].startswith(("/", "http"))):
        return None
    offset, length = _stretch(code, call, max(texts, key=len, default=""))
    return Request(offset, length, call.access.within, method, address, needs_test=True)


def _leftmost(code: Code, node: cst.CSTNode | None, place: Place) -> cst.CSTNode | None:
    """An address without the query that is added to it."""
    node, place = code.value(node, place)
    if isinstance(node, cst.BinaryOperation) and text_of(node.right).startswith("?"):
        return code.value(node.left, place)[0]
    return node


def _route_name(node: cst.CSTNode | None) -> str:
    if not isinstance(node, cst.Call) or last_name(node.func) not in _ADDRESS_MAKERS:
        return ""
    name = text_of(argument(node, 0, "viewname", "endpoint"))
    return "" if "/" in name else name


def _stretch(code: Code, call: Call, text: str) -> tuple[int, int]:
    """Where a text stands among a call's arguments, or else the call's place with no length."""
    end = max(argument[2] for argument in call.access.arguments) if call.access.arguments else 0
    found = re.compile(rf"""["'}}]({re.escape(text)})["'{{%\s]""").search(
        code.text, call.access.offset, end + 1
    )
    return (found.start(1), len(text)) if found and text else (call.access.offset, 0)


def _started(code: Code, call: Call) -> Request | None:
    """A command that runs in a process of its own."""
    words = _program_and_words(_words(code, positional(call.node)[:1], call.place))
    return _in_a_process(code, call, words, _first_name(words[1:]) or words[0]) if words else None


def _in_a_process(code: Code, call: Call, words: tuple[str, ...], linked: str) -> Request:
    offset, length = _stretch(code, call, linked)
    return Request(offset, length, call.access.within, words=words, starts_program=True, needs_test=True)


def _run(code: Code, call: Call) -> Request | None:
    """A command that is handed to a test runner, an application or a helper."""
    receiver = (
        f"{dotted_name(call.receiver)} {code.expression(call.receiver, call.place)}" if call.receiver else ""
    )
    asks_cleo = "cleo" in code.packages and call.action == "call" and receiver.startswith("self ")
    asks_application = call.action in _APPLICATION_METHODS and bool(_IS_APPLICATION(receiver))
    if not (_RUNS_A_COMMAND(call.action) or asks_application or asks_cleo):
        return None
    if not _OTHER_PROGRAMS.isdisjoint(call.action.split("_")):
        return None
    given, program = positional(call.node), ""
    if call.action == "invoke" and given and isinstance(given[0], (cst.Name, cst.Attribute)):
        program = code.expression(given.pop(0), call.place)
    line = keyword(call.node, "args", "argv")
    words = _words(code, [line] if line else given, call.place)
    name = _first_name(words)
    if not name and not (program and "runner" in receiver.lower()):
        return None
    offset, length = _stretch(code, call, (text_of(given[0]) if given else "") or name)
    # These look the name up among the project's own commands, whoever asks.
    is_own = call.action == "call_command" or asks_cleo or (call.action == "find" and "cleo" in code.packages)
    return Request(offset, length, call.access.within, words=words, program=program, needs_test=not is_own)


def _first_name(words: tuple[str, ...]) -> str:
    return next((word for word in words if word and word[0] != "-"), "")


def _words(code: Code, nodes: list[cst.BaseExpression], place: Place) -> tuple[str, ...]:
    """A command line, from one string, a list, or a call's arguments."""
    first, there = code.value(nodes[0], place) if nodes else (None, place)
    while isinstance(first, cst.BinaryOperation) and not text_of(first.left):
        first = first.left
    if isinstance(first, (cst.List, cst.Tuple)):
        return tuple(code.string(item, there) for item in items_of(first))
    text = "".join(part if isinstance(part, str) else "\0" for part in code.template(first, there))
    words = ["" if "\0" in word else word for word in text.split()]
    return (*words, *(code.string(node, place) for node in nodes[1:])) if words and words[0] else ()


def _program_and_words(words: tuple[str, ...]) -> tuple[str, ...]:
    """Without the interpreter: `shop buy` for `python -m shop buy`."""
    if words and (not words[0] or words[0].startswith("python")):
        words = words[2:] if words[1:2] == ("-m",) else words[1:]
    return (words[0].rpartition("/")[2], *words[1:]) if words and words[0] else ()
