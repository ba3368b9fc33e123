"""The calls that reach an attribute or a module by its name in a string."""

from __future__ import annotations

from collections.abc import Callable

from .....model.facts import Import
from .....model.kinds import ImportMark, Role
from ... import expressions as step
from ..compounds import Choice, Imported, Lookup
from ..literals import dotted_name, keyword_of, last_name
from ..parsing import cst
from ..records import Call
from ..scopes import Chain, string_of
from .imports import marks_here
from .walker import Walker

#: Reads a call that has been walked. It returns the call's result, if that is its to say.
Reader = Callable[[Walker, cst.Call, Call], Chain | None]


def _name_attribute(walker: Walker, call: Call, role: Role) -> None:
    """Record the second argument as a use of the first one's attribute, if it is written out."""
    owner, name = call.positional[0], string_of(call.positional[1])
    if owner and step.is_attribute(name):
        walker.mention((owner[0], f"{owner[1]} {name}"), call.ends[1] - 1 - len(name), len(name), role)


def _getattr(walker: Walker, node: cst.Call, call: Call) -> Chain | None:
    if len(call.positional) < 2 or not isinstance(node.func, cst.Name):
        return None
    owner, name, *default = call.positional
    _name_attribute(walker, call, Role.READ)
    found: Chain = Lookup(owner, name), ""
    if not string_of(name):
        walker.mention(found, call.ends[1] - 1, 0, Role.READ)
    return (Choice([found, *default]), "") if default else found


def _patch(walker: Walker, node: cst.Call, call: Call) -> None:
    is_patch = last_name(node.func) != "object" or dotted_name(node.func).endswith("patch.object")
    if is_patch and len(call.positional) > 1:
        _name_attribute(walker, call, Role.MENTION)


def _patch_multiple(walker: Walker, node: cst.Call, call: Call) -> None:
    if not (call.positional and call.positional[0] and dotted_name(node.func).endswith("patch.multiple")):
        return
    (root, steps), start = call.positional[0], call.ends[0]
    if isinstance(root, str) and root[0] == step.STRING:
        root = step.PATH + root[1:]
    for name in call.keywords:
        start = walker.cursor.text.find(name, start)
        walker.mention((root, f"{steps} {name}"), start, len(name), Role.MENTION)


def _import(walker: Walker, node: cst.Call, call: Call) -> Chain | None:
    if not call.positional:
        return None
    function, name = last_name(node.func), string_of(call.positional[0])
    if name.startswith("."):
        package = node.args[1].value if len(node.args) > 1 else keyword_of(node, "package")
        if len(call.positional) > 1 and string_of(call.positional[1]) and not name.startswith(".."):
            name = string_of(call.positional[1]) + name
        elif package is None or last_name(package) != "__package__":
            name = ""
    if not name or not all(part.isidentifier() for part in name.lstrip(".").split(".")):
        module: Chain = Imported(call.positional[0] if not string_of(call.positional[0]) else None), ""
        walker.mention(module, call.ends[0] - 1, 0, Role.CALL)
        return module
    level = node.args[4].value if len(node.args) > 4 else keyword_of(node, "level")
    if function == "__import__" and isinstance(level, cst.Integer) and level.value in ("1", "2"):
        name = "." * int(level.value) + name
    marks = marks_here(walker)
    if function == "importorskip" and ImportMark.OPTIONAL not in marks:
        marks += (ImportMark.OPTIONAL,)
    walker.found.imports.append(Import(name, walker.lines.at(call.ends[0] - 1), marks=marks))
    if function == "__import__" and len(node.args) == 1:
        name = name.partition(".")[0]
    return step.MODULE + name, ""


def _evaluate(walker: Walker, node: cst.Call, call: Call) -> None:
    if isinstance(node.func, cst.Name) and node.func.value not in walker.module.bindings:
        walker.mention((Lookup(None, None), f" {step.RUN}"), walker.cursor.at - 1, 0, Role.CALL)


#: By the last name of what is called.
READERS: dict[str, Reader] = {
    "getattr": _getattr,
    **dict.fromkeys(("setattr", "delattr", "hasattr", "object", "spy", "getattr_static"), _patch),
    "multiple": _patch_multiple,
    **dict.fromkeys(("import_module", "__import__", "importorskip"), _import),
    **dict.fromkeys(("eval", "exec"), _evaluate),
}
