"""Where a Python file's imports, references and bases lead."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...model import Facts, Import
from ...scan.python.expressions import MODULE
from ..links import MISSING, PROJECT, STANDARD, THIRD_PARTY, Dependency, Links, Target
from .modules import Modules, is_standard
from .values import Evaluator, Value


class PythonLinker:
    """A `Linker` that also knows module names, re-exports and inheritance."""

    def __init__(self, files: Mapping[str, Facts], root_name: str = "") -> None:
        self._files = files
        self.modules = Modules(files, root_name)
        self.evaluator = Evaluator(files, self.modules)

    def link(self, path: str) -> Links:
        facts, evaluate = self._files[path], self.evaluator.evaluate
        other_half = path[:-1] if path.endswith(".pyi") else path + "i"
        reason = "its implementation" if path.endswith(".pyi") else "its type stub"
        classes = facts.python.bases if facts.python else {}
        return Links(
            dependencies=tuple(found for written in facts.imports for found in self._follow(written, path)),
            references=tuple(_target(evaluate(path, reference.expression)) for reference in facts.references),
            bases={
                name: tuple(_class(base) for base in self.evaluator.bases(Target(path, name)))
                for name, bases in classes.items()
                if bases
            },
            companions={other_half: reason} if other_half in self._files else {},
        )

    def _follow(self, written: Import, path: str) -> Iterator[Dependency]:
        name = self.modules.absolute(written.name, path) if written.name[0] == "." else written.name
        module = self.modules.find(written.name, path)
        if module is None:
            in_project = written.name[0] == "." or self.modules.start(written.name, path)[0]
            origin = MISSING if in_project else STANDARD if is_standard(name) else THIRD_PARTY
            yield Dependency(written, name, origin)
            return
        taken = []
        for member in written.members:
            child = self.modules.child(module, member)
            if child is None:
                taken.append(member)
            elif child.path:
                bare = Import(written.name, written.line, (), written.marks)
                yield Dependency(bare, f"{name.rstrip('.')}.{member}".lstrip("."), PROJECT, child.path)
        if module.path and (taken or not written.members):
            rest = Import(
                written.name, written.line, tuple(taken), written.marks, written.offset, written.length
            )
            yield Dependency(rest, name, PROJECT, module.path)
        elif taken:
            yield Dependency(written, name, MISSING)

    def mentioned(self, path: str, scope: str, name: str) -> Target | str | None:
        """What a docstring in `scope` means by a name: a definition, or a dotted name outside the tree."""
        first, *rest = name.split(".")
        values = self.evaluator
        owner = scope
        while owner and (owner not in values.symbols[path] or values.symbols[path][owner].kind != "class"):
            owner = owner.rpartition(".")[0]
        member = values.member(Target(path, owner), first) if owner else None
        module = self.modules.find(first, path) if first.isidentifier() else None
        starts = (
            member and values.definition(member),
            values.exported(path, first),
            module and Value("module", module),
        )
        for value in starts:
            for part in rest:
                value = value and values.attribute(value, part)
            if value and (found := _target(value) or (value.kind == "outside" and value.of)):
                return found
        return None if any(starts) else name

    def defined_as(self, module: str, name: str, asker: str) -> Target | None:
        """The definition that the file `asker` spells `module:name`."""
        return _target(self.evaluator.evaluate(asker, f"{MODULE}{module} {name.replace('.', ' ')}"))

    def global_names(self) -> Iterator[tuple[str, Target]]:
        """Each dotted name under which a module offers a definition, its own or re-exported."""
        for path, module in self.modules.names.items():
            names = self._files[path].python
            if not names or (path.endswith(".pyi") and path[:-1] in self._files):
                continue
            offers_all = path.rpartition("/")[2].startswith("__init__.")
            for name in self.evaluator.public_names(path, {path}):
                if offers_all or name in self.evaluator.symbols[path] or name in (names.exports or ()):
                    value = self.evaluator.exported(path, name)
                    if value and value.named:
                        yield f"{module}.{name}", value.named


def _target(value: Value | None) -> Target | None:
    if value is None:
        return None
    return value.named or (Target(value.of.path) if value.kind == "module" and value.of.path else None)


def _class(value: Value | None) -> Target | None:
    return value.of if value and value.kind == "class" else None
