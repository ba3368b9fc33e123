"""Finds the applications and routers of Express, Koa, Fastify and Hono, and what is mounted on them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from ....model.wiring import Mount, Router, Template
from ...syntax.tree import parts
from ..library import DEFAULT
from ..patterns import (
    FUNCTION_VALUES,
    arguments_of,
    called_word,
    entries_of,
    parameters_of,
    string_of,
    unwrapped,
)
from .addresses import expression_of, imported_name, numbered, template_of
from .constants import Arguments, declaration_of, option_of, value_of
from .state import ScriptWalk

#: By what makes one: whether it is an application.
_MAKERS = {
    **dict.fromkeys(("express", "koa", "fastify", "fastify.fastify", "hono.Hono"), True),
    **dict.fromkeys(("express.Router", "express-promise-router", "router"), False),
    **dict.fromkeys(("koa-router", "@koa/router", "@koa/router.Router"), False),
}
#: The methods that give the router on which they are called, or a part of it.
_CHAINED = re.compile(r"get|post|put|patch|delete|head|options|all|use|route|register|basePath|prefix|routes")
#: A parameter or an import of such a name is taken for a router where it is given an address and a handler.
_USUAL_NAME = re.compile(r"app|fastify|\w*[rR]outer")
_USUAL_TYPE = re.compile(r":\s*(?:express\.)?(?:Express|Application|Router|FastifyInstance|Hono)\b")
MOUNTING_CALLS = frozenset(("use", "route", "register"))
_MAX_CHAIN = 200


def router_of(walk: ScriptWalk, node: Node | None, *, may_guess: bool = False) -> str | None:
    """The name or expression of the router that an expression gives, if it gives one."""
    for _ in range(_MAX_CHAIN):
        node = unwrapped(node)
        if node is None:
            return None
        callee = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        if node.type == "assignment_expression":
            node = node.children[-1]
        elif (
            callee and callee.type == "member_expression" and _CHAINED.fullmatch(called_word(walk.tree, node))
        ):
            node = callee.children[0]
        elif callee:
            return _made_router(walk, node, callee)
        else:
            return _named_router(walk, node, may_guess)
    return None


def _named_router(walk: ScriptWalk, node: Node, may_guess: bool) -> str | None:
    declared = declaration_of(walk, node) if node.type == "identifier" else None
    known = walk.routers.get(_key(walk, declared or node))
    word = walk.tree.field(node, "property") or walk.tree.text_of(node)
    if known or not may_guess:
        return known.name if known else None
    is_typed = declared and declared.parent and _USUAL_TYPE.match(walk.tree.field(declared.parent, "type"))
    if not is_typed and not _USUAL_NAME.fullmatch(word):
        return None
    if declared and declared.parent and declared.parent.type != "variable_declarator":
        return _add_router(walk, declared, Router(_qualified(walk, word)))
    return numbered(walk, expression_of(walk, node))


def _key(walk: ScriptWalk, holder: Node) -> int | str:
    """What tells a variable, or a field of the open class, from all others."""
    word = walk.tree.text_of(holder)
    if walk.open_class and (word.startswith("this.") or holder.type.endswith("property_identifier")):
        return f"{walk.open_class.name}.{word.removeprefix('this.')}"
    return holder.start_byte if holder.type == "identifier" else word


def _qualified(walk: ScriptWalk, word: str) -> str:
    return f"{walk.owner.name}.{word}" if walk.owner else word


def _add_router(walk: ScriptWalk, holder: Node, router: Router) -> str:
    return walk.routers.setdefault(_key(walk, holder), router).name


def _made_router(walk: ScriptWalk, call: Node, callee: Node) -> str | None:
    is_application = _MAKERS.get(imported_name(walk, callee)) if walk.imports_server else None
    if is_application is None:
        return None
    given = option_of(walk, next(iter(arguments_of(call)), None), "prefix")
    prefix = template_of(walk, given) if given else ()
    holder = call
    while (
        holder.parent and holder.parent.children[0] == holder and holder.parent.type.endswith("_expression")
    ):
        holder = holder.parent
        if called_word(walk.tree, holder) in ("basePath", "prefix") and arguments_of(holder):
            prefix = template_of(walk, arguments_of(holder)[0])
    while holder.parent and walk.tree.field(holder.parent, "left").endswith("exports"):
        holder = holder.parent
    around = holder.parent or holder
    name = next(filter(None, map(around.child_by_field_name, ("name", "left", "property"))), call)
    name = (name.type == "identifier" and declaration_of(walk, name)) or name
    symbol, key = walk.symbol_at(name), _key(walk, name)
    if symbol or around.type == "export_statement":
        title = symbol.name if symbol else DEFAULT
    elif isinstance(key, str) and name != call:
        title = key
    else:
        title = _qualified(walk, "router" if name == call else walk.tree.text_of(name))
    return _add_router(walk, name, Router(title, prefix, is_application=is_application))


def note_mount(walk: ScriptWalk, call: Node, word: str) -> None:
    """Record `app.use("/shop", router)`, Hono's `route` and Fastify's `register`."""
    callee, arguments = call.child_by_field_name("function"), arguments_of(call)
    if not callee or not arguments or (word == "route" and len(arguments) != 2):
        return
    parent = router_of(walk, callee.child_by_field_name("object"), may_guess=True)
    if parent is None:
        return
    if walk.is_in_test:
        walk.has_test_server = True
        return
    for given in _loop_values(walk, call):
        prefix: Template = ()
        children = arguments
        if word == "register":
            option, children = option_of(walk, arguments[-1], "prefix"), arguments[:1]
            prefix = template_of(walk, option, given) if option else ()
        elif len(arguments) > 1 and _is_address(walk, arguments[0], given):
            prefix, children = template_of(walk, arguments[0], given), arguments[1:]
        for child in filter(None, (_mounted(walk, each, given) for each in children)):
            walk.mounts.append(Mount(parent, child, prefix))


def note_setup(walk: ScriptWalk, call: Node) -> None:
    """Record `addRoutes(app)`: what the function adds to its parameter is added to this router."""
    first = next(iter(arguments_of(call)), None)
    parent = router_of(walk, first) if first and first.type == "identifier" else None
    child = parent and numbered(walk, expression_of(walk, call.child_by_field_name("function")))
    if parent and child and not walk.is_in_test:
        walk.mounts.append(Mount(parent, child))


def _is_address(walk: ScriptWalk, node: Node, given: Arguments) -> bool:
    """Whether the first argument of `use` is a prefix, and no middleware."""
    value = value_of(walk, node, given) or node
    if value.type in ("string", "template_string", "binary_expression", "array", "regex"):
        return True
    word = walk.tree.field(value, "property") or walk.tree.text_of(value)
    return value.type != "call_expression" and bool(
        re.search(r"(?i)prefix|path|base|url|root|^[A-Z_\d]+$", word)
    )


def _mounted(walk: ScriptWalk, node: Node, given: Arguments) -> str:
    """A router of this file, or else the expression of what may be a router or may make one."""
    value = value_of(walk, node, given) or node
    own = router_of(walk, node) or router_of(walk, value)
    if own:
        return own
    if value.type in FUNCTION_VALUES and parameters_of(value) and node == value:
        # A Fastify plugin that is written in place.
        plugin = walk.routers.get(_key(walk, parameters_of(value)[0]))
        return plugin.name if plugin else ""
    callee = value.child_by_field_name("function")
    if callee and walk.tree.text_of(callee) not in ("require", "import"):
        is_koa = (
            called_word(walk.tree, value) in ("routes", "middleware") and callee.type == "member_expression"
        )
        value = callee.children[0] if is_koa else callee
    return numbered(walk, expression_of(walk, node if value.type in FUNCTION_VALUES else value))


def _loop_values(walk: ScriptWalk, call: Node) -> Iterator[Arguments]:
    """The loop's variables in each round, where a call stands in a loop over an array literal."""
    loop: Node | None = call
    while loop and loop.type in ("call_expression", "expression_statement", "statement_block"):
        loop = loop.parent
    pattern = sequence = None
    if loop and loop.type == "for_in_statement":
        pattern, sequence = loop.child_by_field_name("left"), loop.child_by_field_name("right")
    elif loop and loop.type in FUNCTION_VALUES and loop.parent and loop.parent.parent:
        callee = loop.parent.parent.child_by_field_name("function")
        if callee and walk.tree.field(callee, "property") in ("forEach", "map"):
            pattern, sequence = next(iter(parameters_of(loop)), None), callee.children[0]
    sequence = value_of(walk, sequence)
    if pattern is None or sequence is None or sequence.type != "array":
        yield {}
        return
    for element in parts(sequence):
        entries = dict(entries_of(walk.tree, element))
        taken = {each.start_byte: entries.get(walk.tree.text_of(each)) for each in parts(pattern)}
        yield {pattern.start_byte: element, **{start: value for start, value in taken.items() if value}}


def note_prefix(walk: ScriptWalk, call: Node) -> None:
    """Record Koa's `router.prefix("/shop")`."""
    callee, prefix = call.child_by_field_name("function"), next(iter(arguments_of(call)), None)
    name = callee and router_of(walk, callee.child_by_field_name("object"))
    for key, router in walk.routers.items():
        if router.name == name and prefix and string_of(walk.tree, value_of(walk, prefix)):
            walk.routers[key] = Router(name, template_of(walk, prefix))
