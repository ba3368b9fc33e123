"""Module names, and the files that imports lead to."""

from textwrap import dedent

import pytest

from sphinx_autokw.languages.python.linker import PythonLinker
from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.model.kinds import Origin
from sphinx_autokw.scan.file import scan_file


def linker_of(texts, root_name="repo"):
    files = {path: scan_file(path.rpartition("/")[2], dedent(texts[path]).encode()) for path in sorted(texts)}
    return PythonLinker(workspace_of(files, root_name))


def imported(texts, path):
    """Each import's file, or else its origin."""
    return [found.path or found.origin for found in linker_of(texts).link(path).dependencies]


LAYOUTS = {
    "flat": {"pkg/__init__.py": "pkg", "pkg/sub/__init__.py": "pkg.sub", "pkg/sub/a.py": "pkg.sub.a"},
    "src": {"src/pkg/__init__.py": "pkg", "src/pkg/a.py": "pkg.a", "src/single.py": "single"},
    "namespace under src": {"src/ns/one/__init__.py": "ns.one", "src/ns/two.py": "ns.two"},
    "bare folder in a package": {"pkg/__init__.py": "pkg", "pkg/plugins/a.py": "pkg.plugins.a"},
    "several projects": {
        "libs/one/setup.py": "setup",
        "libs/one/src/one/__init__.py": "one",
        "libs/two-x/two/__init__.py": "two",
        "libs/two-x/two/a.py": "two.a",
    },
    "scripts": {"run.py": "run", "tools/build.py": "build", "tests/test_a.py": "test_a"},
    "stubs": {"pkg/__init__.pyi": "pkg", "pkg/a.pyi": "pkg.a", "pkg/a.py": "pkg.a"},
    "the root is a package": {"__init__.py": "repo", "a.py": "repo.a"},
}


@pytest.mark.parametrize("names", LAYOUTS.values(), ids=LAYOUTS)
def test_module_names(names):
    assert linker_of(dict.fromkeys(names, "")).modules.names == names


@pytest.mark.parametrize("statement", ["import ns.b", "from ns import b", "from . import b"])
def test_an_import_shows_a_folder_to_be_a_namespace_package(statement):
    texts = {"ns/a.py": statement, "ns/b.py": ""}
    assert linker_of(texts).modules.names["ns/b.py"] == "ns.b"
    assert imported(texts, "ns/a.py") == ["ns/b.py"]


def test_a_namespace_package_has_parts_in_several_projects():
    texts = {"one/src/ns/a.py": "from ns import b\nimport ns.c", "one/src/ns/c.py": "", "two/src/ns/b.py": ""}
    assert imported(texts, "one/src/ns/a.py") == ["two/src/ns/b.py", "one/src/ns/c.py"]


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("import pkg.top as t, pkg", ["src/pkg/top.py", "src/pkg/__init__.py"]),
        ("from pkg.top import *", ["src/pkg/top.py"]),
        ("from pkg import top, name", ["src/pkg/top.py", "src/pkg/__init__.py"]),
        ("from . import near", ["src/pkg/sub/near.py"]),
        ("from .near import name", ["src/pkg/sub/near.py"]),
        ("from .. import name", ["src/pkg/__init__.py"]),
        ("from ..top import name", ["src/pkg/top.py"]),
        ("import os.path, numpy", [Origin.STANDARD, Origin.THIRD_PARTY]),
        ("import near", [Origin.THIRD_PARTY]),
        ("import pkg.gone\nfrom .gone import name\nfrom ......far import name", [Origin.MISSING] * 3),
        ("'import pkg'  # import pkg", []),
    ],
)
def test_where_an_import_leads(statement, expected):
    others = ("__init__.py", "top.py", "sub/__init__.py", "sub/near.py")
    texts = {f"src/pkg/{name}": "" for name in others} | {"src/pkg/sub/a.py": statement}
    assert imported(texts, "src/pkg/sub/a.py") == expected


def test_a_relative_import_is_shown_by_its_full_name():
    linker = linker_of({"pkg/__init__.py": "", "pkg/a.py": "\nfrom .b import x, y", "pkg/b.py": ""})
    (found,) = linker.link("pkg/a.py").dependencies
    assert (found.name, found.origin) == ("pkg.b", Origin.PROJECT)
    assert (found.written.line, found.written.members) == (2, ("x", "y"))


def test_a_script_imports_its_own_sibling():
    texts = {f"{folder}/{name}.py": "import utils" for folder in ("one", "two") for name in ("run", "utils")}
    texts["three/run.py"] = "import utils"
    assert imported(texts, "two/run.py") == ["two/utils.py"]
    assert imported(texts, "three/run.py") == [Origin.THIRD_PARTY]


def test_a_bare_folder_of_tests_is_imported_both_from_inside_and_by_name():
    texts = {
        "tests/support.py": "",
        "tests/unit/__init__.py": "",
        "tests/unit/test_a.py": "import support, tests.support",
    }
    assert imported(texts, "tests/unit/test_a.py") == ["tests/support.py"] * 2


def test_a_file_in_a_package_does_not_stand_in_for_the_standard_library():
    texts = {"pkg/__init__.py": "", "pkg/json.py": "import json", "pkg/a.py": "import json"}
    assert imported(texts, "pkg/a.py") == imported(texts, "pkg/json.py") == [Origin.STANDARD]


def test_a_tests_package_does_not_stand_in_for_a_dependency():
    texts = {
        "pkg/__init__.py": "import yaml",
        "tests/fakes/yaml/__init__.py": "",
        "tests/test_a.py": "import yaml, pkg",
    }
    assert imported(texts, "pkg/__init__.py") == [Origin.THIRD_PARTY]
    assert imported(texts, "tests/test_a.py") == ["tests/fakes/yaml/__init__.py", "pkg/__init__.py"]


def test_a_file_that_does_not_parse_can_be_imported():
    assert imported({"a.py": "from b import x\nx.y()", "b.py": "def ("}, "a.py") == ["b.py"]


def test_marks():
    text = """
        import always
        if typing.TYPE_CHECKING:
            import hints
        else:
            import real
        try:
            import extra
        except (ImportError, OSError):
            import fallback
        try:
            import needed
        except ImportError:
            raise SystemExit("install it")
        def f():
            import late
            with suppress(ImportError):
                import late_extra
    """
    assert {found.name: found.marks for found in scan_file("a.py", dedent(text).encode()).imports} == {
        "always": (),
        "hints": ("typing_only",),
        "real": (),
        "extra": ("optional",),
        "fallback": (),
        "needed": (),
        "late": ("lazy",),
        "late_extra": ("optional", "lazy"),
    }


def test_a_definition_is_known_by_its_re_exported_name_too():
    linker = linker_of(
        {
            "pkg/__init__.py": "from .core import Engine as Motor",
            "pkg/core.py": "class Engine: ...",
            "pkg/user.py": "from .core import Engine",
        }
    )
    assert {name: target.symbol for path in linker.files for name, target in linker.link(path).names} == {
        "pkg.Motor": "Engine",
        "pkg.core.Engine": "Engine",
    }


def test_a_package_has_the_name_that_its_packaging_gives_it(index_of):
    settings = '[tool.setuptools]\npackage-dir = {"oven" = "code"}'
    reports = index_of({"pyproject.toml": settings, "code/__init__.py": "", "code/heat.py": ""})
    assert reports.files["code/heat.py"].links.module == "oven.heat"


@pytest.mark.parametrize(
    ("test", "chosen"),
    [
        ("sys.platform == 'win32'", "second"),
        ("sys.platform != 'win32'", "first"),
        ("os.name in ('nt', 'java')", "second"),
        ("platform.system() == 'Linux'", "first"),
        ("sys.platform.startswith(('win', 'cygwin')) and fast", "second"),
        ("sys.platform == 'darwin' or fast", "first"),
        ("not compat.IS_WINDOWS", "first"),
        ("WINDOWS", "second"),
        ("fast", "first"),
    ],
)
def test_a_name_for_each_platform_leads_to_that_of_linux(test, chosen):
    texts = dict.fromkeys(("pkg/first.py", "pkg/second.py"), "class Port: ...")
    texts["pkg/__init__.py"] = f"if {test}:\n    from .first import Port\nelse:\n    from .second import Port"
    assert linker_of(texts).resolve("pkg.Port", "pkg/first.py").path == f"pkg/{chosen}.py"
