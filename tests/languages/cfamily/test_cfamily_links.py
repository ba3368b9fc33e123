"""Where includes, uses and bases lead in C and C++."""

from __future__ import annotations

import subprocess
import sys

import pytest

from sphinx_autokw.languages.cfamily.linking.linker import CFamilyLinker
from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.model.facts import Facts
from sphinx_autokw.model.kinds import Companion, Origin
from sphinx_autokw.model.links import Links, Target
from sphinx_autokw.scan.file import scan_file


def link(tree: dict[str, str], path: str) -> tuple[Facts, Links]:
    files = {name: scan_file(name.rpartition("/")[2], tree[name].encode()) for name in sorted(tree)}
    return files[path], CFamilyLinker(workspace_of(files)).link(path)


def uses(text: str, tree: dict[str, str]) -> list[str]:
    """The symbol that each linked name of `text` leads to, in reading order."""
    facts, links = link({**tree, "main.cpp": text}, "main.cpp")
    found = [
        (offset, target.symbol)
        for reference, target in zip(facts.references, links.references, strict=True)
        for offset in reference.offsets
        if target
    ]
    return [symbol for _, symbol in sorted(found)]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('"near.h"', "src/core/near.h"),
        ('"../up.h"', "src/up.h"),
        ('"core/near.h"', "src/core/near.h"),
        ("<lib/api.h>", "include/lib/api.h"),
        ("<deep/only.h>", "vendor/x/deep/only.h"),
        ('"twice.h"', Origin.MISSING),
        ("<lib/generated.h>", Origin.MISSING),
        ("<string.h>", Origin.STANDARD),
        ("<vector>", Origin.STANDARD),
        ("<cuda.h>", Origin.THIRD_PARTY),
        ('"Python.h"', Origin.THIRD_PARTY),
        ('"gtest/gtest.h"', Origin.THIRD_PARTY),
    ],
)
def test_includes(written: str, expected: str) -> None:
    headers = (
        "src/core/near.h src/core/string.h src/core/cuda.h src/up.h other/near.h include/lib/api.h "
        "copy/lib/api.h vendor/x/deep/only.h a/twice.h b/twice.h"
    )
    tree = dict.fromkeys(headers.split(), "") | {"src/core/main.c": f"#include {written}"}
    (dependency,) = link(tree, "src/core/main.c")[1].dependencies
    assert (dependency.path or dependency.origin) == expected


def test_a_header_and_its_implementation_are_companions() -> None:
    tree = {
        "include/box.h": "struct Box { int size(); };",
        "src/box.cpp": "#include <box.h>\nint Box::size() { return 1; }",
        "tests/box.cpp": "#include <box.h>\nint main() {}",
    }
    assert link(tree, "include/box.h")[1].companions == {"src/box.cpp": Companion.IMPLEMENTATION}
    assert link(tree, "src/box.cpp")[1].companions == {"include/box.h": Companion.HEADER}


HEADERS = {
    "all.h": '#include "lib.h"\n#include "twin.h"\nnamespace app { using namespace lib; using std::max; }',
    "lib.h": """#include "all.h"
        #define LIMIT 4
        struct stat {}; int stat(int); struct Solo {}; struct Twin {}; int count(); int max(); int a, b;
        namespace lib {
          struct Base { int size(); static int make(); };
          using Alias = Base;
          enum Mode { ON };
          int run(int); int run(float);
        }""",
    "twin.h": "struct Twin {};",
    "unseen.h": "int unseen();",
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("int f() { return lib::run(LIMIT) + unseen(); }", "lib::run LIMIT"),
        ("int f() { return run(1); Twin twin; }", ""),
        ("namespace app { int f() { return run(ON) + max(); } }", "lib::run lib::ON"),
        ("namespace l = lib; int f() { return l::Alias::make(); }", "lib::Alias lib::Base::make"),
        ("int f() { return lib::Mode::ON; }", "lib::Mode lib::ON"),
        (
            "struct A : lib::Base { int f() { return size() + this->size(); } };",
            "lib::Base" + " lib::Base::size" * 2,
        ),
        ("struct A : Unknown { int f() { return count(); } };", ""),
        ("struct A { int count; int f(); }; int A::f() { return count + ::count(); }", "A A::count count"),
        ("int f(int count) { return count; } int g() { return x && count(); }", "count"),
        ("int f(const T & count) { int x = 1, a, *b; return count + a + b; }", ""),
        ("int f() { auto [a, b] = g([count = 1] { return count; }); return a + b; }", ""),
        ("int f(int (*count)()) { using std::max; return count() + max(); }", ""),
        ("int f() { return x.count() + p->count() + Box<int>::count() + std::count(); }", ""),
        ("using size_t = long; [[count]] size_t f();", ""),
        ("struct A : Solo { using Solo::Solo; Solo *next; };", "Solo Solo Solo"),
        ("template <class count> struct A { count n; };", ""),
        ("struct A { int stat; struct stat *next; };", "stat"),
        ("DECLARE(count)\n#define TWICE(LIMIT) LIMIT\n#if LIMIT\n#endif", "LIMIT"),
    ],
)
def test_uses(text: str, expected: str) -> None:
    assert uses(f'#include "all.h"\n{text}', HEADERS) == expected.split()


def test_bases() -> None:
    text = """#include "lib.h"
        namespace lib { struct A : Base, Other {}; template <class Base> struct B : Base {}; }"""
    assert link({**HEADERS, "main.cpp": text}, "main.cpp")[1].bases == {
        "lib::A": (Target("lib.h", "lib::Base"), None),
        "lib::B": (None,),
    }


def test_a_long_line_of_subclasses_ends() -> None:
    classes = "".join(f"struct C{n + 1} : C{n} {{}};" for n in range(200))
    text = f"int size(); struct C0 {{ int size(); }}; {classes} struct Z : C200 {{ int f() {{ size(); }} }};"
    assert "size" not in uses(text, {})


def test_linking_loads_no_parser() -> None:
    code = (
        "import sys, sphinx_autokw.languages.cfamily.linking.linker\nsys.exit('tree_sitter' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def linked(tree, path):
    files = {name: scan_file(name, tree[name].encode()) for name in sorted(tree)}
    return [
        f"{one.path} {one.symbol}" for one in workspace_of(files).linker("c").link(path).references if one
    ]


def test_a_file_of_one_platform_sees_that_platforms_headers():
    user = '#include "lib.h"\nhandle_t opened;'
    tree = {
        "lib.h": '#ifdef _WIN32\n#include "win.h"\n#else\n#include "unix.h"\n#endif',
        "win.h": "typedef void* handle_t;",
        "unix.h": "typedef int handle_t;",
        **dict.fromkeys(["win/a.c", "a_posix.c", "shared.c"], user),
    }
    assert linked(tree, "win/a.c") == ["win.h handle_t"]
    assert linked(tree, "a_posix.c") == ["unix.h handle_t"]
    assert linked(tree, "shared.c") == []


def test_a_stand_in_for_the_systems_name_gets_no_uses():
    header = "#ifndef O_CLOEXEC\n#define O_CLOEXEC 0\n#endif\n#ifndef DEPTH\n#define DEPTH 8\n#endif\n"
    tree = {
        "compat.h": header + "char* strndup(const char*, int);",
        "a.c": '#include "compat.h"\nvoid f() { open(strndup("a", DEPTH), O_CLOEXEC); }',
    }
    assert linked(tree, "a.c") == ["compat.h DEPTH"]


def test_a_function_that_some_builds_rename_keeps_its_uses():
    text = "#ifdef PREFIX\n#define pack z_pack\n#endif\nint pack(void);\nvoid f() { pack(); }"
    facts = scan_file("a.c", text.encode())
    assert linked({"a.c": text}, "a.c") == ["a.c pack"]
    assert [one.kind for one in facts.symbols if one.name == "pack"] == ["macro", "function"]


def test_a_macro_may_wrap_all_of_a_functions_head():
    text = (
        "struct heap {}; CHECK(size(1));\nUNUSED(static int size(struct heap* heap)) { return size(heap); }"
    )
    symbols = scan_file("a.c", text.encode()).symbols
    assert [(one.name, one.signature) for one in symbols[1:]] == [("size", "(struct heap* heap) -> int")]
    assert sorted(set(linked({"a.c": text}, "a.c"))) == ["a.c heap", "a.c size"]
