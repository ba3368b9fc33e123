"""What a program takes from outside: environment variables, options and packages."""

from msgspec.structs import replace

from ...index.index import Index
from ...languages.conventions import is_test_name
from ...languages.protocol import Feature
from ...languages.unread_libraries import unread_libraries
from ...model.facts import Option
from ...model.kinds import FileKind, ImportMark, KeywordKind, Origin
from ...model.links import Dependency, Location
from ...paths import name_of, parent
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


def findings_in(index: Index, path: str) -> Findings:
    """The packages that a file imports, and unless it is a test its variables and options."""
    language = index.language(path)
    imports = reversed(_third_party_imports(index, path))
    first_lines = {language.package_of(each.name): each.written.line for each in imports}
    found = {"packages": [at(path, line, package) for package, line in first_lines.items()]}
    if index.kinds[path] is FileKind.TEST:
        return found
    if not language.sets_environment:
        variables = (*keyword_rows(index, path, KeywordKind.ENV), *_settings(index, path))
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
    rows = (
        row
        for row in found["packages"]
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
    if not is_test_name(name_of(path)) and not _serves_tests(index, path):
        return []
    return [each for each in found if ImportMark.LAZY not in each.written.marks]
