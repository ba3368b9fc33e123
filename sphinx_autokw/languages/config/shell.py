"""Shell scripts: their functions, the programs that they run, and the variables that they export."""

from __future__ import annotations

import re

import tree_sitter_bash

from ...model.facts import Facts, Source
from ...model.kinds import KeywordKind, SymbolKind
from ..syntax.tree import Tree, children
from .outline import Outline

# Where to look. The tree then says what is there.
_FUNCTION = re.compile(r"\bfunction[ \t]+[\w:.-]|(?<![\w:.-])[\w:.-]++[ \t]*\([ \t]*\)")
_EXPORT = re.compile(r"\bexport\b")
_COMMAND = re.compile(
    r"(?:(?<![^\n])[ \t]*|[&|] |\$\(|(?<=[A-Z]=)(?:\"[^\"\n]{0,200}\"|\w{0,40}) )(?=[a-z.])"
)
_WORDS = re.compile(
    r"(?:(?:exec|sudo|time|env) +(?:\w+=\S* +)*)?([a-z.][\w./+-]*)"
    r"(?: +((?:-m )?(?:run [a-z][\w:-]*|[a-z][a-z-]*))(?!\S))?"
).match
#: Any script has these.
_EVERYDAY = frozenset(
    """
    . awk basename break cat cd chmod command compgen complete continue cp cut date dirname echo eval exit
    clear tput exec id kill mktemp pgrep readlink realpath uname
    export false find grep head local ls mkdir mv popd printf pushd pwd read return rm sed set shift shopt
    seq sleep sort source su tail test touch tr trap true unset wait wc which xargs
    """.split()  # noqa: SIM905
)
#: The first word after one of these is its subcommand, and never a value.
_WITH_SUBCOMMANDS = re.compile(
    r"git|docker(?:-compose)?|cargo|go|npm|npx|yarn|pnpm|bun|uv|poetry|make|python3?"
).fullmatch


def scan(source: Source) -> Facts:
    """List the functions, programs and exported variables of a shell script."""
    outline = Outline(source)
    tree = Tree(source.text, tree_sitter_bash.language)
    for _, token in tree.in_code(_FUNCTION):
        function = token.parent
        if (
            function
            and function.type == "function_definition"
            and (name := function.child_by_field_name("name"))
        ):
            outline.add(tree.text_of(name), SymbolKind.FUNCTION, name.start_byte, function.end_byte)
    for _, token in tree.in_code(_EXPORT):
        if token.type == "export" and not tree.text.startswith(" -f", token.end_byte):
            for node in children(token.parent, "variable_assignment", "variable_name"):
                outline.keyword(
                    tree.field(node, "name") or tree.text_of(node), KeywordKind.ENV, node.start_byte
                )
    _add_programs(outline, tree)
    return outline.facts(gap=tree.gap("functions"))


def _add_programs(outline: Outline, tree: Tree) -> None:
    own = {symbol.name for symbol in outline.symbols}
    for start in (found.end() for found in _COMMAND.finditer(tree.text)):
        token, words = tree.root.descendant_for_byte_range(start, start + 1), _WORDS(tree.text, start)
        is_command = token and token.parent and token.parent.type == "command_name"
        if is_command and words and words[1] not in _EVERYDAY and words[1] not in own:
            subcommand = words[2] if _WITH_SUBCOMMANDS(words[1]) else None
            outline.keyword(f"{words[1]} {subcommand or ''}".strip(), KeywordKind.CODE, start)
