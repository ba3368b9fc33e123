"""Rust's linker: dependencies, and what a file is to its crate."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec.structs import replace

from ...model.commands import Command
from ...model.facts import Import
from ...model.kinds import FileKind, ImportMark, Origin, SymbolKind
from ...model.links import Dependency, ForeignName, Links, Location, Script, Target
from ...paths import join
from ..protocol import RunContext
from ..syntax.expressions import Expression, Operation, Space
from ..syntax.linking import SyntaxLinker
from ..syntax.surface import GLOB, Declaration
from ..syntax.values import Meaning, Sort
from .attributes import needs_test
from .cargo import TargetKind
from .evaluator import RustEvaluator
from .library import EXTERN_CRATE, RARE, RustLabel, Start
from .members import RustMembers, is_trait
from .names import STANDARD_CRATES, RustNames
from .pyo3 import PyO3Names
from .testing import commands_for, suite_commands, tests_in

_KINDS = {
    TargetKind.TEST: FileKind.TEST,
    TargetKind.EXAMPLE: FileKind.EXAMPLE,
    TargetKind.BENCH: FileKind.EXAMPLE,
    TargetKind.BUILD: FileKind.BUILD,
}
#: Comments and strings are matched to be passed over.
_PATH_START = re.compile(r'//.*|"(?:[^"\\\n]|\\.)*+"|(?<![\w:$])([a-z_]\w*+)::')
_OWN_STARTS = ("crate", "self", "super")


class RustLinker(SyntaxLinker):
    """Links Rust files."""

    helpers = RustNames, RustMembers, RustEvaluator
    scopes: RustNames
    members: RustMembers

    def link(self, path: str) -> Links:
        """A file's links, with its module's name, its re-exports and its tests."""
        links, place = super().link(path), self.scopes.tree.places[path]
        if place.crate.kind not in _KINDS:
            # Outside types are told apart by name alone, so a test's `impl` for one may seem to fit here.
            links = replace(links, references=tuple(map(self._unless_apart, links.references)))
        dependencies = (
            *links.dependencies,
            *self._named_by_path(path, links),
            *self._crates_by_path(path, links),
        )
        is_library = place.crate.kind is TargetKind.LIB and place.is_declared
        return replace(
            links,
            dependencies=tuple(sorted(dependencies, key=lambda each: each.written.line)),
            module="::".join((place.crate.name, *place.names)) if is_library else None,
            reexports=self._reexports(path),
            kind=self._kind(path),
            tests=tests_in(self.files[path]),
        )

    def _unless_apart(self, target: Target | None) -> Target | None:
        place = self.scopes.tree.places.get(target.path) if target else None
        return None if place and place.crate.kind in _KINDS else target

    def _kind(self, path: str) -> FileKind | None:
        place = self.scopes.tree.places[path]
        if self.files[path].machine_made:
            return None
        if needs_test((*place.conditions, *self.scopes.details(path).conditions)):
            return FileKind.TEST
        return _KINDS.get(place.crate.kind)

    def _reexports(self, path: str) -> dict[str, Target]:
        passed_on: dict[str, Target] = {}
        for binding in self.scopes.names(path).surface.bindings:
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
                name = "::".join((*self.scopes.tree.places[target.path].names[-1:], target.symbol))
                first_use = Import(name, reference.lines[0])
                yield Dependency(first_use, name, Origin.PROJECT, target.path, is_implicit=True)

    def _crates_by_path(self, path: str, links: Links) -> Iterator[Dependency]:
        """Nor does a crate from outside, as in `serde_json::to_string(…)`."""
        facts, crate = self.files[path], self.scopes.tree.places[path].crate
        unseen = self.scopes.cargo.outside_crates(crate) - {
            each.name.partition("::")[0] for each in links.dependencies
        }
        unseen -= {symbol.short_name for symbol in facts.symbols}
        for found in _PATH_START.finditer(facts.text) if unseen else ():
            if found[1] in unseen:
                unseen.remove(found[1])
                first_use = Import(found[1], facts.text.count("\n", 0, found.start()) + 1)
                yield Dependency(first_use, found[1], Origin.THIRD_PARTY, is_implicit=True)

    def _is_item_of_module(self, target: Target) -> bool:
        by_name = self.scopes.names(target.path).by_name
        scope = by_name[target.symbol][0].parent
        return not scope or any(each.kind is SymbolKind.NAMESPACE for each in by_name.get(scope, ()))

    def follow(self, path: str, written: Import) -> Iterator[Dependency]:
        """The files that a `use` or `mod` leads to, or else the crate that it names."""
        name = written.name
        if ImportMark.DECLARATION in written.marks:
            file = self.scopes.tree.file_of(path, self.scopes.details(path).modules[int(written.form)])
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
            return self.member(self.scopes.imported(path, Start.CRATES), first, Space.TYPE)
        if first == "crate":
            place = self.scopes.tree.places[path]
            is_unplaced = place.crate.package is None and not place.holder and path.endswith("mod.rs")
            return None if is_unplaced else self.scopes.crate_root(path)
        if first in _OWN_STARTS:
            return self.scopes.in_scope(path, written.form, first, Space.TYPE)
        space = Space.TYPE if written.members else Space.TYPE | Space.MACRO
        return self.member(self.scopes.imported(path, f"{Start.USE} {written.form}"), first, space)

    def _is_crate_name(self, path: str, scope: str, start: Meaning, first: str) -> bool:
        """It is not where the module has imported that name, as in `use std::io; use io::Read;`."""
        bindings = [
            each
            for key in (first, first + RARE)
            for each in self.scopes.names(path).bindings.get((scope, key), ())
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

    def target_of(self, found: Meaning | None) -> Target | None:
        """What a name links to. Fields have no symbols."""
        if found and found.declaration and found.declaration.label == RustLabel.FIELD:
            return None
        return super().target_of(found)

    def implementations(self, path: str) -> Iterator[tuple[Target, Target]]:
        """Each type and trait that an `impl` block or a derive of this file joins."""
        for subject, trait in super().implementations(path):
            if any(
                each.label == RustLabel.TRAIT for each in self.scopes.names(trait.path).by_name[trait.symbol]
            ):
                yield subject, trait

    def methods_with_bases(self, path: str) -> Iterator[tuple[Declaration, Sequence[Meaning]]]:
        """The methods of each trait `impl`, with that trait. No trait's method overrides another's."""
        for extension in self.scopes.names(path).surface.extensions:
            trait = extension.interface and self.members.declared(path, extension.interface)
            if trait and is_trait(trait):
                yield from ((method, [trait]) for method in self.members.extension_members(path, extension))

    def resolve(self, name: str, asker: str) -> Target | None:
        """The definition that a path from a library crate's name means."""
        first, *rest = name.split("::")
        roots = [
            crate.root
            for crate in self.scopes.cargo.crates
            if (crate.kind, crate.name) == (TargetKind.LIB, first)
        ]
        found = Meaning(Sort.MODULE, roots[0]) if len(roots) == 1 and rest else None
        for word in rest:
            found = self.member(found, word, Space.ANY)
        return self.target_of(found)

    def entry_points(self) -> Iterator[Script]:
        """The `main` function of each binary crate."""
        for root, place in self.scopes.tree.places.items():
            crate = place.crate
            is_program = crate.kind is TargetKind.BIN and root == crate.root
            if is_program and crate.package is not None and "main" in self.scopes.names(root).by_name:
                yield Script(crate.name, Target(root, "main"), Location(join(crate.package, "Cargo.toml")))

    def foreign_names(self) -> Iterable[ForeignName]:
        """The names that PyO3 offers to Python."""
        return PyO3Names(self.scopes).all()

    def test_commands(self, tests: Sequence[Target], context: RunContext) -> Iterable[Command]:
        return commands_for(tests, context.changed, self.scopes)

    def suite_commands(self, test_files: Collection[str]) -> Iterable[Command]:
        return suite_commands(test_files, self.scopes)


def _root_word(path: Expression) -> str:
    """The first word of an imported path."""
    while path.operands and path.operands[0].operation is Operation.MEMBER:
        path = path.operands[0]
    return path.name
