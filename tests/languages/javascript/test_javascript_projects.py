"""The module rules of Node.js and TypeScript, and the tests of such projects."""

import pytest
from linked import Linked

from sphinx_autokw.model.kinds import FileKind, Origin

WORKSPACE = {
    "package.json": {"workspaces": ["packages/*"]},
    "tsconfig.base.json": '{"compilerOptions": {\n// Shared.\n"paths": {"@/*": ["none/*", "shared/*"],},\n'
    '"customConditions": ["own"]}}',
    "shared/dates.ts": "",
    "packages/app/tsconfig.json": {"extends": ["./tsconfig.json", "../../tsconfig.base"]},
    "packages/app/package.json": {"name": "app", "imports": {"#in/*": "./src/inner/*.js"}},
    "packages/app/src/inner/a.ts": "",
    "packages/ui/package.json": {
        "name": "@shop/ui",
        "exports": {
            ".": {"require": "./old.cjs", "import": "./dist/index.js"},
            "./parts/*": "./src/parts/*.tsx",
            "./parts/secret": None,
            "./own": {"own": "./src/own.ts", "default": "./own.js"},
        },
    },
    **dict.fromkeys(["packages/ui/old.cjs", "packages/ui/src/index.ts", "packages/ui/src/own.ts"], ""),
    **dict.fromkeys(["packages/ui/src/parts/row.tsx", "packages/ui/src/parts/secret.tsx"], ""),
}


def test_where_the_imports_of_a_workspace_lead():
    expected = {
        'import "@/dates"': "shared/dates.ts",
        'import "#in/a"': "packages/app/src/inner/a.ts",
        'import "@shop/ui"': "packages/ui/src/index.ts",
        'require("@shop/ui")': "packages/ui/old.cjs",
        'import "@shop/ui/parts/row"': "packages/ui/src/parts/row.tsx",
        'import "@shop/ui/own"': "packages/ui/src/own.ts",
        'import "@shop/ui/parts/secret"': Origin.MISSING,
        'import "@shop/ui/src/index"': Origin.MISSING,
        'import "@shop/other"': Origin.THIRD_PARTY,
    }
    path = "packages/app/src/main.ts"
    assert Linked({**WORKSPACE, path: "\n".join(expected)}).leads(path) == list(expected.values())


@pytest.mark.parametrize("manifest", ["[", "[]", '{"name": 1, "exports": [{}], "imports": 2, "main": {}}'])
def test_a_damaged_manifest_says_nothing(manifest):
    tree = {"package.json": manifest, "tsconfig.json": manifest, "a.ts": 'import "#a"; import "."'}
    assert Linked(tree).leads("a.ts") == [Origin.MISSING, Origin.MISSING]


CHECKS = """
import { total } from "./cart";
describe("cart", () => {
  it("adds (twice)", () => total());
  test.each([1])("takes %d", () => {});
  it(title, () => {});
});
"""


def test_blocks_are_tests_that_own_their_uses():
    tree = Linked({"cart.js": "export function total() {}", "checks.js": CHECKS})
    links = tree.links("checks.js")
    assert links.tests == ("cart > adds (twice)", "cart > takes %d", "cart > title")
    assert links.kind is FileKind.TEST
    assert tree.sites("checks.js")[-1][0] == "cart > adds (twice)"


def test_a_module_that_holds_its_own_tests_is_no_test_file():
    text = "export function f() {}\n"
    text += 'if (import.meta.vitest) { const { it } = import.meta.vitest; it("f", () => f()) }'
    links = Linked({"a.ts": text}).links("a.ts")
    assert (links.tests, links.kind) == (("f (test)",), None)


@pytest.mark.parametrize(
    ("manifest", "expected"),
    [
        ({"devDependencies": {"vitest": "1"}}, ["npx vitest run a.test.js"]),
        (
            {"scripts": {"test": "lint && TZ=UTC mocha -c -r ts-node/register test/"}},
            ["TZ=UTC npx mocha -c -r ts-node/register a.test.js"],
        ),
        (
            {"scripts": {"test": "node --experimental-vm-modules node_modules/.bin/jest --config j.js"}},
            ["NODE_OPTIONS=--experimental-vm-modules npx jest --config j.js --runTestsByPath a.test.js"],
        ),
        ({"scripts": {"test": "node --import tsx --test"}}, ["node --test --import tsx a.test.js"]),
        ({"scripts": {"test": "karma start"}}, ["npm test"]),
        ({}, []),
    ],
)
def test_the_command_is_that_of_the_projects_runner(manifest, expected):
    assert Linked({"package.json": manifest, "a.test.js": CHECKS}).commands("a.test.js") == expected


def test_a_command_runs_in_its_package_and_names_only_fixed_titles():
    tree = Linked({"web/package.json": {"scripts": {"test": "mocha"}}, "web/a.js": CHECKS})
    assert tree.commands("web/a.js", "cart > adds (twice)") == [
        r"(cd web && npx mocha '--grep=adds \(twice\)' a.js)"
    ]
    assert tree.commands("web/a.js", "cart > takes %d") == ["(cd web && npx mocha a.js)"]
