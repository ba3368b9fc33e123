"""Runs the printed commands on broken code. Each must fail, and for the code's own reason.

A runner that is not on the path is skipped.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import write

from sphinx_autokw.cli.ask import main

#: The code puts this together, so that no quotation of the source can be taken for the failure.
FAILURE = "it-broke"
PYTHON = "def ring():\n    raise RuntimeError('it-' + 'broke')\n"
PYTEST = "import pytest\nfrom till import ring\n{}def test_rings():\n    ring()\n"
UNITTEST = "from {} import {} as B\nimport till\nclass A(B):\n    def test_it(self):\n        till.ring()\n"
SCRIPT = "function ring() { throw new Error('it-' + 'broke') }\n"
MODULE = {"till.js": "export " + SCRIPT}
COMMON = {"till.js": SCRIPT + "module.exports = { ring }\n"}
GO_TEST = '{}package shop\nimport "testing"\nfunc Test{}(t *testing.T) {{ Ring() }}\n'
CRATE = '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n'
RUST = 'pub fn ring() { panic!("it-{}", "broke") }\n'
POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>a</groupId><artifactId>a</artifactId><version>1</version>
<properties><maven.compiler.release>11</maven.compiler.release></properties>
<dependencies><dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
<version>5.13.4</version></dependency></dependencies><build><plugins>
<plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
<plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
<plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version><dependencies><dependency>
<groupId>org.codehaus.plexus</groupId><artifactId>plexus-utils</artifactId><version>3.5.1</version>
</dependency></dependencies></plugin></plugins></build></project>"""


def package(scripts, **more):
    return {"package.json": json.dumps({"scripts": scripts, **more})}


#: By name: the program that it needs, the broken file, and the tree.
CASES = {
    "not installed": ("pytest", "till.py", {"till.py": PYTHON, "tests/test_a.py": PYTEST.format("")}),
    "brackets": ("pytest", "till.py", {"till.py": PYTHON, "tests/[id]/test_a.py": PYTEST.format("")}),
    "deselected": (
        "pytest",
        "till.py",
        {
            "till.py": PYTHON,
            "pytest.ini": '[pytest]\nmarkers = slow\naddopts = -m "not slow"\n',
            "test_a.py": PYTEST.format("@pytest.mark.slow\n"),
        },
    ),
    "doctest": (
        "pytest",
        "till.py",
        {
            "pytest.ini": "[pytest]\naddopts = --doctest-modules\n",
            "till.py": PYTHON.replace(":\n", ':\n    """\n    >>> ring()\n    """\n'),
        },
    ),
    "unittest": (
        "python",
        "till.py",
        {
            "till.py": PYTHON,
            "tox.ini": "[testenv]\ncommands = python -m unittest discover\n",
            "tests/__init__.py": "",
            "tests/test_a.py": UNITTEST.format("unittest", "TestCase"),
        },
    ),
    "django": (
        "django-admin",
        "site/till.py",
        {
            "site/till.py": PYTHON,
            "site/manage.py": "import os\nfrom django.core.management import execute_from_command_line\n"
            "os.environ['DJANGO_SETTINGS_MODULE'] = 'settings'\nexecute_from_command_line()\n",
            "site/settings.py": "INSTALLED_APPS = ['inn']\n",
            "site/inn/__init__.py": "",
            "site/inn/tests.py": UNITTEST.format("django.test", "SimpleTestCase"),
        },
    ),
    "django app": (
        "django-admin",
        "till.py",
        {
            "till.py": PYTHON,
            "tox.ini": "[testenv]\ncommands = python -m django test --settings=tests.settings\n",
            "tests/__init__.py": "",
            "tests/settings.py": "INSTALLED_APPS = []\n",
            "tests/test_a.py": UNITTEST.format("django.test", "SimpleTestCase"),
        },
    ),
    "django script that takes no names": (
        "django-admin",
        "till.py",
        {
            "till.py": PYTHON,
            "runtests.py": "import argparse, sys\nfrom django.conf import settings\n"
            "from django.test.runner import DiscoverRunner\nargparse.ArgumentParser().parse_args()\n"
            "settings.configure()\nimport django\ndjango.setup()\nsys.exit(DiscoverRunner().run_tests([]))\n",
            "tests/__init__.py": "",
            "tests/test_a.py": UNITTEST.format("django.test", "SimpleTestCase"),
        },
    ),
    "vitest": (
        "vitest",
        "till.js",
        MODULE
        | package({"test": "vitest run --globals --coverage"}, type="module")
        | {"[id]/a.test.js": "import { ring } from '../till'\nit('rings (a/b)', () => ring())\n"},
    ),
    "mocha": (
        "mocha",
        "till.js",
        COMMON
        | package({"test": "mocha -u tdd --recursive test"})
        | {"test/a.js": "const { ring } = require('../till')\ntest('/rings/', () => ring())\n"},
    ),
    "tsx": (
        "tsx",
        "till.js",
        MODULE
        | package({"test": "tsx --test test/*.ts"}, type="module")
        | {
            "test/a.ts": "import { describe, it } from 'node:test'\nimport { ring } from '../till.js'\n"
            "describe('till', () => { it('rings', (): void => ring()) })\n"
        },
    ),
    "jest end to end": (
        "jest",
        "till.js",
        COMMON
        | package(
            {"test": "jest", "test:e2e": "jest --config ./test/jest-e2e.json"},
            jest={"rootDir": "src", "testRegex": r".*\.spec\.js$"},
        )
        | {
            "test/jest-e2e.json": json.dumps({"rootDir": ".", "testRegex": ".e2e-spec.js$"}),
            "test/a.e2e-spec.js": "const { ring } = require('../till')\nit('ri' + 'ngs', () => ring())\n",
        },
    ),
    "playwright": (
        "playwright",
        "till.js",
        MODULE
        | package({"test": "vitest"}, type="module")
        | {
            "e2e/fixtures.js": "import { test as base } from '@playwright/test'\n"
            "export const test = base.extend({})\n",
            "e2e/[id].spec.js": "import { test } from './fixtures.js'\nimport { ring } from '../till.js'\n"
            "test('rings', () => ring())\n",
        },
    ),
    "go tags": (
        "go",
        "slow.go",
        {
            "go.mod": "module shop\ngo 1.20\n",
            "fast.go": "//go:build fast\n\npackage shop\nfunc Ring() {}\n",
            "slow.go": '//go:build !fast\n\npackage shop\nfunc Ring() { panic("it-" + "broke") }\n',
            "fast_test.go": GO_TEST.format("//go:build fast\n\n", "Fast"),
            "slow_test.go": GO_TEST.format("//go:build !fast\n\n", "Slow"),
        },
    ),
    "go tag of the source": (
        "go",
        "fast.go",
        {
            "go.mod": "module shop\ngo 1.20\n",
            "fast.go": '//go:build fast\n\npackage shop\nfunc Ring() { panic("it-" + "broke") }\n',
            "slow.go": "//go:build !fast\n\npackage shop\nfunc Ring() {}\n",
            "a_test.go": GO_TEST.format("", "Any"),
        },
    ),
    "cargo": (
        "cargo",
        "shop/src/lib.rs",
        {
            "shop/Cargo.toml": CRATE,
            "shop/.cargo/config.toml": '[env]\nSHOP = "open"\n',
            "shop/src/lib.rs": RUST
            + '#[test]\n#[ignore = "slow"]\nfn rings() { let _ = env!("SHOP"); ring() }\n',
        },
    ),
    "maven": (
        "mvn",
        "src/main/java/p/Till.java",
        {
            "pom.xml": POM,
            ".mvn/maven.config": "--offline\n",
            "src/main/java/p/Till.java": "package p;\n"
            'class Till { void ring() { throw new Error("it-" + "broke"); } }\n',
            "src/test/java/p/AbstractTillTest.java": "package p;\nabstract class AbstractTillTest {\n"
            "  @org.junit.jupiter.api.Test void rings() { new Till().ring(); }\n}\n",
            "src/test/java/p/ShopTest.java": "package p;\nclass ShopTest extends AbstractTillTest {}\n",
        },
    ),
}
#: What Maven needs in order to run without a network.
_JUNIT_PROVIDER = Path.home() / ".m2/repository/org/apache/maven/surefire/surefire-junit-platform/3.5.4"


@pytest.fixture(autouse=True)
def own_python_first(monkeypatch):
    monkeypatch.setenv("PATH", os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"])))
    monkeypatch.delenv("PSModulePath", raising=False)


def tree_of(name, root):
    program, broken, files = CASES[name]
    found = shutil.which(program)
    is_script = "package.json" in files
    if (
        not found
        or (is_script and "node_modules" not in found)
        or (program == "mvn" and not _JUNIT_PROVIDER.exists())
    ):
        pytest.skip(f"{program} is not installed")
    write(root, files)
    if is_script:
        (root / "node_modules").symlink_to(Path(found).parent.parent)
    return root / broken


def failures(capsys, shell, *arguments, question="impact"):
    assert main([question, "--json", *map(str, arguments)]) == 0
    commands = json.loads(capsys.readouterr().out)["commands" if question == "impact" else "test_commands"]
    runs = [subprocess.run([*shell, each], capture_output=True, text=True, timeout=600) for each in commands]
    return "".join(run.stdout + run.stderr for run in runs if run.returncode) or f"All passed: {commands}"


@pytest.mark.parametrize("name", CASES)
def test_the_command_fails_on_broken_code(name, tmp_path, monkeypatch, capsys):
    broken = tree_of(name, tmp_path / "the shop")
    monkeypatch.chdir(tmp_path)
    assert FAILURE in failures(
        capsys, ["sh", "-c"], "-C", "the shop", broken.relative_to(tmp_path / "the shop")
    )


@pytest.mark.parametrize("shell", ["sh", "powershell"])
def test_the_command_works_in_a_subfolder(shell, tmp_path, monkeypatch, capsys):
    program = ["pwsh", "-NoProfile", "-Command"] if shell == "powershell" else ["sh", "-c"]
    if not shutil.which(program[0]):
        pytest.skip(f"{program[0]} is not installed")
    tree_of("brackets", tmp_path)
    monkeypatch.chdir(tmp_path / "tests/[id]")
    assert FAILURE in failures(capsys, program, "-C", "../..", "--shell", shell, "till.py")


@pytest.mark.parametrize("subject", ["till.py", "ring"])
def test_the_command_of_an_entry_works_from_outside(subject, tmp_path, monkeypatch, capsys):
    tree_of("not installed", tmp_path / "shop")
    monkeypatch.chdir(tmp_path)
    assert FAILURE in failures(capsys, ["sh", "-c"], "-C", "shop", subject, question="show")
