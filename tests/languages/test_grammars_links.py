"""Where the imports and bases of JavaScript, TypeScript, Rust, Go and Java lead."""

import pytest

from sphinx_autokw.languages.table import workspace_of
from sphinx_autokw.model.kinds import Origin
from sphinx_autokw.model.links import Target
from sphinx_autokw.scan.file import scan_file


def link(tree, path, text):
    texts = sorted({**tree, path: text}.items())
    files = {each: scan_file(each.rpartition("/")[2], content.encode()) for each, content in texts}
    return workspace_of(files).linker(files[path].language).link(path)


def leads(tree, path, text):
    return [each.path or each.origin for each in link(tree, path, text).dependencies]


SCRIPTS = {
    "package.json": '{"name": "top", "main": "lib/top.js", "workspaces": ["packages/*"]}',
    "lib/top.js": "",
    "src/util.ts": "export class Base {}",
    "src/util/index.ts": "",
    "src/parts/index.jsx": "",
    "src/data.json": "{}",
    "packages/ui/package.json": '{"name": "@top/ui", "main": "dist/index.js"}',
    "broken/package.json": "[",
}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("./util", "src/util.ts"),
        ("./util.js", "src/util.ts"),
        ("./util/", "src/util/index.ts"),
        ("./parts", "src/parts/index.jsx"),
        ("./data.json?raw", "src/data.json"),
        ("..", "lib/top.js"),
        ("top", "lib/top.js"),
        ("@top/ui", "packages/ui/package.json"),
        ("./gone", Origin.MISSING),
        ("../../src/util", Origin.MISSING),
        ("@/util", Origin.MISSING),
        ("fs/promises", Origin.STANDARD),
        ("node:test", Origin.STANDARD),
        ("react", Origin.THIRD_PARTY),
    ],
)
def test_javascript(name, expected):
    assert leads(SCRIPTS, "src/a.ts", f'import "{name}";') == [expected]


def test_a_fixture_does_not_stand_for_the_published_package():
    tree = {"fixtures/react/package.json": '{"name": "react"}'}
    assert leads(tree, "a.js", 'require("react")') == [Origin.THIRD_PARTY]


def test_a_base_is_followed_through_its_import():
    text = 'import { Base } from "./util"; class A extends Base {} class B extends A implements Other {}'
    expected = {"A": (Target("src/util.ts", "Base"),), "B": (Target("src/a.ts", "A"), None)}
    assert link(SCRIPTS, "src/a.ts", text).bases == expected


CRATE = {
    "Cargo.toml": '[package]\nname = "my-crate"\nedition = "2021"',
    "src/lib.rs": "pub mod net;\nmod log;\npub struct Top;",
    "src/log.rs": "",
    "src/cli.rs": "",
    "src/main.rs": "mod cli;",
    "src/net/mod.rs": "pub mod tcp;\nmod udp;",
    "src/net/udp.rs": "",
    "src/net/tcp/unix.rs": "",
    "tests/common/mod.rs": "",
}


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("src/net/tcp.rs", "mod unix; mod gone;", ["src/net/tcp/unix.rs", Origin.MISSING]),
        ("src/net/tcp.rs", '#[path = "udp.rs"]\nmod other;', ["src/net/udp.rs"]),
        ("src/net/tcp.rs", "use crate::{Top, log};", ["src/lib.rs", "src/log.rs"]),
        ("src/net/tcp.rs", "use super::udp::Kind::*;", ["src/net/udp.rs"]),
        ("src/net/tcp.rs", "mod tests { use super::*; use super::super::X; }", ["src/net/mod.rs"]),
        (
            "src/net/tcp.rs",
            "use log::info; use std::io; use io::Read;",
            [Origin.THIRD_PARTY, Origin.STANDARD],
        ),
        ("src/net/tcp.rs", "enum Shape {} use Shape::*;", []),
        ("src/cli.rs", "use crate::Args; use my_crate::net::X;", ["src/main.rs", "src/net/mod.rs"]),
        ("tests/it.rs", "mod common; use my_crate::Top;", ["tests/common/mod.rs", "src/lib.rs"]),
        ("tests/common/mod.rs", "use crate::X;", [Origin.MISSING]),
    ],
)
def test_rust(path, text, expected):
    assert leads(CRATE, path, text) == expected


MODULE = {
    "go/go.mod": "module example.com/m\n",
    "go/store/get.go": "package store\nfunc Get() {}\ntype Base struct{}",
    "go/store/put.go": "package store\nfunc Put() {}",
    "go/store/get_test.go": "package store\nfunc Get() {}",
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('import "example.com/m/store"\nvar a = store.Get()', ["go/store/get.go"]),
        ('import _ "example.com/m/store"', ["go/store/get.go", "go/store/put.go"]),
        ('import "example.com/m/gone"', [Origin.MISSING]),
        (
            'import ("net/http"; "example.com/more"; "example.com/m/v2")',
            [Origin.STANDARD, Origin.THIRD_PARTY, Origin.THIRD_PARTY],
        ),
    ],
)
def test_go(text, expected):
    assert leads(MODULE, "go/main.go", f"package main\n{text}\n") == expected


def test_go_embeds_a_type_of_its_package():
    links = link(MODULE, "go/store/a.go", "package store\ntype A struct { Base }")
    assert links.bases == {"A": (Target("go/store/get.go", "Base"),)}


CLASSES = {
    "core/a/b/Base.java": "package a.b; public class Base {}",
    "core/a/b/Other.java": "package a.b; public class Other {}",
    "one/a/c/Twin.java": "package a.c; public class Twin {}",
    "two/a/c/Twin.java": "package a.c; public class Twin {}",
}


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("A.java", "import static a.b.Base.Inner.MAX;", ["core/a/b/Base.java"]),
        ("A.java", "import a.b.*; class A { Other o; }", ["core/a/b/Other.java"]),
        ("A.java", "import a.b.Gone; import a.c.Twin;", [Origin.MISSING, Origin.MISSING]),
        ("two/A.java", "import a.c.Twin;", ["two/a/c/Twin.java"]),
        (
            "A.java",
            "import java.util.List; import javax.inject.Inject;",
            [Origin.STANDARD, Origin.THIRD_PARTY],
        ),
    ],
)
def test_java(path, text, expected):
    assert leads(CLASSES, path, text) == expected


def test_java_extends_a_class_of_its_package_unless_an_import_hides_it():
    text = "package a.b; import x.Other; class A extends Base implements Other {}"
    assert link(CLASSES, "core/a/b/A.java", text).bases == {"A": (Target("core/a/b/Base.java", "Base"), None)}
