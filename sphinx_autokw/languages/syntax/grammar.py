"""What the scanner must be told about a language."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tree_sitter import Node

from ...model.kinds import SymbolKind
from ...text.prose import ProseSyntax
from .tree import Tree
from .walk import Handlers, Walk


@dataclass
class DefinitionNode:
    """A definition as the table describes it, for its language to adjust."""

    node: Node
    name: Node | None
    kind: SymbolKind
    label: str
    #: The definition whose body holds it.
    outer: DefinitionNode | None
    #: The signature is the text between the name and this.
    body: Node | None
    #: What it is a member of, where it is written outside that: a Go method's receiver.
    owner: str = ""
    qualified: str = ""
    #: Given where it is not the text between the name and the body.
    signature: str | None = None
    #: What holds its members, if not the body of a class, enum or namespace.
    members: Node | None = None
    bases: tuple[str, ...] = ()
    decorators: tuple[str, ...] = ()
    private: bool = False
    local: bool = False
    #: Its members inherit this.
    test_only: bool = False
    #: Its name, where that is not the text of `name`.
    title: str = ""
    #: False for what only lends its name to its members, such as an `impl` block. That may have no name.
    listed: bool = True


@dataclass(frozen=True)
class Grammar:
    """One language. Node types are those of its tree-sitter grammar."""

    #: By `Language.id`: the wheel's function that gives the grammar.
    parsers: Mapping[str, Callable[[], object]]
    #: By node type: the symbol's kind.
    definitions: Mapping[str, SymbolKind]
    #: By node type: what the language calls it, where that says more.
    labels: Mapping[str, str]
    #: Node types that are no definition but may hold some. Function bodies are never entered.
    containers: str
    #: Yields what a node from `definitions` really defines: mostly the same, sometimes none or several.
    refine: Callable[[Tree, DefinitionNode], Iterable[DefinitionNode]]
    #: Matches a read of an environment variable. Its last group is the name, or several with commas.
    env: re.Pattern[str]
    #: Matches the start of a doc comment.
    doc: re.Pattern[str]
    #: Reserved words, which a damaged parse may take for names.
    reserved: str
    #: The state of the walk that finds references, and the functions that read its nodes.
    walk: type[Walk] = Walk
    handlers: Handlers[Any] = field(default_factory=Handlers)
    #: The types of the nodes or tokens that each add one to a function's complexity.
    branches: str = ""
    #: Whether a node of one of those types counts.
    is_branch: Callable[[Node], bool] = lambda node: True
    #: Given a text that did not parse: one of the same length, without the syntax that the parser lacks.
    repaired: Callable[[str], str] = str
    #: The name that defines nothing.
    blank: str = "_"
    separator: str = "."
    doc_syntax: ProseSyntax = ProseSyntax.COMMENT
    #: Matches a comment that describes the file or module around it.
    inner_doc: re.Pattern[str] | None = None
