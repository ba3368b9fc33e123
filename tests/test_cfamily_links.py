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
