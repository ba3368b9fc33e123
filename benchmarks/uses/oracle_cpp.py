"""Print what libclang takes each name in a C or C++ project to mean.

python oracle_cpp.py ROOT [COMPILER FLAGS, with paths relative to ROOT]
"""

from __future__ import annotations

import ctypes
import os
import re
import subprocess
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from answers import Answer, Occurrence, Place, Target
from clang import cindex
from clang.cindex import Cursor
from clang.cindex import CursorKind as Kind

CLASSES = {
    Kind.CLASS_DECL,
    Kind.STRUCT_DECL,
    Kind.UNION_DECL,
    Kind.CLASS_TEMPLATE,
    Kind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION,
}
METHODS = {Kind.CXX_METHOD, Kind.FUNCTION_TEMPLATE}
FUNCTIONS = {*METHODS, Kind.FUNCTION_DECL, Kind.CONSTRUCTOR, Kind.DESTRUCTOR, Kind.CONVERSION_FUNCTION}
PARAMETERS = {Kind.PARM_DECL, Kind.TEMPLATE_TYPE_PARAMETER, Kind.TEMPLATE_NON_TYPE_PARAMETER}
REFERENCES = {
    Kind.TYPE_REF,
    Kind.TEMPLATE_REF,
    Kind.NAMESPACE_REF,
    Kind.MEMBER_REF,
    Kind.VARIABLE_REF,
    Kind.DECL_REF_EXPR,
    Kind.MEMBER_REF_EXPR,
    Kind.MACRO_INSTANTIATION,
}


@cache
def project_path(file: str) -> str | None:
    path = Path(file).resolve()
    if not path.is_relative_to(Path.cwd()):
        return None
    return path.relative_to(Path.cwd()).as_posix()


@cache
def content(path: str) -> bytes:
    return Path(path).read_bytes()


def written_at(cursor: Cursor, name: str) -> Place | None:
    """Return where the project writes this name, also in a macro's argument. None if a macro made it."""
    file, line, offset = cindex.c_object_p(), ctypes.c_uint(), ctypes.c_uint()
    cindex.conf.lib.clang_getFileLocation(
        cursor.location, ctypes.byref(file), ctypes.byref(line), None, ctypes.byref(offset)
    )
    path = file and project_path(cindex.File(file).name)
    if not path:
        return None
    word = re.compile(rb"~?\w+").match(content(path), offset.value)
    if not word or word[0].decode() != name:
        return None
    return path, line.value


def name_of(cursor: Cursor) -> str:
    return cursor.spelling.partition("<")[0]


def identity(cursor: Cursor) -> str:
    """Return a key shared by all declarations of one definition, and by the instances of a template."""
    if cursor.kind == Kind.TYPEDEF_DECL:
        named = cursor.underlying_typedef_type.get_canonical().get_declaration()
        if named.spelling == cursor.spelling:  # typedef struct point point;
            cursor = named
    while template := cindex.conf.lib.clang_getSpecializedCursorTemplate(cursor):
        cursor = template
    # A definition that makes a parameter `const` would get another key than its declaration.
    return cursor.canonical.get_usr() or str(cursor.location)


def target_of(cursor: Cursor) -> Target:
    if cursor.kind == Kind.MACRO_DEFINITION:
        return Target.TOP_LEVEL
    owner = ancestor = cursor.semantic_parent
    while ancestor is not None and ancestor.kind not in FUNCTIONS:
        ancestor = ancestor.semantic_parent
    if ancestor is not None or owner is None or cursor.kind in PARAMETERS:
        return Target.LOCAL
    if owner.kind in CLASSES and cursor.kind in METHODS:
        return Target.METHOD
    if owner.kind in CLASSES or owner.kind == Kind.ENUM_DECL:
        return Target.MEMBER
    return Target.TOP_LEVEL


class ProjectNames:
    """The names of a project, gathered over its translation units."""

    def __init__(self) -> None:
        self.walked: set[tuple[str, int, int]] = set()
        self.names: set[tuple[Place, str, Occurrence, str]] = set()
        self.places: dict[str, set[Place]] = defaultdict(set)
        self.targets: dict[str, Target] = {}
        self.constructors: dict[str, set[Place]] = defaultdict(set)
        self.in_project: set[str] = set()

    def add_unit(self, unit: cindex.TranslationUnit) -> None:
        for cursor in unit.cursor.get_children():
            path = cursor.location.file and project_path(cursor.location.file.name)
            key = (path, cursor.location.offset, cursor.hash if path == unit.spelling else cursor.kind.value)
            if path and key not in self.walked:
                self.walked.add(key)
                for node in cursor.walk_preorder():
                    self._add(node)

    def _add(self, cursor: Cursor) -> None:
        try:
            kind = cursor.kind
        except ValueError:  # The Python binding lacks some of the library's kinds.
            return
        if kind in REFERENCES:
            self._add_reference(cursor)
        elif kind.is_declaration() or kind == Kind.MACRO_DEFINITION:
            self._add_declaration(cursor)

    def _add_declaration(self, cursor: Cursor) -> None:
        name = name_of(cursor)
        place = written_at(cursor, name)
        if not place or cursor.kind == Kind.USING_DECLARATION:
            return
        key = identity(cursor)
        self.places[key].add(place)
        self.targets.setdefault(key, target_of(cursor))
        if cursor.kind == Kind.CONSTRUCTOR:
            key = identity(cursor.semantic_parent)
            self.constructors[key].add(place)
        self.names.add((place, name, Occurrence.DECLARATION, key))

    def _add_reference(self, cursor: Cursor) -> None:
        definition = cursor.referenced
        if definition is None or not (definition.kind.is_declaration() or definition.kind.is_preprocessing()):
            return
        name = name_of(definition)
        place = written_at(cursor, name)
        if not place:
            return
        key = identity(definition)
        if definition.location.file and project_path(definition.location.file.name):
            self.in_project.add(key)
        occurrence = Occurrence.USE
        if definition.kind == Kind.NAMESPACE:
            occurrence = Occurrence.MENTION
        self.names.add((place, name, occurrence, key))

    def answers(self) -> set[Answer]:
        declared = {(place, key) for place, _, how, key in self.names if how is Occurrence.DECLARATION}
        answers = set()
        for place, name, occurrence, key in self.names:
            if key not in self.targets and key in self.in_project:
                continue
            if (place, key) in declared and occurrence is Occurrence.USE:
                occurrence = Occurrence.MENTION
            places, constructors = sorted(self.places[key]), sorted(self.constructors[key])
            target = self.targets.get(key, Target.OUTSIDE)
            answers.add(Answer(*place, name, occurrence, target, name, tuple(places), tuple(constructors)))
        return answers


def main() -> None:
    os.chdir(sys.argv[1])
    # The libclang wheel lacks the compiler's own headers, such as stddef.h.
    builtin = subprocess.check_output(["cc", "-print-file-name=include"], text=True).strip()
    flags = ["-I.", "-Iinclude", "-isystem", builtin, "-ferror-limit=0", *sys.argv[2:]]
    survey = ProjectNames()
    index = cindex.Index.create()
    for path in sorted(Path().rglob("*")):
        if path.suffix not in (".c", ".cc", ".cpp", ".cxx"):
            continue
        unit = index.parse(str(path), flags, options=cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
        errors = [one for one in unit.diagnostics if one.severity >= cindex.Diagnostic.Error]
        if errors:
            print(f"{path} is left out: {errors[0]}", file=sys.stderr)
            continue
        survey.add_unit(unit)
    for answer in sorted(survey.answers()):
        print(answer.to_json())


if __name__ == "__main__":
    main()
