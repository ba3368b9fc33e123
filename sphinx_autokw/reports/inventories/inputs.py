"""What a program takes from outside: environment variables, options and packages."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...index.index import Index
from ...languages.conventions import is_test_name
from ...languages.protocol import Feature
from ...model.kinds import FileKind, ImportMark, KeywordKind, Origin
from ...model.links import Dependency, Location
from ...paths import name_of
from .rows import (
    InventoryRows,
    Row,
    grouped,
    keyword_sites,
    languages_without,
    libraries_without,
    written_files,
)


def environment(index: Index) -> InventoryRows:
    paths = [path for path in written_files(index) if not index.language(path).sets_environment]
    found = (*keyword_sites(index, paths, KeywordKind.ENV), *_settings(index, paths))
    return InventoryRows(
        grouped(dict.fromkeys(found)),
        languages_without(index, Feature.ENVIRONMENT),
        computed=tuple(
            Location(path, line) for path in paths for line in index.facts[path].computed_variables
        ),
        unread_libraries=libraries_without(index, Feature.ENVIRONMENT),
    )


def _settings(index: Index, paths: list[str]) -> Iterator[tuple[str, Location]]:
    """The fields of settings classes, also of those that only their bases in other files show to be such."""
    for path in paths:
        for cls in (
            index.endpoints.mounts.declared(path).settings if index.facts[path].wiring.settings else ()
        ):
            yield from ((name, Location(path, line)) for name, line in cls.variables())


def options(index: Index) -> InventoryRows:
    """Parser by parser, each in the order of its code."""
    rows = [row for path in written_files(index) for row in _options_of(index, path)]
    return InventoryRows(
        tuple(rows),
        languages_without(index, Feature.OPTIONS),
        unread_libraries=libraries_without(index, Feature.OPTIONS),
    )


def _options_of(index: Index, path: str) -> list[Row]:
    declared = sorted(
        (option for option in index.facts[path].options if not option.is_positional),
        key=lambda option: (option.parser_line, option.parser, option.line),
    )
    rows = [
        Row(
            ", ".join(option.flags),
            (Location(path, option.line),),
            remark=option.help,
            group=(option.parser, Location(path, option.parser_line)),
        )
        for option in declared
    ]
    # A build file's options belong to no parser.
    known = {flag for option in declared for flag in option.flags}
    others = (found for found in keyword_sites(index, [path], KeywordKind.OPTION) if found[0] not in known)
    return rows + [replace(row, group=("", Location(path))) for row in grouped(others)]


def packages(index: Index) -> InventoryRows:
    first_lines: dict[tuple[str, str], int] = {}
    nearby = _nearby_modules(index)
    for path in written_files(index, with_tests=True):
        is_library = index.kinds[path] is FileKind.LIBRARY
        for dependency in _third_party_imports(index, path):
            package = index.language(path).package_of(dependency.name)
            if is_library or (path.partition("/")[0], package) not in nearby:
                first_lines.setdefault((package, path), dependency.written.line)
    rows = grouped((package, Location(path, line)) for (package, path), line in first_lines.items())
    return InventoryRows(rows, languages_without(index, Feature.IMPORTS))


def _nearby_modules(index: Index) -> set[tuple[str, str]]:
    """Tests and docs put their own folders on the path, and then import from those as if from outside."""
    return {
        (path.partition("/")[0], name.rpartition(".")[0] or name)
        for path, kind in index.kinds.items()
        if kind is not FileKind.LIBRARY and index.language(path).qualifies_by_module
        for name in path.split("/")[1:]
    }


def _serves_tests(index: Index, path: str) -> bool:
    """Whether it has tests, or is a helper that a file of tests imports."""
    users = [path, *(importer.path for importer in index.views.importers(path))]
    return any(index.links[user].tests for user in users)


def _third_party_imports(index: Index, path: str) -> list[Dependency]:
    found = [each for each in index.links[path].dependencies if each.origin is Origin.THIRD_PARTY]
    if index.kinds[path] is not FileKind.TEST:
        return found
    # A test's data, and what a test imports as it runs, are often made up.
    if not is_test_name(name_of(path)) and not _serves_tests(index, path):
        return []
    return [each for each in found if ImportMark.LAZY not in each.written.marks]
