"""What a program takes from outside: environment variables, options and packages."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ...index.index import Index
from ...languages.conventions import is_test_name, is_vendored
from ...languages.protocol import Feature
from ...languages.python_headers import PYTHON_HEADERS
from ...languages.unread_libraries import unread_libraries
from ...model.facts import Option
from ...model.kinds import FUNCTION_KINDS, FileKind, ImportMark, KeywordKind, Origin, Role
from ...model.links import Dependency, Location
from ...paths import name_of, parent
from ...store.results import stored
from ..contents import folder_contents
from .rows import (
    Findings,
    InventoryRows,
    Row,
    TreeFindings,
    at,
    grouped,
    is_library,
    keyword_rows,
    languages_without,
)

_NAME = re.compile(r"""["']([A-Z][A-Z\d_]{2,})["']""").finditer
_NAMES_HANDED = re.compile(r"""\(\s*(?:["'][A-Z\d_]+["'](?=\s*[,)])|\[[\s"'A-Z\d_,]+\])""").match
_READS_AS_GIVEN = re.compile(r"(?:environ(?:\.get)?|getenv)[(\[]\w+[,)\]]").search
_BUILDS_A_NAME = re.compile(r"""= f["']|= .*(?: [+%] |\.format\(|\.join\()|sn?printf""").search
_SHORT_HELPER = 30
#: Headers that come with the interpreter or the system, though with no standard.
_OF_THE_PLATFORM = (*PYTHON_HEADERS, "util.h", "libutil.h", "pty.h", "Availability.h", "TargetConditionals.h")


def findings_in(index: Index, path: str) -> Findings:
    """The packages that a file imports, and unless it is a test its variables and options."""
    language = index.language(path)
    imports = reversed(_third_party_imports(index, path))
    first_lines = {language.package_of(each.name): each.written.line for each in imports}
    found = {"packages": [at(path, line, package) for package, line in first_lines.items()]}
    if index.kinds[path] is FileKind.TEST:
        return found
    if not language.sets_environment:
        variables = (
            *keyword_rows(index, path, KeywordKind.ENV),
            *_settings(index, path),
            *_handed(index, path),
        )
        found["variables"] = list(dict.fromkeys(variables))
        found["computed variables"] = [at(path, line) for line in index.facts[path].computed_variables]
        found["options"] = _options_of(index, path)
    return found | _unread_libraries(index, path)


def _unread_libraries(index: Index, path: str) -> Findings:
    found: Findings = {}
    for each in index.links[path].dependencies if is_library(index, path) else ():
        names = (each.name, *(f"{each.name}.{member}" for member in each.written.members))
        for feature, library in () if each.path else unread_libraries(index.facts.language(path), names):
            found.setdefault(f"unread {feature.name}", []).append(at(path, each.written.line, library))
    return found


def _settings(index: Index, path: str) -> list[Row]:
    """The fields of settings classes, also of those that only their bases in other files show to be such."""
    classes = index.endpoints.mounts.declared(path).settings if index.facts[path].wiring.settings else ()
    return [at(path, line, name) for cls in classes for name, line in cls.variables()]


def _handed(index: Index, path: str) -> Iterator[Row]:
    """The names that a file hands to a function of the tree which reads the variable of that name."""
    facts = index.facts[path]
    for reference, target in zip(facts.references, index.links[path].references, strict=False):
        for offset, line, _ in reference.spots if target and reference.role is Role.CALL else ():
            names = reference.length and _NAMES_HANDED(facts.text, offset + reference.length)
            if target and names and target.symbol in _variable_readers(index, target.path):
                for name in _NAME(facts.text, *names.span()):
                    yield at(path, line + facts.text.count("\n", offset, name.start()), name[1])


@stored
def _variable_readers(index: Index, path: str) -> list[str]:
    facts = index.facts[path]
    lines = facts.text.split("\n") if facts.computed_variables else []
    reading = [line for line in facts.computed_variables if _READS_AS_GIVEN(lines[line - 1])]
    functions = (each for each in facts.symbols if each.kind in FUNCTION_KINDS) if reading else ()
    return [
        each.name
        for each in functions
        if any(each.line <= line <= each.end_line < each.line + _SHORT_HELPER for line in reading)
        and not _BUILDS_A_NAME("\n".join(lines[each.line : each.end_line]))
    ]


def environment(index: Index, found: TreeFindings) -> InventoryRows:
    """From A to Z."""
    return InventoryRows(
        grouped(found["variables"]),
        languages_without(index, Feature.ENVIRONMENT),
        computed=found.sites("computed variables"),
        unread_libraries=found.unread_libraries(Feature.ENVIRONMENT),
    )


def options(index: Index, found: TreeFindings) -> InventoryRows:
    """Parser by parser, each in the order of its code."""
    return InventoryRows(
        tuple(found["options"]),
        languages_without(index, Feature.OPTIONS),
        unread_libraries=found.unread_libraries(Feature.OPTIONS),
    )


def option_row(path: str, option: Option) -> Row:
    """An option with its help."""
    return Row(", ".join(option.flags), (Location(path, option.line),), remark=option.help)


def _options_of(index: Index, path: str) -> list[Row]:
    declared = sorted(
        (option for option in index.facts[path].options if not option.is_positional),
        key=lambda option: (option.parser_line, option.parser, option.line),
    )
    rows = [
        replace(option_row(path, each), group=(each.parser, Location(path, each.parser_line)))
        for each in declared
    ]
    # A build file's options belong to no parser.
    known = {flag for option in declared for flag in option.flags}
    others = (row for row in keyword_rows(index, path, KeywordKind.OPTION) if row.term not in known)
    return rows + [replace(row, group=("", Location(path))) for row in grouped(others)]


def packages(index: Index, found: TreeFindings) -> InventoryRows:
    """From A to Z, each with its first import in every file."""
    nearby = _nearby_modules(index)
    # A header of the tree may be found by a path that only its build knows.
    headers = {
        name_of(path) for path in index.kinds if path.endswith((".h", ".hpp")) and not is_vendored(path)
    }
    rows = (
        row
        for row in found["packages"]
        if row.term not in headers and row.term not in _OF_THE_PLATFORM
        if is_library(index, row.sites[0].path)
        or (row.sites[0].path.partition("/")[0], row.term) not in nearby
    )
    return InventoryRows(grouped(rows), languages_without(index, Feature.IMPORTS))


def _nearby_modules(index: Index) -> set[tuple[str, str]]:
    """Tests and docs put their own folders on the path, and then import from those as if from outside."""
    return {
        (path.partition("/")[0], name.rpartition(".")[0] or name)
        for path, kind in index.kinds.items()
        if kind is not FileKind.LIBRARY and index.language(path).qualifies_by_module
        for name in path.split("/")[1:]
    }


def _serves_tests(index: Index, path: str) -> bool:
    """Whether it stands beside tests, uses the library, or is a helper that a file of tests imports."""
    beside = folder_contents(index)[parent(path)].files
    users = [*beside, *(importer.path for importer in index.views.importers(path))]
    used = (each.path for each in index.links[path].dependencies if each.path)
    return any(user in index.files.tests() for user in users) or any(is_library(index, each) for each in used)


def _third_party_imports(index: Index, path: str) -> list[Dependency]:
    found = [each for each in index.links[path].dependencies if each.origin is Origin.THIRD_PARTY]
    if index.kinds[path] is not FileKind.TEST:
        return found
    # A test's data, and what a test imports as it runs, are often made up.
    if path.endswith(".ipynb") or not (is_test_name(name_of(path)) or _serves_tests(index, path)):
        return []
    return [each for each in found if ImportMark.LAZY not in each.written.marks]
