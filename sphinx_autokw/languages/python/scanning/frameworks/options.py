"""The options and arguments of argparse, optparse, click, typer, cleo and pytest, each with its parser."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from .....model.facts import Option
from .....model.kinds import VALUE_KINDS
from .....model.wiring import Command
from ... import expressions as step
from ..literals import items_of, keyword_of, last_name, positional, text_of
from ..parsing import cst
from ..records import PendingSymbol
from .code import Call, Code, Place, argument, keyword
from .commands import COMMAND_DECORATORS
from .parsers import Parser, Parsers

_OPTION_MAKERS = ("add_argument", "add_option", "addoption", "_addoption", "make_option", "option", "Option")
_ARGUMENT_MAKERS = ("argument", "Argument")
_IS_FLAG = re.compile(r"--?\w[\w.-]*(?: ?/ ?--?[\w.-]+)?|-\?").fullmatch
#: Beside flags, these keywords show that a call or a dict describes an option.
_DESCRIBES = ("help", "action", "dest", "metavar")
_CLEO_MARKUP = re.compile(r"</?(?:info|comment|warning|error|question|c[12]|b|[bf]g=[\w;=,]+)?>").sub


def without_markup(text: str) -> str:
    """A text of cleo's without its tags for colours."""
    return _CLEO_MARKUP("", text)


class OptionReader:
    """Reads the options of one file, whose commands are known."""

    def __init__(self, code: Code, parsers: Parsers, commands: Iterable[Command]) -> None:
        self._code, self._parsers = code, parsers
        #: By the class or function that is one.
        self._commands = {
            (command.view or command.handler).removeprefix(step.SYMBOL): command
            for command in commands
            if command.library != "argparse"
        }

    def options(self) -> Iterator[Option]:
        """In no order."""
        code = self._code
        has_parser = not code.packages.isdisjoint(("argparse", "optparse"))
        # A project may wrap the library in a function or a class of its own.
        for call in code.calls(*(code.actions if has_parser else (*_OPTION_MAKERS, *_ARGUMENT_MAKERS))):
            if found := self._of_call(call):
                flags, about = found
                yield self._option(
                    flags, call.access.offset, self._parser_of(call), about, call.access.within
                )
        for definition in code.found.definitions:
            if has_parser and definition.kind in VALUE_KINDS:
                yield from self._of_table(definition)
            elif "typer" in code.packages and isinstance(definition.node, cst.FunctionDef):
                yield from self._of_parameters(definition, definition.node.params)

    def _of_call(self, call: Call) -> tuple[tuple[str, ...], str] | None:
        """The spellings and the help of what a call declares."""
        code, node = self._code, call.node
        is_maker = call.action in (*_OPTION_MAKERS, *_ARGUMENT_MAKERS)
        if not (is_maker or keyword(node, *_DESCRIBES)) or call.callee.startswith("typer."):
            return None
        if call.callee.startswith("cleo."):
            return self._of_cleo(call)
        written = [code.string(item, call.place) for given in positional(node) for item in items_of(given)]
        flags = _flags(written)
        is_argument = call.action == "add_argument" or (call.action == "argument" and "click" in call.callee)
        if not flags and is_argument and written and written[0]:
            flags = (written[0],)
        return (flags, code.prose(keyword_of(node, "help"), call.place)) if flags else None

    def _of_cleo(self, call: Call) -> tuple[tuple[str, ...], str] | None:
        code, node = self._code, call.node
        name = code.string(argument(node, 0, "long_name", "name"), call.place).lstrip("-")
        if not name:
            return None
        if call.action in _ARGUMENT_MAKERS:
            about = (
                argument(node, 1, "description")
                if call.action == "argument"
                else keyword(node, "description")
            )
            return (name,), without_markup(code.prose(about, call.place))
        about = argument(node, 2, "description") if call.action == "option" else keyword(node, "description")
        shorts = code.string(argument(node, 1, "short_name", "shortcut"), call.place).lstrip("-").split("|")
        flags = (*(f"-{short}" for short in shorts if short), f"--{name}")
        return flags, without_markup(code.prose(about, call.place))

    def _option(
        self, flags: tuple[str, ...], offset: int, parser: Parser | None, about: str, owner: str
    ) -> Option:
        name, line = parser[:2] if parser else ("", 0)
        return Option(
            flags, self._code.lines.at(offset), name, line, about, owner, not flags[0].startswith("-")
        )

    def _parser_of(self, call: Call) -> Parser | None:
        function = self._code.function_around(call)
        if function and function.short_name == "pytest_addoption":
            return Parser("pytest", self._code.lines.at(function.offset))
        if call.action.lstrip("_").startswith("add") and (parser := self._parsers.of(call)):
            return parser
        owner = self._code.definitions.get(call.access.within)
        return self._declared_by(owner) if owner else None

    def _declared_by(self, definition: PendingSymbol) -> Parser:
        """The command that a definition is, or is a member of. Else the definition itself."""
        command = self._commands.get(definition.name)
        if definition.short_name in ("options", "arguments", "add_arguments"):
            command = command or self._commands.get(definition.scope.name)
        if command:
            return Parser(command.name or command.key, command.line)
        return Parser(definition.name, self._code.lines.at(definition.offset))

    def _of_table(self, variable: PendingSymbol) -> Iterator[Option]:
        """Rows such as `("-m", "--message", dict(help="…"))`, which a loop hands to a parser."""
        place, offset = Place(variable.scope, variable.offset), variable.offset
        pending = [variable.node]
        while pending:
            elements = [each.value for each in getattr(pending.pop(), "elements", ())]
            written = [text_of(item) for element in elements[:-1] for item in items_of(element)]
            flags, details = _flags(written), _keywords(elements[-1]) if elements else {}
            if flags and not details.keys().isdisjoint(_DESCRIBES):
                quoted = re.compile(f"""["']{re.escape(flags[0])}["'/]""").search(self._code.text, offset)
                offset = quoted.end() if quoted else offset
                about = self._code.prose(details.get("help"), place)
                yield self._option(flags, offset - 1, self._declared_by(variable), about, variable.name)
            else:
                pending += reversed(elements)

    def _of_parameters(self, function: PendingSymbol, parameters: cst.Parameters) -> Iterator[Option]:
        """typer makes an option of a parameter with a default, and an argument of any other."""
        is_command = function.name in self._commands or function.decorated(*COMMAND_DECORATORS)
        place, parser = Place(function.scope, function.offset), self._declared_by(function)
        for parameter in (*parameters.params, *parameters.kwonly_params):
            name = parameter.name.value
            annotation = parameter.annotation and self._code.value(parameter.annotation.annotation, place)[0]
            calls = _typer_calls(parameter.default, annotation)
            call = calls.get("Option") or calls.get("Argument")
            if not call and (
                not is_command or name == "self" or (annotation and last_name(annotation) == "Context")
            ):
                continue
            flags: tuple[str, ...] = (name,)
            if "Option" in calls or (parameter.default and not call):
                flags = _flags(map(text_of, positional(call))) if call else ()
                flags = flags or ("--" + name.lower().replace("_", "-"),)
            about = self._code.prose(call and keyword_of(call, "help"), place)
            yield self._option(flags, function.parameters[name], parser, about, function.name)


def _typer_calls(default: cst.CSTNode | None, annotation: cst.CSTNode | None) -> dict[str, cst.Call]:
    """By name: the calls in a parameter's default and in its `Annotated`."""
    nodes: list[object] = [default]
    if isinstance(annotation, cst.Subscript):
        nodes += [getattr(element.slice, "value", None) for element in annotation.slice]
    return {last_name(node.func): node for node in nodes if isinstance(node, cst.Call)}


def _keywords(node: cst.CSTNode) -> dict[str, cst.BaseExpression]:
    """The items of `dict(a=1)` or of `{"a": 1}`."""
    if isinstance(node, cst.Dict):
        return {text_of(each.key): each.value for each in node.elements if isinstance(each, cst.DictElement)}
    if isinstance(node, cst.Call) and last_name(node.func) == "dict":
        return {each.keyword.value: each.value for each in node.args if each.keyword}
    return {}


def _flags(arguments: Iterable[str]) -> tuple[str, ...]:
    """click spells a flag and its opposite as `--debug/--no-debug`."""
    return tuple(flag.strip() for text in filter(_IS_FLAG, arguments) for flag in text.split("/"))
