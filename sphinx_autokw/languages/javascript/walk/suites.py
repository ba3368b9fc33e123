"""Lists `describe` and `it` blocks as definitions."""

from __future__ import annotations

import re

from tree_sitter import Node

from ....model.facts import Symbol
from ....model.kinds import SymbolKind
from ...syntax.expressions import UNKNOWN
from ...syntax.tree import first_part, parts
from ..library import SUITE, TEST, TITLE_SEPARATOR
from ..patterns import FUNCTION_VALUES
from .state import ScriptWalk

_TEST_BLOCK = re.compile(
    r"(?:(?P<suite>[xf]?describe|suite|context|test\.describe)|[xf]?it|x?test|specify)"
    r"(?:\.(?:only|skip|todo|concurrent|sequential|serial|parallel|failing|fails))*"
    r"(?:\.(?:each|for|skipIf|runIf)\s*[(`<].*)?",
    re.DOTALL,
)
_MAX_TITLE = 200


def visit_test_block(walk: ScriptWalk, node: Node) -> bool:
    """Read a call if it is a `describe` or `it` block, and say whether it was."""
    function = node.child_by_field_name("function")
    block = function and _TEST_BLOCK.fullmatch(walk.tree.text, function.start_byte, function.end_byte)
    arguments = parts(node.child_by_field_name("arguments")) if block else []
    if not block or not any(each.type in FUNCTION_VALUES for each in arguments[1:]):
        return False
    title, name = walk.tree.text_of(arguments[0])[1:-1], first_part(arguments[0])
    is_titled = arguments[0].type in ("string", "template_string") and "\n" not in title
    if name is None or not is_titled or len(title) > _MAX_TITLE or walk.symbol_at(name):
        return False
    if _is_own_function(walk, re.split(r"\W", block[0])[0]):
        return False
    kind, label = (SymbolKind.NAMESPACE, SUITE) if block["suite"] else (SymbolKind.FUNCTION, TEST)
    suite, qualified = walk.suite, TITLE_SEPARATOR.join(filter(None, (walk.suite, title)))
    if qualified in walk.defined_names:
        qualified = f"{qualified} ({label})"
    lines = walk.tree.line(name), walk.tree.lines.at(node.end_byte - 1)
    walk.add_symbol(
        Symbol(qualified, kind, *lines, suite, title, name.start_byte, label, local=True, test_only=True)
    )
    walk.suite = qualified
    with walk.inside(name):
        for each in (function, *arguments):
            walk.visit(each)
    walk.suite = suite
    return True


def _is_own_function(walk: ScriptWalk, word: str) -> bool:
    """Whether a name such as `test` is the file's own, and not that of a test runner."""
    if word in walk.function_names:
        return True
    return walk.local(word) is UNKNOWN and "import.meta.vitest" not in walk.tree.text
