"""Reads the ways in which bundlers and tests load files: lazy components, globs, workers and mocks."""

from __future__ import annotations

import re

from tree_sitter import Node

from ....model.facts import Import
from ....model.kinds import ImportMark
from ...syntax.expressions import Expression, member
from ...syntax.tree import parts
from ..globs import CONTEXT, GLOB_FORM
from ..library import COMPONENT_SUFFIXES, DEFAULT
from ..patterns import FUNCTION_VALUES, arguments_of, called_word, string_of
from .constants import option_of, pieces_of
from .state import ScriptWalk

#: The functions and keys that take `() => import(...)`, and use the module's default export.
_LOADER = re.compile(r".*(?:[lL]azy|[lL]oadable|[aA]syncComponent).*|dynamic|(?:load)?[cC]omponent|loader")
_LAZY = (ImportMark.LAZY,)
#: Neither a whole package nor every file beside the importer.
_COMPUTED_PATH = re.compile(r"(?:\.\.?|[@~]|[$#]\w+)/(?!\*$)")


def imply_default(walk: ScriptWalk, call: Node, module: Expression) -> None:
    """Record that `lazy(() => import(...))` and its relatives use the default export of the module."""
    function = call.parent
    while function and function.type in ("await_expression", "return_statement", "statement_block"):
        function = function.parent
    if function is None or function.type not in FUNCTION_VALUES or function.parent is None:
        return
    holder = function.parent
    taker = walk.tree.field(holder, "key")
    if holder.type == "arguments" and holder.parent:
        taker = called_word(walk.tree, holder.parent)
    if _LOADER.fullmatch(taker) or module.name.endswith(COMPONENT_SUFFIXES):
        walk.imply(arguments_of(call)[0], member(module, DEFAULT))


def add_computed_import(walk: ScriptWalk, source: Node) -> None:
    """Record `import(`./pages/${name}.js`)` as an import of every file that it may load."""
    pieces = (each if isinstance(each, str) else "*" for each in pieces_of(walk.tree, source))
    pattern = re.sub(r"\*+", "*", "".join(pieces))
    if "*" in pattern and _COMPUTED_PATH.match(pattern):
        walk.imports.append(Import(pattern, walk.tree.line(source), (), _LAZY, form=GLOB_FORM))


def add_glob(walk: ScriptWalk, call: Node) -> None:
    """Record Vite's `import.meta.glob(patterns, options)`."""
    first, options, *_ = *arguments_of(call), None, None
    written = parts(first) if first and first.type == "array" else [first]
    patterns = list(filter(None, (string_of(walk.tree, each) for each in written)))
    is_eager = walk.tree.text_of(option_of(walk, options, "eager")) == "true"
    marks = () if is_eager or called_word(walk.tree, call) == "globEager" else _LAZY
    form = "\n".join([GLOB_FORM, *(each[1:] for each in patterns if each.startswith("!"))])
    walk.imports += [
        Import(each, walk.tree.line(call), (), marks, form=form) for each in patterns if each[0] != "!"
    ]


def add_context(walk: ScriptWalk, call: Node) -> None:
    """Record webpack's `require.context(folder, recursive, regex, mode)` or `import.meta.webpackContext`."""
    first, recursive, regex, mode, *_ = *arguments_of(call), None, None, None, None
    if recursive and recursive.type == "object":
        recursive, regex, mode = (option_of(walk, recursive, key) for key in ("recursive", "regExp", "mode"))
    folder = string_of(walk.tree, first)
    if not folder or (regex and regex.type != "regex"):
        return
    pattern = folder.rstrip("/") + ("/*" if walk.tree.text_of(recursive) == "false" else "/**/*")
    form = CONTEXT
    if regex:
        form += "\n" + "(?i)" * ("i" in walk.tree.field(regex, "flags")) + walk.tree.field(regex, "pattern")
    marks = _LAZY if "lazy" in walk.tree.text_of(mode) else walk.marks
    walk.imports.append(Import(pattern, walk.tree.line(call), (), marks, form=form))


def add_test_import(walk: ScriptWalk, call: Node) -> None:
    """Record a test's helper that loads a module afresh, or with stand-ins for what that imports."""
    name = string_of(walk.tree, next(iter(arguments_of(call)), None))
    if name and name.startswith("."):
        walk.imports.append(Import(name, walk.tree.line(call), (), _LAZY))


def worker_source(walk: ScriptWalk, construction: Node) -> Node | None:
    """The string in `new Worker(new URL("./work.js", import.meta.url))`."""
    if called_word(walk.tree, construction) not in ("Worker", "SharedWorker"):
        return None
    address = arguments_of(next(iter(arguments_of(construction)), None))
    return address[0] if len(address) == 2 and walk.tree.text_of(address[1]) == "import.meta.url" else None


#: By what is called: the function that records its imports.
LOADER_CALLS = {
    "import.meta.glob": add_glob,
    "import.meta.globEager": add_glob,
    "import.meta.webpackContext": add_context,
    "require.context": add_context,
    **dict.fromkeys(("t.mockImport", "t.mockRequire", "proxyquire", "rewire", "esmock"), add_test_import),
}
