"""What a file is for, from its place and its name."""

from __future__ import annotations

import re

from ..model.facts import Facts
from ..model.kinds import FileKind
from .table import BY_ID

_TEST_FOLDERS = {
    *("tests", "test", "testing", "__tests__", "unittests", "testsuite", "testdata", "js_tests"),
    *("tests_e2e", "e2e_tests", "unit_tests", "integration_tests", "functional_tests"),
}
#: These say so only at the top of a tree.
_IS_FOR_TESTS = re.compile(
    r"t|mocks|_tests|__snapshots__|test[A-Z]\w*|.+-test-(?:support|utils)|tests[-_].+|test-.+|.+[-_]tests|smoke[-_]?tests?|integration(?:[-_]test)?|e2e(?:-.+|_(?:project|app|suite))?|qa|compliance|(?:test[-_]?)?fixtures"
).fullmatch
_DATA_FOLDERS = {"data", "testdata", "fixtures", "cases", "samples", "resources", "expected", "snapshots"}
_EXAMPLE_FOLDERS = {"examples", "example", "samples", "demo", "demos", "tutorials", "benchmarks", "bench"}
#: These say so only at the top of a tree, and of a folder that is no package.
_MEASURES = re.compile(r"(?:^|[-_])(?:perf|performance|bench|benches|benchmarks?)(?:$|[-_])").search
_IS_FOR_EXAMPLES = re.compile(r"(?:example|sample)[-_].+|docs_src|playgrounds?").fullmatch
_IS_AN_EXAMPLE = re.compile(
    r"(?:example|bench(?:mark)?)[-.][^/]*[jt]s|(?:src/)?example\.c(?:c|pp)?"
).fullmatch
_FUZZ_FOLDERS = {"fuzz", "fuzzing", "fuzzers"}
_SITE_FOLDERS = {"website", "site", "homepage"}
_DOCS_FOLDERS = {"docs", "doc", "documentation"}
_BUILD_FOLDERS = {".github", ".circleci", ".ci", "ci"}
_BUNDLES = (".js", ".cjs", ".mjs", ".css")
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico", ".bmp", ".avif")
_CI_FOLDERS = {"workflows", "actions"}
_SCRIPT_FOLDERS = {"scripts", "tools"}
_VENDOR_FOLDERS = {
    *("vendor", "_vendor", "vendored", "_vendored", "bundled", "externals"),
    *("googletest", "googlemock", "jquery", "mathjax"),
    *("third_party", "third-party", "thirdparty", "3rdparty"),
}
#: Other copies: a test framework of one file, C among the dependencies, or a served script of a known name.
_IS_A_COPY = re.compile(
    r"(?:^|/)(?:tests?/(?:.*/)?(?:doctest|catch|catch_amalgamated)\.(?:h|hpp|cpp)"
    r"|(?:deps|external|extern)/(?:.*/)?[^/]*\.(?:c|cc|cpp|h|hpp)"
    r"|(?!src/)[^/]+/(?:(?:bottle|six|docopt|appdirs)\.py|prettify\.js)"
    r"|_?static/(?:.*/)?(?:(?:jquery|bootstrap)[\w.-]*|[\w.-]+(?:-\d+\.[\d.]*\d|-src|\.esm|\.umd))\.(?:js|css))$"
).search
#: By the names of their Pygments lexers.
_UNSCANNED_PROGRAMS = {
    "ada",
    "clojure",
    "coffeescript",
    "csharp",
    "d",
    "dart",
    "elixir",
    "erlang",
    "fortran",
    "fortranfixed",
    "fsharp",
    "groovy",
    "haskell",
    "julia",
    "kotlin",
    "lua",
    "matlab",
    "nimrod",
    "objective-c",
    "objective-c++",
    "ocaml",
    "perl",
    "php",
    "ruby",
    "scala",
    "splus",
    "swift",
    "tcl",
    "vue",
    "zig",
}
is_test_name = re.compile(
    r"test_.*\.(py|c|cc|cpp|cu)|tests?\.(c|cc|cpp)|(conftest|tests)\.py|.*(_test|\.test(-d)?|\.spec|\.tst)\.\w+"
).fullmatch
_BUILD_NAMES = {
    *(
        "setup.py",
        "noxfile.py",
        "hatch_build.py",
        "build.rs",
        "MANIFEST.in",
        "PKG-INFO",
        "SConstruct",
        "meson.build",
        "make.bat",
    ),
    *("Gruntfile.js", "gulpfile.js", "BUILD.bazel", "build.gradle", "pom.xml"),
    *("build.gradle.kts", "settings.gradle", "settings.gradle.kts"),
}
_TASK_FILES = ("tasks.py", "fabfile.py", "dodo.py", "duties.py")
_DOCS_NAME = re.compile(
    r"(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE(S|LOG)|CONTRIBUTING|NEWS|INSTALL|HISTORY)\b"
).match
_CONFIG_NAME = re.compile(r"\..*|.*requirements.*\.(txt|in)|py\.typed|.*\.(cfg|conf|properties)").fullmatch
#: The name of a script that holds a tool's settings. One of its groups is that tool.
tool_settings = re.compile(
    r"(?:([\w-]+)\.(?:config|conf)(?:\.\w+)?|\.(\w+)(?:rc|-config))\.[cm]?[jt]s"
).fullmatch


def kind_of(path: str, facts: Facts, packages: set[str]) -> FileKind:
    """What a file is for, by its place and name. `packages` are the folders that are imported by name."""
    if facts.machine_made:
        return FileKind.GENERATED
    *folders, name = path.split("/")
    language = BY_ID.get(facts.language)
    by_language = language.kind if language else FileKind.LIBRARY
    if is_test_name(name) or (folders and _IS_FOR_TESTS(folders[0])):
        return FileKind.TEST
    for depth, folder in enumerate(folders):
        # In a package, `test` and `testing` are helpers that it ships, as `django.test` is.
        in_package = "/".join(folders[:depth]) in packages
        is_shipped = in_package and folder in ("test", "testing") and "data" not in folders[depth:]
        if folder in _TEST_FOLDERS and not is_shipped:
            return FileKind.TEST
        # As `_examples`, which Go's tools pass over.
        if folder.strip("_") in _EXAMPLE_FOLDERS and by_language == FileKind.LIBRARY:
            return FileKind.EXAMPLE
        if folder == "dist" and not in_package and name.endswith(_BUNDLES):
            return FileKind.GENERATED
        if folder in _DOCS_FOLDERS and not in_package:
            return FileKind.DOCS
        if folder in _BUILD_FOLDERS and by_language != FileKind.DOCS and not in_package:
            is_unknown = not language and not is_program(facts)
            is_for_the_forge = folder == ".github" and (by_language is FileKind.CONFIG or is_unknown)
            return FileKind.CONFIG if is_for_the_forge and _CI_FOLDERS.isdisjoint(folders) else FileKind.BUILD
    # These are packages themselves, often.
    if folders and by_language is FileKind.LIBRARY and _IS_FOR_EXAMPLES(folders[0]):
        return FileKind.EXAMPLE
    if folders and folders[0].startswith("test_") and folders[0].removeprefix("test_") in packages:
        return FileKind.TEST
    if folders and by_language == FileKind.LIBRARY and folders[0] not in packages:
        if folders[0].startswith(".") or (folders[0] == "build" and len(folders) == 1):
            return FileKind.BUILD
        if folders[0] in _FUZZ_FOLDERS:
            return FileKind.TEST
        if _MEASURES(folders[0]) or folders[0] == "experiments":
            return FileKind.EXAMPLE
        if folders[0] in _SITE_FOLDERS or folders[:2] == ["src", "site"]:
            return FileKind.DOCS
    if by_language is FileKind.LIBRARY and _IS_AN_EXAMPLE(path):
        return FileKind.EXAMPLE
    if (tool_settings(name) and "src" not in folders) or name.endswith("-env.d.ts"):
        return FileKind.CONFIG
    if path in _TASK_FILES and packages and "" not in packages:
        return FileKind.BUILD
    is_python_tool = facts.language == "python" and folders[:1] == ["bin"] and packages and "" not in packages
    is_script = facts.language in ("javascript", "typescript") and folders[:1] == ["scripts"]
    if is_python_tool or is_script or "xtask" in folders:
        return FileKind.BUILD
    if name in _BUILD_NAMES or (by_language == FileKind.LIBRARY and _is_helper_script(folders, packages)):
        return FileKind.BUILD
    if not language and _DOCS_NAME(name):
        return FileKind.DOCS
    if not language and _CONFIG_NAME(name):
        return FileKind.CONFIG
    return by_language


def _is_helper_script(folders: list[str], packages: set[str]) -> bool:
    """Scripts serve the packages beside them. Where there is none, they are the project."""
    top = folders[0] if folders else ""
    return top in _SCRIPT_FOLDERS and "" not in packages and any(p.partition("/")[0] != top for p in packages)


def is_image(path: str) -> bool:
    """By its suffix."""
    return path.lower().endswith(_IMAGES)


def is_among_tests(path: str) -> bool:
    """By its place and name alone, whatever it holds. A folder's path ends in a slash."""
    return kind_of(path, Facts(), set()) is FileKind.TEST


def is_type_test(path: str) -> bool:
    """Whether a file is a test that the compiler checks, and that runs no code."""
    return ".test-d." in path or ".tst." in path


def is_test_data(path: str) -> bool:
    """Whether a file lies in a folder of the tests' inputs, where code too is only text."""
    folders = [folder.strip("_") for folder in path.split("/")[:-1]]
    return not _DATA_FOLDERS.isdisjoint(folders) and is_among_tests(path)


def is_vendored(path: str) -> bool:
    """Whether a file is a copy of another project's."""
    return not _VENDOR_FOLDERS.isdisjoint(path.split("/")[:-1]) or bool(_IS_A_COPY(path))


def vendored_package(path: str) -> str:
    """The folder of the other project that a file belongs to. Empty if there is none."""
    folders = path.split("/")[:-1]
    depth = next((at for at, folder in enumerate(folders[:-1]) if folder in _VENDOR_FOLDERS), None)
    if depth is None:
        return ""
    # Go's start with a host and an owner.
    return "/".join(folders[: depth + (4 if path.startswith("vendor/") and "." in folders[1] else 2)])


def is_program(facts: Facts) -> bool:
    """Whether a file is in a programming language, be it one that we scan or not."""
    language = BY_ID.get(facts.language)
    if language:
        return language.kind is FileKind.LIBRARY
    return facts.language in _UNSCANNED_PROGRAMS
