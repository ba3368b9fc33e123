"""Walk namespaces and classes, and find each definition and the code that belongs to it."""

from __future__ import annotations

from dataclasses import replace

from .....model.facts import Symbol
from .....model.kinds import SymbolKind
from .....text.lines import Lines
from ...records import CFamilyLabel
from ...spelling import joined, name_parts, outwards
from ...vocabulary import CLASS_KEYS, is_name, may_be_macro
from ..comments import FileComments
from ..regions import Region, RegionKind
from ..type_reader import hiding, template_parameters
from ..words import CodeWords
from .classes import class_names
from .declarators import Declarator, declarators
from .definitions import Enclosure, SymbolMaker
from .plain_statements import PlainStatements
from .statements import (
    Statement,
    is_module_line,
    is_namespace_macro,
    opens_plain_block,
    read_statement,
)
from .type_info import base_stretches, class_type_info

_DEEPEST = 64


class FileOutline:
    """A file's definitions, and the stretches of code between its scopes' braces."""

    def __init__(self, code: CodeWords, lines: Lines, comments: FileComments) -> None:
        self._code, self._words, self._comments = code, code.words, comments
        self.symbols = SymbolMaker(code, lines, comments)
        self.regions: list[Region] = []
        #: In the order in which they are opened.
        self.namespaces: dict[str, None] = {}
        self.plain = PlainStatements(code, self.symbols)
        #: Where a scope starts that is nested too deeply to be read.
        self.too_deep: list[int] = []
        self._walk(0, code.count, Enclosure())

    def _walk(self, at: int, stop: int, scope: Enclosure, private: bool = False) -> None:
        if scope.depth > _DEEPEST:
            self.too_deep.append(at)
            return
        outer = replace(scope, depth=scope.depth + 1)
        scope = replace(outer, private=outer.private or private)
        enclosing: list[Enclosure] = []
        while at < stop:
            if is_namespace_macro(self._code, at):
                scope = self._macro_namespace(at, scope, enclosing)
                self._unread(at, at + 1, scope)
                at = self._code.after(at + 1)
                continue
            statement = read_statement(self._code, at, stop)
            if statement.access:
                if statement.head:
                    self._unread(at, statement.last, scope)
                scope = replace(outer, private=outer.private or statement.access == "private")
                at = statement.last + 1
            else:
                at = self._statement(statement, scope, stop)

    def _unread(self, first: int, stop: int, scope: Enclosure) -> None:
        """Keep some macros' calls, which define nothing that we can see."""
        self.regions.append(Region(first, stop, stop, scope.name, scope.hidden, scope.owner))

    def _macro_namespace(self, at: int, scope: Enclosure, enclosing: list[Enclosure]) -> Enclosure:
        """The scope after `LIB_NAMESPACE_BEGIN(detail)` or `LIB_NAMESPACE_END(detail)`."""
        if "BEGIN" not in self._words[at] or len(enclosing) > _DEEPEST:
            return enclosing.pop() if enclosing else scope
        enclosing.append(scope)
        names = self._words[at + 1 : self._code.closer[at + 1]]
        name = joined(scope.name, *(word for word in names if is_name(word) and not may_be_macro(word)))
        return self._enter(scope, name)

    def _enter(self, scope: Enclosure, namespace: str) -> Enclosure:
        self.namespaces.update(dict.fromkeys(outwards(namespace)[:-1]))
        self.symbols.namespaces.update(name_parts(namespace))
        return replace(scope, name=namespace, namespace=namespace)

    def _statement(self, statement: Statement, scope: Enclosure, stop: int) -> int:
        """Take one statement in, and say where the next begins."""
        code, last = self._code, statement.last
        heading = [self._words[at] for at in statement.head]
        following = code.after(last)
        if self._words[last] == "{":
            if "namespace" in heading:
                self._namespace(statement, statement.head[heading.index("namespace") + 1 :], scope)
                return following
            if opens_plain_block(code, statement):
                self._walk(last + 1, following - 1, scope)
                return following
            names = class_names(code, statement, heading)
            if names is not None:
                return self._class(statement, names, scope, stop)
        elif is_module_line(heading):
            return following
        if statement.template:
            parameters = template_parameters(code, statement.template)
            scope = replace(scope, hidden=hiding(scope.hidden, parameters, numbered="using" in heading))
        region = Region(statement.first, last, following, scope.name, scope.hidden, scope.owner)
        if self._words[last] in (";", "{"):
            self.plain.read(statement, heading, scope, region)
        self.regions.append(region)
        return following

    def _namespace(self, statement: Statement, after_keyword: list[int], scope: Enclosure) -> None:
        words = self._words
        names = [at for at in after_keyword if is_name(words[at]) and words[at + 1] != "("]
        # Code names neither an inline namespace nor one that a macro stands for.
        shown = [at for at in names if not may_be_macro(words[at]) or "_" not in words[at]]
        shown = [at for at in shown if "inline" not in (words[at - 1], words[at - 2])]
        name = scope.name
        if shown:
            name = self.symbols.add(statement, scope, shown, SymbolKind.NAMESPACE, doc=None).name
        inner = replace(self._enter(scope, name), private=scope.private or not after_keyword)
        self._walk(statement.last + 1, self._code.closer[statement.last], inner)

    def _class(self, statement: Statement, names: list[int], scope: Enclosure, stop: int) -> int:
        code, words, brace = self._code, self._words, statement.last
        keys = [words[at] for at in statement.head if words[at] in CLASS_KEYS]
        tail, declared = self._after_class(statement, stop)
        if not names and "typedef" in statement.specifiers:
            names = next((one.names for one in declared if words[one.names[0] - 1] != "*"), [])
        inner = scope
        if names:
            parameters = template_parameters(code, statement.template)
            inner = replace(scope, hidden=hiding(scope.hidden, parameters, numbered=True))
            symbol = self._class_symbol(statement, names, keys, inner)
            inner = replace(inner, name=symbol.name, owner=symbol)
        head = Region(
            statement.first, brace, brace, scope.name, inner.hidden, inner.owner, RegionKind.CLASS_HEAD
        )
        if names and "enum" not in keys:
            head.bases = [base.start for base in base_stretches(code, statement)]
        self.regions.append(head)
        if "enum" in keys:
            self._enumerators(brace, inner, inner.name if len(keys) > 1 else scope.name)
        elif names or (scope.is_class and not declared and words[brace - 1] != ")"):
            self._walk(brace + 1, code.closer[brace], inner, private=keys[-1] == "class")
        else:
            close = code.closer[brace]
            self.regions.append(
                Region(brace, brace, close, scope.name, scope.hidden, scope.owner, RegionKind.VALUES)
            )
        own_name = words[names[-1]] if names else ""
        for one in declared:
            if words[one.names[-1]] != own_name:
                self.symbols.variable(tail, one, scope, keys[0], own_name)
        if not declared:
            return code.after(brace)
        if "=" in words[tail.first : tail.last]:
            owner = self.symbols.defined[-1].symbol
            self.regions.append(
                Region(tail.first, tail.last, tail.last, scope.name, scope.hidden, owner, RegionKind.VALUES)
            )
        return tail.last + 1

    def _after_class(self, statement: Statement, stop: int) -> tuple[Statement, list[Declarator]]:
        """What follows the closing brace declares variables of this type, or other names for it."""
        code = self._code
        tail = read_statement(code, min(code.after(statement.last), stop), stop)
        tail.specifiers, tail.openings = statement.specifiers, statement.openings
        is_attribute = len(tail.head) == 1 and may_be_macro(self._words[tail.head[0]])
        if self._words[tail.last] != ";" or (is_attribute and "typedef" not in statement.specifiers):
            return tail, []
        return tail, [one for one in declarators(code, tail, "", typed=True) if not one.is_function]

    def _class_symbol(
        self, statement: Statement, names: list[int], keys: list[str], scope: Enclosure
    ) -> Symbol:
        code = self._code
        if "enum" in keys:
            label = " ".join(keys) if len(keys) > 1 else ""
            return self.symbols.add(statement, scope, names, SymbolKind.ENUM, label=label)
        name = joined(self.symbols.parent_of(scope, names, SymbolKind.CLASS), self._words[names[-1]])
        label = keys[-1].removeprefix("class")
        signature = code.spell(statement.template.start, statement.template.stop)
        if self._words[names[-1] + 1] == "<":
            # It shares no member and no comment with its template, so it has a name of its own.
            name += code.spell_angles(names[-1] + 1)
            label, signature = f"{keys[-1]} specialization", ""
        bases = base_stretches(code, statement)
        return self.symbols.add(
            statement,
            scope,
            names,
            SymbolKind.CLASS,
            type_info=class_type_info(code, bases, scope.hidden.get),
            name=name,
            label=label,
            signature=signature,
            bases=tuple(code.spell(base.start, base.stop) for base in bases),
        )

    def _enumerators(self, brace: int, enum: Enclosure, named_in: str) -> None:
        code, words = self._code, self._words
        close = code.closer[brace]
        self.regions.append(
            Region(brace, brace, close, enum.name, enum.hidden, enum.owner, RegionKind.VALUES)
        )
        scope = replace(enum, name=named_in)
        for piece in code.split(brace + 1, close):
            at = piece.start
            while at < piece.stop and words[at + 1] == "(":
                at = code.after(at + 1)
            if at >= piece.stop or not is_name(words[at]):
                continue
            value = code.spell(at + 2, piece.stop) if words[at + 1] == "=" else ""
            self.symbols.add(
                Statement(at, openings=[at], last=piece.stop - 1),
                scope,
                [at],
                SymbolKind.CONSTANT,
                doc=self._comments.around(code.starts[at], code.end(piece.stop - 1)),
                label=CFamilyLabel.ENUMERATOR.value,
                signature=value and f" = {value}",
                parent=enum.name,
            )
