"""The commands that click and typer make of functions, and cleo and Django of classes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from inspect import cleandoc

from msgspec.structs import replace

from .....model.kinds import VALUE_KINDS, SymbolKind
from .....model.wiring import Command, Mount
from .....text.lines import one_line
from ... import expressions as step
from ..literals import items_of, keyword_of, last_name, text_of
from ..parsing import cst
from ..records import PendingSymbol
from .code import Call, Code, Place, argument, keyword

COMMAND_DECORATORS = ("command", "group", "callback")
_CLICKS = ("click", "rich_click", "asyncclick", "cloup")
#: click leaves these out of the name that it makes from a function's.
_CLICK_SUFFIX = re.compile(r"-(?:command|cmd|group|grp)$").sub
#: By the class of a group that a variable holds: its library.
_GROUP_MAKERS = {"Typer": "typer", "Group": "click", "AppGroup": "click"}


class FunctionCommands:
    """Reads the commands and groups of click and typer in one file."""

    def __init__(self, code: Code) -> None:
        self._code = code
        #: By key.
        self.commands: dict[str, Command] = {}
        self.mounts: list[Mount] = []
        #: By a subclass of a group that this file defines: the variables that hold one.
        self._instances: dict[str, list[str]] = {}
        if not code.packages.isdisjoint((*_CLICKS, "typer", "flask")):
            self._read_groups()
        for function, decorator in code.decorators():
            if last_name(getattr(decorator, "func", decorator)) in COMMAND_DECORATORS:
                self._read_function(function, decorator)
        for call in code.calls("add_command", "add_typer"):
            name = code.template(argument(call.node, 1, "name"), call.place)
            child = self._group(argument(call.node, 0, "cmd", "typer_instance"), call.place)
            if child and call.receiver:
                self.mounts += (Mount(group, child, name, bool(name)) for group in self._receivers(call))
        for call in code.calls("run"):
            main = code.definitions.get(code.own_name(argument(call.node, 0), call.place))
            if main and call.callee == "typer.run":
                self._add(main, Command("", 0, "", is_program=True, library="typer"))

    def _group(self, node: cst.CSTNode | None, place: Place) -> str:
        name = self._code.own_name(node, place)
        return name if name in self.commands else self._code.expression(node, place)

    def _receivers(self, call: Call) -> list[str]:
        """The groups that a method is called on. In a group's own class, `self` is each of its instances."""
        method = self._code.function_around(call)
        is_self = isinstance(call.receiver, cst.Name) and call.receiver.value == "self"
        instances = self._instances.get(method.name.rpartition(".")[0]) if method and is_self else None
        return instances or [self._group(call.receiver, call.place)]

    def _descent(self, node: cst.CSTNode, place: Place) -> tuple[list[str], str]:
        """The classes of this file that a class descends through, and the library if it is a group."""
        classes: list[str] = []
        pending = [(node, place)]
        while pending:
            node, place = pending.pop()
            made = step.dotted(self._code.expression(node, place))
            library = _GROUP_MAKERS.get(made.rpartition(".")[2])
            if library and made.startswith((*_CLICKS, "typer", "flask")):
                return classes, library
            cls = self._code.definitions.get(self._code.own_name(node, place))
            if cls and isinstance(cls.node, cst.ClassDef) and cls.name not in classes:
                classes.append(cls.name)
                pending += ((base.value, Place(cls.scope, cls.offset)) for base in cls.node.bases)
        return classes, ""

    def _read_groups(self) -> None:
        for variable in self._code.found.definitions:
            call, place = variable.node, Place(variable.scope, variable.offset)
            if variable.kind not in VALUE_KINDS or not isinstance(call, cst.Call):
                continue
            classes, library = self._descent(call.func, place)
            if library:
                for name in classes:
                    self._instances.setdefault(name, []).append(variable.name)
                self.commands[variable.name] = Command(
                    text_of(argument(call, 0, "name")),
                    self._code.lines.at(variable.offset),
                    variable.name,
                    help=self._code.prose(keyword_of(call, "help"), place),
                    is_program=True,
                    runs_only_command=library == "typer",
                    library=library,
                )

    def _read_function(self, function: PendingSymbol, decorator: cst.BaseExpression) -> None:
        code, place = self._code, Place(function.scope, function.offset)
        call = decorator if isinstance(decorator, cst.Call) else cst.Call(decorator, args=())
        made = step.dotted(code.expression(call.func, place))
        is_own = made.rpartition(".")[0].partition(".")[0] in _CLICKS and step.CALL not in made
        receiver = call.func.value if isinstance(call.func, cst.Attribute) and not is_own else None
        parent = self._group(receiver, place)
        group = self.commands.get(parent)
        about = code.prose(keyword(call, "short_help", "help"), place)
        if last_name(call.func) == "callback":
            if group:
                self._add(function, replace(group, help=about or group.help), group.key)
            return
        if not (is_own or receiver):
            return
        library = "click" if is_own else group.library if group else ""
        found_by = ""
        if (
            isinstance(receiver, cst.Attribute)
            and receiver.attr.value == "cli"
            and not group
            and "typer" not in code.packages
        ):
            # That of a Flask application, unless the linker finds a group there.
            library, found_by = "click", "flask"
        name = function.short_name.lower().replace("_", "-")
        if "typer" not in code.packages:
            name = _CLICK_SUFFIX("", name)
        name = code.string(argument(call, 0, "name"), place) or name
        self._add(
            function,
            Command(name, 0, "", parent, help=about, is_program=is_own, found_by=found_by, library=library),
        )

    def _add(self, function: PendingSymbol, command: Command, key: str = "") -> None:
        place = Place(function.scope, function.offset)
        # Any other decorator may be one that adds options.
        decorators = (each.decorator for each in getattr(function.node, "decorators", ()))
        others = (getattr(decorator, "func", decorator) for decorator in decorators)
        shared = (
            self._code.expression(each, place) for each in others if last_name(each) not in COMMAND_DECORATORS
        )
        self.commands[key or function.name] = replace(
            command,
            key=key or function.name,
            line=self._code.lines.at(function.offset),
            handler=step.SYMBOL + function.name,
            help=command.help or _first_paragraph(function),
            shared_options=tuple(each for each in shared if each and not each[1:].startswith(_CLICKS)),
        )


def class_commands(code: Code) -> Iterator[Command]:
    """The classes that look like commands. The linker keeps those whose descent and place prove it."""
    for cls in code.found.definitions:
        if cls.kind is not SymbolKind.CLASS or not cls.bases or cls.local:
            continue
        line, view = code.lines.at(cls.offset), step.SYMBOL + cls.name
        if cls.name == "Command" and not _attribute(code, cls, "name"):
            about, inherited = _attribute(code, cls, "help"), f"{view} {step.SUPER} add_arguments"
            yield Command(
                "", line, cls.name, "", "", view, about, (inherited,), found_by="manage.py", library="django"
            )
        elif any("Command" in written for written, _ in cls.bases) and (
            name := _attribute(code, cls, "name")
        ):
            about = _attribute(code, cls, "description") or _first_paragraph(cls)
            shared, partly = _cleo_shared(code, cls)
            yield Command(name, line, cls.name, "", "", view, about, shared, partly, library="cleo")


def _attribute(code: Code, cls: PendingSymbol, name: str) -> str:
    variable = code.definitions.get(f"{cls.name}.{name}")
    if not variable or variable.kind not in VALUE_KINDS:
        return ""
    return code.prose(variable.node, Place(variable.scope, variable.offset))


def _cleo_shared(code: Code, cls: PendingSymbol) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The definitions that a class takes all its arguments or options from, and those that it picks from."""
    whole, partly = [], []
    for name in ("arguments", "options"):
        variable = code.definitions.get(f"{cls.name}.{name}")
        if variable is None:
            whole.append(f"{step.SYMBOL}{cls.name} {name}")
            continue
        value, place = variable.node, Place(variable.scope, variable.offset)
        if isinstance(value, cst.ListComp):
            partly.append(code.expression(value.for_in.iter, place))
            continue
        sides = (value.left, value.right) if isinstance(value, cst.BinaryOperation) else (value,)
        for item in (item for side in sides for item in items_of(side)):
            source = item.func if isinstance(item, cst.Call) else item
            if last_name(source).lower() not in ("option", "argument"):
                whole.append(code.expression(source, place))
    return tuple(filter(None, whole)), tuple(filter(None, partly))


def _first_paragraph(definition: PendingSymbol) -> str:
    text = cleandoc(definition.docstring[0]) if definition.docstring else ""
    paragraphs = re.split(r"\n\s*\n", text.partition("\f")[0].replace("\b", ""))
    # A program may open with its name in large letters.
    first = next((each for each in paragraphs if re.search(r"[^\W_]{3}", each)), "")
    return one_line(" ".join(first.split()), 300)
