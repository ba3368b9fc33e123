"""The parsers of argparse and optparse: which one a call is made on, and the commands that they are."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from .....model.wiring import Command
from .....text.stems import words_of
from ... import expressions as step
from ..literals import dotted_name, keyword_of, last_name, text_of
from ..parsing import cst
from ..records import PendingSymbol
from .code import Call, Code, argument, keyword

#: They give a part of the parser that they are called on.
_PARTS = (
    "add_argument_group",
    "add_mutually_exclusive_group",
    "add_subparsers",
    "add_option_group",
    "getgroup",
)
_PROGRAM_MAKERS = ("ArgumentParser", "OptionParser")
_USES_A_PARSER = re.compile(r"parse_|add_").match
#: The keywords under which `set_defaults` is usually given the function to run.
_HANDLER_KEYWORDS = (
    "func",
    "function",
    "fn",
    "handler",
    "handle",
    "callback",
    "run",
    "cmd",
    "command",
    "action",
)
_ONLY_PARSES = re.compile(
    r"pars|\b(?:(?:get)?(?:arg(?:v|ument)?|opt(?:ion)?|flag|conf(?:ig\w*)?|setting)s?)\b"
).search
_MAX_NESTING = 8


class Parser(NamedTuple):
    """What options are grouped by."""

    name: str
    line: int
    #: The code gives this name to the program or the command, not just to a variable.
    is_named: bool = False


class Parsers:
    """Follows the variables of one file to the calls that make their parsers."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._assigned: dict[str, list[tuple[Call, bool]]] = {}
        #: By the name of a function that makes a command of its first argument: its call of `add_parser`.
        self._wrappers = dict(_wrappers(code))
        for call in code.calls(*{*filter(_may_give_a_parser, code.actions), *self._wrappers}):
            if target := code.found.assigned.get(id(call.node)):
                self._assigned.setdefault(dotted_name(target), []).append(
                    (call, isinstance(target, cst.Attribute))
                )

    def of(self, call: Call) -> Parser | None:
        """The parser that a method is called on, if this file makes it."""
        maker = self._maker(call.receiver, call)
        return self._named(maker, _MAX_NESTING) if maker else None

    def _named(self, maker: Call, depth: int) -> Parser:
        name, line = text_of(keyword_of(maker.node, "prog")), self._code.line(maker)
        if self._is_command(maker) and (own := text_of(argument(maker.node, 0, "name"))):
            parent = self._parent(maker) if depth else None
            above = parent and self._named(parent, depth - 1)
            name = f"{above.name} {own}" if above and above.is_named else own
        if name:
            return Parser(name, line, is_named=True)
        variable = self._code.found.assigned.get(id(maker.node))
        return Parser((variable and dotted_name(variable)) or maker.action, line)

    def _is_command(self, maker: Call) -> bool:
        return maker.action == "add_parser" or maker.action in self._wrappers

    def _parent(self, maker: Call) -> Call | None:
        """The call that makes the parser which a command belongs to."""
        adding = self._wrappers.get(maker.action, maker)
        return self._maker(adding.receiver, adding)

    def _maker(self, node: cst.CSTNode | None, user: Call) -> Call | None:
        """The call that makes the parser which an expression stands for, or is a part of."""
        for _ in range(_MAX_NESTING):
            maker = (self._code.call_at(node) or self._last_assigned(node, user)) if node else None
            if maker is None or maker.action not in (*_PARTS, "OptionGroup"):
                return maker
            node, user = argument(maker.node, 0) if maker.action == "OptionGroup" else maker.receiver, maker
        return None

    def _last_assigned(self, variable: cst.CSTNode, user: Call) -> Call | None:
        name, function = dotted_name(variable), self._code.function_around(user)
        is_parameter = bool(function and name in function.parameters)
        for maker, is_attribute in reversed(self._assigned.get(name, ())):
            if maker.access.offset >= user.access.offset:
                continue
            is_shared = is_attribute or not self._code.function_around(maker)
            if f"{user.access.within}.".startswith(f"{maker.access.within}.") or (
                is_shared and not is_parameter
            ):
                return maker
        return None

    def commands(self) -> Iterator[Command]:
        """Programs and their commands. One whose name is computed has none."""
        code = self._code
        programs = (each for each in code.actions if each.endswith(_PROGRAM_MAKERS))
        makers = code.calls(*{"add_parser", *programs, *self._wrappers})
        makers = [each for each in makers if each not in self._wrappers.values() and not _is_anothers(each)]
        keys = {id(maker.node): f"{maker.access.within}.parser {n}" for n, maker in enumerate(makers)}
        handlers = dict(self._handlers())
        run = {
            id(maker.node) for call in code.calls("parse_args") if (maker := self._maker(call.receiver, call))
        }
        for maker in makers:
            key, line, handler = keys[id(maker.node)], code.line(maker), handlers.get(id(maker.node), "")
            about = code.prose(keyword(maker.node, "help", "description"), maker.place)
            shared = tuple(self._helpers(maker))
            if self._is_command(maker):
                parent = self._parent(maker)
                if maker.action in self._wrappers:
                    shared += (step.SYMBOL + self._wrappers[maker.action].access.within,)
                name = code.string(argument(maker.node, 0, "name"), maker.place)
                above = keys.get(id(parent.node), "") if parent else ""
                yield Command(name, line, key, above, handler, "", about, shared, library="argparse")
            elif id(maker.node) not in code.found.assigned and not any(map(_USES_A_PARSER, code.actions)):
                # A file that only makes one, and does nothing with it, is no program.
                continue
            elif "add_subcommand" in code.actions and id(maker.node) not in run:
                # jsonargparse makes a parser first, and then gives it its name.
                continue
            elif (
                last_name(keyword_of(maker.node, "add_help") or maker.node) != "False"
                or id(maker.node) in run
            ):
                # One without help is mostly a part of others, or takes a first look at the arguments.
                name = code.string(keyword_of(maker.node, "prog"), maker.place)
                yield Command(
                    name, line, key, "", handler, "", about, shared, is_program=True, library="argparse"
                )

    def _handlers(self) -> Iterator[tuple[int, str]]:
        """By the id of its maker: the function that runs a parser, and then the one that it names."""
        for call in self._code.calls("parse_args", "parse_known_args"):
            maker, function = self._maker(call.receiver, call), self._code.function_around(call)
            if maker and function and (name := self._doer(function)):
                yield id(maker.node), step.SYMBOL + name
        for call in self._code.calls("set_defaults"):
            maker, named = self._maker(call.receiver, call), keyword(call.node, *_HANDLER_KEYWORDS)
            if maker and isinstance(named, (cst.Name, cst.Attribute)):
                yield id(maker.node), self._code.expression(named, call.place)

    def _doer(self, function: PendingSymbol) -> str:
        """A function that only parses leaves the work to its caller, which may be in another file."""
        if function.short_name != "__init__" and not _ONLY_PARSES(" ".join(words_of(function.short_name))):
            return function.name
        main = self._code.definitions.get("main")
        is_caller = main and f"{function.short_name}(" in self._code.text[main.offset : main.end]
        return "main" if is_caller else ""

    def _helpers(self, maker: Call) -> Iterator[str]:
        """The functions that a parser is handed to, which may add options to it."""
        code = self._code
        variable = code.found.assigned.get(id(maker.node))
        for call in self._handed.get(dotted_name(variable), ()) if variable else ():
            if variable and self._last_assigned(variable, call) == maker:
                yield code.expression(call.node.func, call.place)

    @cached_property
    def _handed(self) -> dict[str, list[Call]]:
        """By variable: the calls that take it first."""
        found: dict[str, list[Call]] = {}
        for call in self._code.calls(*self._code.actions):
            if isinstance(first := argument(call.node, 0), (cst.Name, cst.Attribute)):
                found.setdefault(dotted_name(first), []).append(call)
        return found


def _wrappers(code: Code) -> Iterator[tuple[str, Call]]:
    for call in code.calls("add_parser"):
        function, name = code.function_around(call), argument(call.node, 0, "name")
        first = [each for each in function.parameters if each != "self"][:1] if function else []
        if (
            function
            and not _is_anothers(call)
            and isinstance(name, cst.Name)
            and first == [name.value]
            and function.short_name != "add_parser"
        ):
            yield function.short_name, call


def _is_anothers(call: Call) -> bool:
    """The `add_parser` of argparse takes only a name by position."""
    return call.action == "add_parser" and argument(call.node, 1) is not None


def _may_give_a_parser(action: str) -> bool:
    return action in _PARTS or action == "OptionGroup" or "parser" in action.lower()
