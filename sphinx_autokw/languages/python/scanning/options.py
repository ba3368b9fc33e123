"""The options of argparse, optparse, click, typer and pytest, each with the parser or command that has it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....model.facts import Option
from ....model.kinds import CODE_KINDS
from ....text.lines import Lines, one_line
from .keywords import string_in
from .literals import dotted_name, keyword_of, last_name, positional, text_of
from .parsing import cst
from .records import Access, PendingSymbol, WalkResult

_OPTION_MAKERS = {"add_argument", "add_option", "addoption", "_addoption", "make_option", "option", "Option"}
#: They give a part of the parser that they are called on.
_PARTS = {
    "add_argument_group",
    "add_mutually_exclusive_group",
    "add_subparsers",
    "add_option_group",
    "getgroup",
}
_COMMANDS = ("command", "group", "callback")
_MAX_NESTING = 8


class _Parser(NamedTuple):
    name: str
    offset: int
    #: The code gives this name to the program or the command, not just to a variable.
    is_named: bool = False


class OptionReader:
    """Reads the calls of one file."""

    def __init__(self, found: WalkResult, values: dict[str, str], lines: Lines) -> None:
        self._found, self._values, self._lines = found, values, lines
        self._definitions = {each.name: each for each in found.definitions if each.kind in CODE_KINDS}
        self._calls = {id(access.call): access for access in found.accesses if access.call}

    def options(self) -> Iterator[Option]:
        for access in self._found.accesses:
            if access.call and access.action in _OPTION_MAKERS:
                written = (
                    string_in(value, self._values) for keyword, value, _ in access.arguments if not keyword
                )
                flags = _flags(list(written))
                if flags:
                    yield self._option(flags, access.offset, self._parser_of(access), access.call)
        if any(each.name == "typer" for each in self._found.imports):
            for function in self._definitions.values():
                yield from self._typer_options(function)

    def _option(
        self, flags: tuple[str, ...], offset: int, parser: _Parser | None, call: cst.Call | None
    ) -> Option:
        help_text = call and keyword_of(call, "help")
        # It may be wrapped for translation.
        if isinstance(help_text, cst.Call) and last_name(help_text.func) in ("_", "__", "gettext", "dedent"):
            help_text = next(iter(positional(help_text)), None)
        text = one_line(" ".join(text_of(help_text).split()))
        if parser is None:
            return Option(flags, self._lines.at(offset), help=text)
        return Option(flags, self._lines.at(offset), parser.name, self._lines.at(parser.offset), text)

    def _parser_of(self, access: Access) -> _Parser | None:
        function = self._definitions.get(access.within)
        if function and function.short_name == "pytest_addoption":
            return _Parser("pytest", function.offset)
        if access.action.lstrip("_").startswith("add"):
            parser = self._receiver(access, _MAX_NESTING)
            if parser:
                return parser
        return _command(function) if function else None

    def _receiver(self, access: Access, depth: int) -> _Parser | None:
        """The parser that a method is called on."""
        function = access.call.func if access.call else None
        return self._parser(function.value, access, depth) if isinstance(function, cst.Attribute) else None

    def _parser(self, node: cst.CSTNode, user: Access, depth: int) -> _Parser | None:
        """The parser that an expression stands for, if this file makes it."""
        maker = self._calls.get(id(node)) or self._maker(node, user)
        if not depth or maker is None or maker.call is None:
            return None
        arguments = positional(maker.call)
        if maker.action in _PARTS:
            return self._receiver(maker, depth - 1)
        if maker.action == "OptionGroup" and arguments:
            return self._parser(arguments[0], maker, depth - 1)
        name = text_of(keyword_of(maker.call, "prog"))
        if maker.action == "add_parser" and arguments and text_of(arguments[0]):
            above, name = self._receiver(maker, depth - 1), text_of(arguments[0])
            if above and above.is_named:
                name = f"{above.name} {name}"
        if name:
            return _Parser(name, maker.offset, is_named=True)
        variable = self._found.assigned.get(id(maker.call))
        return _Parser((variable and dotted_name(variable)) or maker.action, maker.offset)

    def _maker(self, variable: cst.CSTNode, user: Access) -> Access | None:
        """The last call before a use whose result is given to its variable."""
        name = dotted_name(variable)
        function = self._definitions.get(user.within)
        is_parameter = bool(function and name in function.parameters)
        found = None
        for call, target in self._found.assigned.items():
            maker = self._calls.get(call)
            if maker is None or maker.offset >= user.offset or dotted_name(target) != name:
                continue
            is_shared = maker.within not in self._definitions or isinstance(target, cst.Attribute)
            if f"{user.within}.".startswith(f"{maker.within}.") or (is_shared and not is_parameter):
                found = maker
        return found

    def _typer_options(self, function: PendingSymbol) -> Iterator[Option]:
        """typer makes an option of a parameter with a default, and names it after that."""
        if not isinstance(function.node, cst.FunctionDef):
            return
        parameters = function.node.params
        for parameter in (*parameters.params, *parameters.kwonly_params):
            calls = {last_name(call.func): call for call in _calls_of(parameter)}
            call, name = calls.get("Option"), parameter.name.value
            is_plain = parameter.default and not calls and function.decorated(*_COMMANDS)
            if is_plain or (call and not _flags([text_of(each) for each in positional(call)])):
                flag = "--" + name.lower().replace("_", "-")
                yield self._option((flag,), function.parameters[name], _command(function), call)


def _calls_of(parameter: cst.Param) -> list[cst.Call]:
    """Those in its default and in its `Annotated`."""
    nodes: list[object] = [parameter.default]
    annotation = parameter.annotation and parameter.annotation.annotation
    if isinstance(annotation, cst.Subscript):
        nodes += [getattr(element.slice, "value", None) for element in annotation.slice]
    return [node for node in nodes if isinstance(node, cst.Call)]


def _command(function: PendingSymbol) -> _Parser:
    for decorator in getattr(function.node, "decorators", ()):
        call = decorator.decorator
        if isinstance(call, cst.Call) and last_name(call.func) in _COMMANDS:
            name = text_of(next(iter(positional(call)), keyword_of(call, "name")))
            if name:
                return _Parser(name, function.offset, is_named=True)
    return _Parser(function.name, function.offset)


def _flags(arguments: list[str]) -> tuple[str, ...]:
    """click spells a flag and its opposite as `--debug/--no-debug`."""
    written = (text for text in arguments if text.startswith("-") and text.strip("-"))
    return tuple(flag for text in written for flag in re.split("/(?=-)", text))
