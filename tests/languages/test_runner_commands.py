"""The commands for runners that cannot be installed here, and how a command is written for each shell."""

import pytest
from linked import Linked

from sphinx_autokw.model.commands import Command
from sphinx_autokw.text.shell import Prompt, Shell, command_line, current_prompt

JAVA = "package p;\nclass ATest { @Test void runs() {} }\n"
FLAVORS = "android {\n productFlavors {\n  free {}\n  paid {}\n }\n}\n"
WEB = {"scripts": {"test": "vitest", "e2e": "start-test 3000 && cypress run --browser firefox"}}


@pytest.mark.parametrize(
    ("source_set", "build", "task"),
    [
        ("test", "android {\n}\n", "testDebugUnitTest --tests p.ATest.runs"),
        ("test", FLAVORS, "testFreeDebugUnitTest --tests p.ATest.runs"),
        ("testPaid", FLAVORS, "testPaidDebugUnitTest --tests p.ATest.runs"),
        (
            "androidTest",
            "android {\n}\n",
            "connectedDebugAndroidTest '-Pandroid.testInstrumentationRunnerArguments.class=p.ATest#runs'",
        ),
    ],
)
def test_android_has_a_task_for_each_variant(source_set, build, task):
    path = f"app/src/{source_set}/java/p/ATest.java"
    tree = Linked({"gradlew": "", "app/build.gradle": build, path: JAVA})
    assert tree.commands(path, "ATest.runs") == [f"./gradlew -p app {task}"]


@pytest.mark.parametrize(
    ("manifest", "path", "expected"),
    [
        (WEB, "cypress/e2e/a.cy.js", "npx cypress run --browser firefox --spec cypress/e2e/a.cy.js"),
        (WEB, "src/a.cy.js", "npx cypress run --browser firefox --component --spec src/a.cy.js"),
        ({"scripts": {"test": "vitest --project node"}}, "a.test.js", "npx vitest run a.test.js"),
        (
            {"scripts": {"test": "jest --clearCache && vue-cli-service test:unit"}},
            "a.spec.js",
            "npx vue-cli-service test:unit a.spec.js",
        ),
        (WEB, "src/a.test.js", "npx vitest run src/a.test.js"),
        ({"scripts": {"test": "tsc && mocha dist/test"}}, "test/a.ts", "npm run test"),
        (
            {"scripts": {"test": "tsc && npm run unit", "unit": "mocha"}, "mocha": {"spec": "dist/*.js"}},
            "src/a.test.ts",
            "npm run test",
        ),
        (
            {"scripts": {"test": "jest --watch -u -t old --ci src"}},
            "src/a.js",
            "npx jest --ci --runTestsByPath src/a.js",
        ),
        (
            {"scripts": {"test": "mocha test/unit", "test:db": "DB=1 mocha -t 9000 'test/db/*.js'"}},
            "test/db/a.js",
            "DB=1 npx mocha -t 9000 test/db/a.js",
        ),
    ],
)
def test_a_file_goes_to_the_script_that_takes_it(manifest, path, expected):
    assert Linked({"package.json": manifest, path: "it('a', () => {})"}).commands(path) == [expected]


def test_vitest_keeps_a_configuration_from_another_folder():
    files = {
        "package.json": {
            "scripts": {"test:unit": "vitest run -c config/v.ts"},
            "devDependencies": {"vitest": "1"},
        },
        "config/v.ts": "",
        "a.test.ts": "it('a', () => {})",
    }
    assert Linked(files).commands("a.test.ts") == ["npx vitest run -c config/v.ts a.test.ts"]


def test_a_whole_script_is_run_by_the_projects_own_package_manager():
    files = {"package.json": {"scripts": {"test": "own"}}, "pnpm-lock.yaml": "", "a.test.js": "it('a', f)"}
    assert Linked(files).commands("a.test.js") == ["pnpm test"]


def test_a_title_may_be_computed_and_a_body_named():
    text = "describe(A.name, () => { it('a' + b, () => {}); it('c', run); itOnLinux('d', () => {}) })"
    assert Linked({"a.js": text}).links("a.js").tests == ("A.name > 'a' + b", "A.name > c", "A.name > d")


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        (Prompt(Shell.SH, "..", "web"), r"A=1 run 'it'\''s' '-Da.b'"),
        (Prompt(Shell.SH, "..", "docs"), r"(cd ../web && A=1 run 'it'\''s' '-Da.b')"),
        (
            Prompt(Shell.POWERSHELL),
            "Push-Location -LiteralPath 'web'; $oldA = $env:A; $env:A = '1'; try { run 'it''s' '-Da.b'; "
            "if ($LASTEXITCODE) { throw 'The tests failed.' } } finally { Pop-Location; $env:A = $oldA }",
        ),
    ],
)
def test_a_command_is_written_for_the_shell_and_the_folder(prompt, expected):
    assert command_line(Command(("run", "it's", "-Da.b"), "web", (("A", "1"),)), prompt) == expected


def test_powershell_is_known_by_its_variable_unless_git_bash_has_inherited_that(monkeypatch, tmp_path):
    monkeypatch.setenv("PSModulePath", "modules")
    monkeypatch.delenv("MSYSTEM", raising=False)
    assert current_prompt(tmp_path).shell is Shell.POWERSHELL
    monkeypatch.setenv("MSYSTEM", "MINGW64")
    assert current_prompt(tmp_path).shell is Shell.SH
