"""Rust's linker: calls and patterns, dependencies, and what a file is to its crate."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec.structs import replace

from ...model.commands import Command
from ...model.facts import Import
from ...model.kinds import FUNCTION_KINDS, FileKind, ImportMark, Origin, SymbolKind
from ...model.links import Dependency, ForeignName, Links, Location, Script, Target
from ...paths import join
from ..protocol import RunContext
from ..syntax.expressions import Expression, Operation, Space
from ..syntax.resolver import Operands
from ..syntax.surface import GLOB, Declaration
from ..syntax.values import Meaning, Sort, infer
from .attributes import needs_test
from .cargo import TargetKind
from .library import EXTERN_CRATE, RARE, RustLabel, RustRule, Start
from .members import RustMembers, is_trait, may_be_same
from .names import STANDARD_CRATES
from .pyo3 import PyO3Names
from .testing import commands_for, suite_commands, tests_in

_KINDS = {
    TargetKind.TEST: FileKind.TEST,
    TargetKind.EXAMPLE: FileKind.EXAMPLE,
    TargetKind.BENCH: FileKind.EXAMPLE,
    TargetKind.BUILD: FileKind.BUILD,
}
_OWN_STARTS = ("crate", "self", "super")


class RustLinker(RustMembers):
    def link(self, path: str) -> Links:
        links, place = super().link(path), self.tree.places[path]
        dependencies = (*links.dependencies, *self._named_by_path(path, links))
        is_library = place.crate.kind is TargetKind.LIB and place.is_declared
        return replace(
            links,
            dependencies=tuple(sorted(dependencies, key=lambda each: each.written.line)),
            module="::".join((place.crate.name, *place.names)) if is_library else None,
            reexports=self._reexports(path),
            kind=self._kind(path),
            tests=tests_in(self.files[path]),
        )

    def _kind(self, path: str) -> FileKind | None:
        place = self.tree.places[path]
        if self.files[path].machine_made:
            return None
        if needs_test((*place.conditions, *self.details(path).conditions)):
            return FileKind.TEST
        return _KINDS.get(place.crate.kind)

    def _reexports(self, path: str) -> dict[str, Target]:
        passed_on: dict[str, Target] = {}
        for binding in self.names(path).surface.bindings:
            name = binding.name.removesuffix(RARE)
            if binding.exported and not binding.scope and name not in (GLOB, "_"):
                found = self.evaluate(path, binding.expression)
                if found and found.sort is Sort.DEFINITION and found.path != path:
                    passed_on.setdefault(name, found.target)
        return passed_on

    def _named_by_path(self, path: str, links: Links) -> Iterator[Dependency]:
        """A path, a glob or a macro needs no `use` of its own. Each stands on the line of its first use."""
        known = {path, *(each.path for each in links.dependencies if not each.written.marks)}
        for reference, target in zip(self.files[path].references, links.references, strict=True):
            if target and target.symbol and target.path not in known and self._is_item_of_module(target):
                known.add(target.path)
                name = "::".join((*self.tree.places[target.path].names[-1:], target.symbol))
                first_use = Import(name, reference.lines[0])
                yield Dependency(first_use, name, Origin.PROJECT, target.path, is_implicit=True)

    def _is_item_of_module(self, target: Target) -> bool:
        by_name = self.names(target.path).by_name
        scope = by_name[target.symbol][0].parent
        return not scope or any(each.kind is SymbolKind.NAMESPACE for each in by_name.get(scope, ()))

    def follow(self, path: str, written: Import) -> Iterator[Dependency]:
        name = written.name
        if ImportMark.DECLARATION in written.marks:
            file = self.tree.file_of(path, self.details(path).modules[int(written.form)])
            yield Dependency(written, name, Origin.PROJECT if file else Origin.MISSING, file)
            return
        first, *rest = name.removeprefix("::").split("::")
        start = self._start(path, written, first)
        if start is None:
            yield Dependency(written, name, Origin.MISSING)
        elif start.sort is not Sort.OUTSIDE:
            files = (self._defining_file(start, [*rest, each]) for each in written.members or ("self",))
            yield from (Dependency(written, name, Origin.PROJECT, file) for file in dict.fromkeys(files))
        elif first in STANDARD_CRATES:
            yield Dependency(written, name, Origin.STANDARD)
        elif written.form == EXTERN_CRATE or self._is_crate_name(path, written.form, start, first):
            yield Dependency(written, name, Origin.THIRD_PARTY)

    def _start(self, path: str, written: Import, first: str) -> Meaning | None:
        if written.form == EXTERN_CRATE or written.name.startswith("::"):
            return self.member(self.imported(path, Start.CRATES), first, Space.TYPE)
        if first == "crate":
            place = self.tree.places[path]
            is_unplaced = place.crate.package is None and not place.holder and path.endswith("mod.rs")
            return None if is_unplaced else self.crate_root(path)
        if first in _OWN_STARTS:
            return self.in_scope(path, written.form, first, Space.TYPE)
        space = Space.TYPE if written.members else Space.TYPE | Space.MACRO
        return self.member(self.imported(path, f"{Start.USE} {written.form}"), first, space)

    def _is_crate_name(self, path: str, scope: str, start: Meaning, first: str) -> bool:
        """It is not where the module has imported that name, as in `use std::io; use io::Read;`."""
        bindings = [
            each for key in (first, first + RARE) for each in self.names(path).bindings.get((scope, key), ())
        ]
        is_imported = any(_root_word(each.expression) != first for each in bindings)
        return start.name == first and not first[:1].isupper() and not is_imported

    def _defining_file(self, start: Meaning, words: list[str]) -> str:
        """The file in which a path ends, or the last that it is known to pass."""
        for position, word in enumerate(words, 1):
            found = self.member(start, word, Space.ANY if position == len(words) else Space.TYPE)
            if found is None or found.sort not in (Sort.MODULE, Sort.DEFINITION):
                break
            start = found
        return start.path

    def evaluate_rows(self, path: str) -> list[Meaning | None]:
        return [each and self._told_apart(each) for each in super().evaluate_rows(path)]

    def _told_apart(self, found: Meaning) -> Meaning:
        """A macro, a function and a type may have one name."""
        if found.sort is not Sort.DEFINITION or found.declaration is None or found.is_chosen:
            return found
        namesakes = self.names(found.path).by_name[found.name]
        twins = [each for each in namesakes if each.space & found.declaration.space]
        return replace(found, is_chosen=len(twins) == 1 < len(namesakes))

    def target_of(self, found: Meaning | None) -> Target | None:
        if found and found.declaration and found.declaration.label == RustLabel.FIELD:
            return None
        return super().target_of(found)

    def call(self, callee: Meaning | None, arguments: Operands) -> Meaning | None:
        declaration = callee and callee.declaration
        if callee and declaration and callee.sort is Sort.DEFINITION:
            if declaration.label == RustLabel.VARIANT or declaration.kind is SymbolKind.CLASS:
                return self._constructed(callee, declaration, arguments)
            if not declaration.static and len(arguments) > len(declaration.parameters):
                # The receiver is written as an argument.
                arguments = arguments[1:]
        elif callee and callee.sort is Sort.INSTANCE:
            return callee
        return super().call(callee, [self._as_value(each) for each in arguments])

    def _as_value(self, argument: Meaning | None) -> Meaning | None:
        if argument and argument.declaration and argument.declaration.kind in FUNCTION_KINDS:
            return self.signature(argument)
        return argument

    def _constructed(
        self, constructor: Meaning, declaration: Declaration, arguments: Operands
    ) -> Meaning | None:
        made = self.instance(constructor)
        if made is None or not declaration.type_parameters:
            return made
        bindings: dict[str, Meaning | None] = {}
        for position, argument in enumerate(arguments):
            field = self.child(constructor.path, constructor.name, str(position), Space.VALUE)
            infer(self.typed(field), argument, bindings)
        return replace(made, arguments=tuple(bindings.get(each.name) for each in declaration.type_parameters))

    def special(self, path: str, rule: str, operands: Operands) -> Meaning | None:
        subject = operands[0]
        if subject is None:
            return None
        if rule == RustRule.UNPACK:
            return self._unpacked(subject, self.typed(operands[1]))
        if rule == RustRule.CONVERSION:
            return self._conversion(subject, self.typed(operands[1]))
        kind = subject.declaration and subject.declaration.kind
        if rule == RustRule.PROCEDURAL:
            return subject if kind is SymbolKind.FUNCTION else None
        enum = self.instance(subject) if kind in (SymbolKind.ENUM, SymbolKind.TYPE) else None
        if enum and enum.sort is Sort.INSTANCE:
            return Meaning(Sort.PACKAGE, enum.path, f"{Start.VARIANTS} {enum.name}")
        return None if subject.sort is Sort.OUTSIDE else subject

    def _unpacked(self, constructor: Meaning, value: Meaning | None) -> Meaning | None:
        """A value whose members are the fields of a struct or variant."""
        made = self.instance(constructor)
        if made is None or made.sort is not Sort.INSTANCE:
            return None
        if value and value.target == made.target:
            made = value
        if constructor.declaration and constructor.declaration.label == RustLabel.VARIANT:
            return replace(made, name=constructor.name, declaration=constructor.declaration)
        return made

    def _conversion(self, callee: Meaning, argument: Meaning | None) -> Meaning | None:
        choices = callee.arguments if callee.sort is Sort.EITHER else (callee,)
        fitting = [each for each in choices if self._accepts(each, argument)]
        if len(fitting) == 1:
            return fitting[0]
        # No one of them is named, but the result is known.
        return Meaning(Sort.EITHER, arguments=choices)

    def _accepts(self, function: Meaning | None, argument: Meaning | None) -> bool:
        signature = self.signature(function)
        return signature is None or may_be_same(signature.argument(1), argument)

    def implementations(self, path: str) -> Iterator[tuple[Target, Target]]:
        for subject, trait in super().implementations(path):
            if any(each.label == RustLabel.TRAIT for each in self.names(trait.path).by_name[trait.symbol]):
                yield subject, trait

    def methods_with_bases(self, path: str) -> Iterator[tuple[Declaration, Sequence[Meaning]]]:
        """A method implements that of its block's trait. One trait's method never overrides another's."""
        for extension in self.names(path).surface.extensions:
            trait = extension.interface and self.declared(path, extension.interface)
            if trait and is_trait(trait):
                yield from ((method, [trait]) for method in self.extension_members(path, extension))

    def resolve(self, name: str, asker: str) -> Target | None:
        first, *rest = name.split("::")
        roots = [
            crate.root for crate in self.cargo.crates if (crate.kind, crate.name) == (TargetKind.LIB, first)
        ]
        found = Meaning(Sort.MODULE, roots[0]) if len(roots) == 1 and rest else None
        for word in rest:
            found = self.member(found, word, Space.ANY)
        return self.target_of(found)

    def entry_points(self) -> Iterator[Script]:
        for root, place in self.tree.places.items():
            crate = place.crate
            is_program = crate.kind is TargetKind.BIN and root == crate.root
            if is_program and crate.package is not None and "main" in self.names(root).by_name:
                yield Script(crate.name, Target(root, "main"), Location(join(crate.package, "Cargo.toml")))

    def foreign_names(self) -> Iterable[ForeignName]:
        return PyO3Names(self).all()

    def test_commands(self, tests: Sequence[Target], context: RunContext) -> Iterable[Command]:
        return commands_for(tests, context.changed, self)

    def suite_commands(self, test_files: Collection[str]) -> Iterable[Command]:
        return suite_commands(test_files, self)


def _root_word(path: Expression) -> str:
    """The first word of an imported path."""
    while path.operands and path.operands[0].operation is Operation.MEMBER:
        path = path.operands[0]
    return path.name
