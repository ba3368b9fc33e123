"""What we know of each test runner."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Runner:
    """A test runner, under the name by which scripts call it."""

    name: str
    #: The words that run tests once, without watching.
    program: str
    #: The option that chooses tests by their titles, if it takes a regular expression.
    title_option: str = ""
    #: The option that the files follow, if they need one.
    files_option: str = ""
    #: The modules that only its tests import.
    modules: tuple[str, ...] = ()
    #: Its configuration files, without their suffixes.
    configs: tuple[str, ...] = ()
    #: The keys of its configuration that hold globs of test files.
    glob_keys: tuple[str, ...] = ()
    #: It takes the files' paths as regular expressions.
    takes_patterns: bool = False
    #: It drives a browser, so it runs no test that is not written for it.
    is_end_to_end: bool = False


_RUNNERS = (
    Runner(
        "vitest",
        "npx vitest run",
        "--testNamePattern",
        modules=("vitest",),
        configs=("vitest.config", "vite.config"),
        glob_keys=("include",),
    ),
    Runner(
        "jest",
        "npx jest",
        "--testNamePattern",
        "--runTestsByPath",
        modules=("@jest/globals",),
        configs=("jest.config",),
        glob_keys=("testMatch",),
    ),
    Runner(
        "react-scripts", "npx react-scripts test --watchAll=false", "--testNamePattern", "--runTestsByPath"
    ),
    Runner("vue-cli-service", "npx vue-cli-service test:unit"),
    Runner("mocha", "npx mocha", "--grep", modules=("mocha",), configs=(".mocharc",), glob_keys=("spec",)),
    Runner("ava", "npx ava", modules=("ava",), configs=("ava.config",), glob_keys=("files",)),
    Runner("jasmine", "npx jasmine", "--filter", configs=("spec/support/jasmine",)),
    Runner("tap", "npx tap", modules=("tap",)),
    Runner("tape", "npx tape", modules=("tape",)),
    Runner("node", "node --test", "--test-name-pattern", modules=("node:test",)),
    Runner("tsx", "npx tsx --test", "--test-name-pattern", modules=("node:test",)),
    Runner("bun", "bun test", "--test-name-pattern", modules=("bun:test",)),
    Runner(
        "playwright",
        "npx playwright test",
        "--grep",
        modules=("@playwright/test", "playwright/test"),
        configs=("playwright.config",),
        glob_keys=("testMatch",),
        takes_patterns=True,
        is_end_to_end=True,
    ),
    Runner(
        "cypress",
        "npx cypress run",
        files_option="--spec",
        modules=("cypress",),
        configs=("cypress.config", "cypress"),
        glob_keys=("specPattern",),
        is_end_to_end=True,
    ),
)
RUNNERS = {runner.name: runner for runner in _RUNNERS}
