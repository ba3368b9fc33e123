"""Lists `describe` and `it` blocks as definitions."""

from __future__ import annotations

import re

from tree_sitter import Node

from ....model.facts import Symbol
from ....model.kinds import SymbolKind
from ....text.lines import one_line
from ...syntax.expressions import UNKNOWN
from ...syntax.tree import first_part, parts
from ..library import SUITE, TEST, TITLE_SEPARATOR
from ..patterns import FUNCTION_VALUES
from .state import ScriptWalk

_TEST_BLOCK = re.compile(
    r"(?:(?P<suite>[xf]?describe|suite|x?context|test\.describe)|[xf]?it|x?test|x?specify)"
    r"(?:\.(?:only|skip|todo|concurrent|sequential|serial|parallel|shuffle|failing|fails?|fixme))*"
    r"(?:\.(?:each|for|skipIf|runIf|if)\s*[(`<].*)?",
    re.DOTALL,
)
#: `Deno.test`, a project's own `itOnLinux`, and `(isLinux ? it : it.skip)`. They need a title and a function.
_LIKE_TEST = re.compile(
    r"(?:Deno|QUnit|t|tap)\.test|(?:it|test)[A-Z]\w*|[a-z]\w*(?:It|Test)|\(.*\b(?:it|test)\.skip\b.*\)",
    re.DOTALL,
)
_MAX_TITLE = 200


def visit_test_block(walk: ScriptWalk, node: Node) -> bool:
    """Read a call if it is a `describe` or `it` block, and say whether it was."""
    function = node.child_by_field_name("function")
    if function is None:
        return False
    callee = walk.tree.text, function.start_byte, function.end_byte
    block = _TEST_BLOCK.fullmatch(*callee)
    if not block and not _LIKE_TEST.fullmatch(*callee):
        return False
    arguments = parts(node.child_by_field_name("arguments"))
    if len(arguments) < 2:
        return False
    is_suite = bool(block and block["suite"])
    is_titled = arguments[0].type in ("string", "template_string")
    has_function = any(each.type in FUNCTION_VALUES for each in arguments[1:])
    if not block:
        is_runners = (
            walk.tree.text_of(function).endswith(".test") and arguments[0].type not in FUNCTION_VALUES
        )
        is_block = (is_titled or is_runners) and has_function and _may_be_in_tests(walk, function)
    else:
        # A test's body may also be named, or be wrapped by a call.
        is_block = has_function or (is_titled and not is_suite)
        is_block = is_block and not _is_own_function(walk, re.split(r"\W", block[0])[0])
    # A computed title is shown as the code that makes it.
    name, title = arguments[0], walk.tree.text_of(arguments[0])
    if is_titled and (content := first_part(name)):
        name, title = content, title[1:-1]
    first_line = title.partition("\n")[0]
    is_cut_in_code = first_line.count("${") > first_line.count("}")
    title = (one_line(title) if is_cut_in_code else first_line)[:_MAX_TITLE]
    if not is_block or not title or walk.symbol_at(name):
        return False
    kind, label = (SymbolKind.NAMESPACE, SUITE) if is_suite else (SymbolKind.FUNCTION, TEST)
    suite, qualified = walk.suite, TITLE_SEPARATOR.join(filter(None, (walk.suite, title)))
    if qualified in walk.defined_names:
        qualified = f"{qualified} ({label})"
    if not is_suite:
        # Two tests may have one title.
        walk.test_titles[qualified] += 1
        qualified += f" ({walk.test_titles[qualified]})" if walk.test_titles[qualified] > 1 else ""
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


def _may_be_in_tests(walk: ScriptWalk, function: Node) -> bool:
    """A helper counts inside a suite. A runner's own method counts outside one, where it is no subtest."""
    return bool(walk.suite) != walk.tree.text_of(function).endswith(".test")
