"""The walk over calls."""

from __future__ import annotations

from collections.abc import Sequence

from .....model.kinds import Role
from ... import expressions as step
from ...expressions import EMPTY
from ...libraries import TAKE_MODELS
from .. import implicit
from ..compounds import Applied, Cast, Display, Lookup, Text, namespace_of
from ..literals import dotted_name, last_name, names_a_class
from ..parsing import cst
from ..records import Access, Call
from ..scopes import Chain, ScopeKind, extend, string_of
from .annotations import TYPE_MAKERS, walk_annotation, walk_type_maker
from .reflection import READERS
from .walker import Walker, visits

#: The calls that matter to options and commands even with no arguments.
_USE_PARSERS = ("Parser", "parser", "parsers", "_group", "parse_args", "parse_known_args")
_TAKE_FUNCTIONS = ("map", "filter", "sorted", "min", "max")
_CONTAINER_TYPES = {
    "list",
    "dict",
    "set",
    "deque",
    "OrderedDict",
    "defaultdict",
    "WeakSet",
    "WeakValueDictionary",
}
#: By method of a container: the steps that make a container of the same sort from its last argument.
_ADDERS = {
    **dict.fromkeys(("append", "appendleft", "add", "insert"), f" {step.SEQUENCE}"),
    "extend": f" {step.ITERATE} {step.SEQUENCE}",
    "setdefault": f" {step.MAPPING}",
    "update": "",
}


@visits("Call")
def visit_call(walker: Walker, node: cst.Call) -> Chain | None:
    target = walker.walk(node.func)
    walker.assign_role(target, Role.CALL)
    return walk_arguments(walker, node, target)


def note_call(walker: Walker, target: Chain | None, name: str) -> None:
    """Note the call of a value that has just been walked, and whose last name is `name`."""
    if not target:
        return
    offset = walker.cursor.at - max(len(name), 1)
    walker.found.calls.append((target, offset))
    walker.mention((target[0], f"{target[1]} {step.RUN}"), offset, 0, Role.CALL)
    if names_a_class(name):
        walker.mention((target[0], f"{target[1]} {step.NEW}"), offset, 0, Role.CALL)


def walk_arguments(walker: Walker, node: cst.Call, target: Chain | None) -> Chain | None:
    """Walk the arguments of a call whose target has been walked, and return the chain of its result."""
    action = last_name(node.func)
    offset = walker.cursor.at - 1
    note_call(walker, target, action)
    call = Call(target or (step.ANYTHING, ""), [])
    if action == "cast" and len(node.args) == 2 and not node.args[0].keyword and _is_typing(walker, node):
        declared = walk_annotation(walker, node.args[0].value)
        _arguments(walker, node.args[1:], call)
        return Cast(declared, next(iter(call.positional), None)), ""
    if action in TYPE_MAKERS and node.args and walker.scope.kind is not ScopeKind.FUNCTION:
        return walk_type_maker(walker, node)
    narrowings, walker.narrowings = walker.narrowings, []
    arguments = _arguments(walker, node.args, call, target if names_a_class(action) else None)
    walker.narrowings = narrowings
    if arguments or action.endswith(_USE_PARSERS):
        owner = last_name(node.func.value) if isinstance(node.func, cst.Attribute) else ""
        if action == "getattr" and arguments:
            owner, arguments = last_name(node.args[0].value), arguments[1:]
        access = Access(target, owner, action, arguments, walker.owner, node, offset, walker.scope)
        walker.found.accesses.append(access)
    if isinstance(node.func, cst.Name) and (result := _builtin(walker, node, call)):
        return result
    if not node.args:
        return (EMPTY, "") if _makes_container(node) else extend(target, step.CALL)
    walker.found.passed.append(call)
    if action in _ADDERS and target and call.positional and isinstance(node.func, cst.Attribute):
        container = target[0], target[1].rpartition(" ")[0]
        added = call.positional[-1]
        walker.found.additions.append((container, added and (added[0], added[1] + _ADDERS[action])))
    if action in READERS and (result := READERS[action](walker, node, call)):
        return result
    return _result(walker, node, call, action)


def _builtin(walker: Walker, node: cst.Call, call: Call) -> Chain | None:
    """Note what a builtin does with its arguments. Return its result, if only the walk can tell that."""
    name, given = last_name(node.func), call.positional
    function = given[0] if name in ("map", "filter") and given else call.keywords.get("key")
    if function and name in _TAKE_FUNCTIONS:
        walker.mention((function[0], f"{function[1]} {step.RUN}"), walker.cursor.at - 1, 0, Role.CALL)
    if name in implicit.BUILTINS and given and name not in walker.module.bindings:
        walker.imply(given[0], implicit.BUILTINS[name])
    elif name == "super":
        return _super(walker, given)
    elif name == "isinstance" and len(given) == 2 and isinstance(node.args[0].value, cst.Name):
        walker.narrowings.append((node.args[0].value.value, extend(given[1], step.INSTANCE)))
    elif name == "dict" and call.keywords and not given:
        return Display(step.MAPPING, list(call.keywords.values())), ""
    return None


def _super(walker: Walker, given: list[Chain | None]) -> Chain | None:
    cls = walker.cls
    if cls and (not given or getattr(given[0] and given[0][0], "name", "") == cls.short_name):
        extends_namesake = any(written == cls.short_name for written, _ in cls.bases)
        if extends_namesake and walker.defined[cls.name] is not cls:
            return step.SYMBOL + cls.name, f" {step.NAMESAKE}"
        return step.SYMBOL + cls.name, f" {step.SUPER}"
    return extend(given[0], step.SUPER) if given else None


def _result(walker: Walker, node: cst.Call, call: Call, action: str) -> Chain | None:
    if action == "format" and isinstance(getattr(node.func, "value", None), cst.SimpleString):
        return Text(node), ""
    if action == "get" and call.positional and (holder := namespace_of(call.callee[0], call.callee[1][:-4])):
        return Lookup(holder, call.positional[0]), ""
    if action == "defaultdict":
        return EMPTY, ""
    if action in ("extend_path", "declare_namespace"):
        walker.found.extends_path = True
    given = call.positional[:2]
    if action in TAKE_MODELS:
        given = [_model(walker, given[0] if given else call.keywords.get("to"))]
    if call.callee[0] is step.ANYTHING or not any(given):
        return extend(call.callee, step.CALL)
    return Applied(call.callee, given), ""


def _model(walker: Walker, given: Chain | None) -> Chain | None:
    name = string_of(given)
    if name == "self" and walker.cls:
        return step.SYMBOL + walker.cls.name, ""
    return (step.MODEL + name, "") if name else given


def _makes_container(node: cst.Call) -> bool:
    return dotted_name(node.func).removeprefix("collections.").removeprefix("weakref.") in _CONTAINER_TYPES


def _is_typing(walker: Walker, node: cst.Call) -> bool:
    bindings = walker.module.bindings.get(dotted_name(node.func).partition(".")[0])
    return bool(bindings and bindings[0].value and str(bindings[0].value[0]).startswith("<typing"))


def _arguments(
    walker: Walker, arguments: Sequence[cst.Arg], call: Call, made: Chain | None = None
) -> list[tuple[str, Chain | None, int]]:
    """Walk arguments and add them to `call`. Return them as `Access` has them."""
    found: list[tuple[str, Chain | None, int]] = []
    for argument in arguments:
        keyword = ""
        if argument.keyword:
            keyword = argument.keyword.value
            walk_keyword(walker, made, keyword, Role.WRITE)
        value, chain = argument.value, None
        # Options are often named in a list: `Option(["-e", "--env-file"])`.
        if type(value) is cst.List:
            items = []
            for item in value.elements:
                chain = walker.walk(item.value)
                items.append(extend(chain, step.ITERATE) if type(item) is cst.StarredElement else chain)
                found.append((keyword, chain if string_of(chain) else None, walker.cursor.at - 1))
            chain = Display(step.SEQUENCE, items), ""
        else:
            chain = walker.walk(value)
            found.append((keyword, chain, walker.cursor.at - 1))
        if keyword:
            call.keywords[keyword] = chain
        elif argument.star or call.unpacks:
            call.unpacks = True
        else:
            call.positional.append(chain)
            call.ends.append(walker.cursor.at)
    return found


def walk_keyword(walker: Walker, cls: Chain | None, keyword: str, role: Role) -> None:
    """Pass a keyword that may name a field of a class."""
    offset = walker.cursor.word(keyword)
    if cls:
        walker.mention((cls[0], f"{cls[1]} {step.FIELD}{keyword}"), offset, len(keyword), role)
