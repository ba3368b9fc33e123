"""Which program runs a project's Python tests, and from which folder."""

from __future__ import annotations

import re

from ....model.record import Record
from ....paths import ancestors, join, relative
from ....store.memo import memoized
from ....store.results import stored
from ....store.snapshot import Snapshot
from ...files import TreeFiles
from .pytest_settings import PytestConfiguration

#: Called so, it finds a package in the working folder that is not installed.
_PYTEST = ("python", "-m", "pytest")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg", "manage.py")
_TOOL_FILE = re.compile(
    r"(?:.*/)?(?:pyproject\.toml|setup\.(?:py|cfg)|tox\.ini|noxfile\.py|Makefile|Pipfile|conftest\.py"
    r"|[^/]*requirements[^/]*(?:/[^/]+)?\.(?:txt|in)|\.(?:travis|gitlab-ci)\.yml)|\.github/workflows/.*"
    r"|[^/]*\.sh"
).fullmatch
_TEST_SCRIPTS = ("runtests.py", "run_tests.py")
_RUNS_DJANGO_TESTS = re.compile(
    r"get_runner|DiscoverRunner|execute_from_command_line|call_command\(.test\b"
).search
_TAKES_NAMES = re.compile(r"""add_argument\(\s*["']\w""").search
_CALLS_DJANGO = re.compile(r"\bdjango(?:-admin)?[ \\\n]+test\b").search
_CALLS_PYTEST = re.compile(r"\Atox\.ini(?s:.*)\bcommands *=\s*(?:.* -m )?pytest\b").search
_CALLS_TRIAL = re.compile(r"twisted\.trial|^\s*trial ", re.MULTILINE).search
_SETS_DJANGO_UP = re.compile(r"DJANGO_SETTINGS_MODULE|django\.setup\(|settings\.configure\(").search


class Runner(Record):
    """A call of a test runner, without the tests."""

    words: tuple[str, ...]
    folder: str
    #: It takes dotted names that start at this folder. Without one, it takes pytest's ids.
    labels_from: str | None = None
    #: It is a script that runs all the tests, and would refuse their names.
    runs_all: bool = False
    environment: tuple[tuple[str, str], ...] = ()


class Runners:
    """pytest runs unittest's tests too, so it is the runner unless the project shows that it has another."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self._files = snapshot, snapshot.part(TreeFiles)
        self._configuration = snapshot.part(PytestConfiguration)

    @memoized
    def of_file(self, path: str, is_test_case: bool) -> Runner:
        """`is_test_case` says that the tests to run are all unittest's."""
        settings = self._configuration.of_file(path)
        folder = settings.folder
        if not settings.is_written:
            with_project = (
                each
                for each in ancestors(path)
                if any(join(each, name) in self._files for name in _PROJECT_FILES)
            )
            folder = next(with_project, "")
        other = is_test_case and (self._django(path) or self._unittest(path, folder))
        if other and all(map(str.isidentifier, relative(path, other.labels_from or "")[:-3].split("/"))):
            return other
        module = "" if folder else self._settings_for_pytest()
        is_needed = module and not self.sets_django_up(path)
        if is_needed and not self._has_pytest_django():
            return Runner(_PYTEST, folder, environment=(("DJANGO_SETTINGS_MODULE", module),))
        return Runner((*_PYTEST, f"--ds={module}") if is_needed else _PYTEST, folder)

    @stored
    def _has_pytest_django(self) -> bool:
        return bool(re.search("pytest[-_]django", "\n".join(self._tool_texts())))

    @stored
    def _settings_for_pytest(self) -> str:
        """Django's settings, where the project's tools give pytest the same ones on every call."""
        texts = self._tool_texts()
        # Without the plugin, only a tool that runs pytest speaks for it.
        texts = texts if self._has_pytest_django() else [each for each in texts if _CALLS_PYTEST(each)]
        modules = set(_settings_in("\n".join(texts), "--ds"))
        return modules.pop() if len(modules) == 1 else ""

    def _django(self, path: str) -> Runner | None:
        """pytest cannot run Django's tests unless something tells it of the settings."""
        scripts = self._django_scripts()
        if not (scripts or self._django_settings()) or self.sets_django_up(path):
            return None
        for folder in ancestors(path):
            for name in _TEST_SCRIPTS:
                if join(folder, name) in scripts:
                    return self._by_script(join(folder, name))
            if join(folder, "manage.py") in scripts:
                return Runner(("python", "manage.py", "test"), folder, folder)
        if settings := self._django_settings():
            return Runner(("python", "-m", "django", "test", f"--settings={settings}"), "", "")
        return None

    def _by_script(self, script: str) -> Runner:
        """In a package, it takes names that start above that."""
        top = next((each for each in ancestors(script) if join(each, "__init__.py") not in self._files), "")
        return Runner(("python", relative(script, top)), top, top, self._refuses_names(script))

    @stored
    def _refuses_names(self, script: str) -> bool:
        text = self._files[script].text
        return ".parse_args()" in text and "ArgumentParser" in text and not _TAKES_NAMES(text)

    @stored
    def _django_settings(self) -> str:
        """The module with which the project's tools run Django's runner, in an app without a `manage.py`."""
        texts = filter(_CALLS_DJANGO, self._tool_texts())
        modules = [module for text in texts for module in _settings_in(text, "--settings")]
        # The same tool may start a demo too.
        return min(modules, key=lambda module: "test" not in module, default="")

    def _tool_texts(self) -> list[str]:
        return [path + self._files[path].text for path in self._files if _TOOL_FILE(path)]

    def sets_django_up(self, path: str) -> bool:
        """Whether pytest starts Django for a test file."""
        settings = self._configuration.of_file(path)
        if settings.DJANGO_SETTINGS_MODULE or settings.option("--ds"):
            return True
        return any(join(folder, "conftest.py") in self._django_scripts() for folder in ancestors(path))

    def _unittest(self, path: str, folder: str) -> Runner | None:
        module = "" if self._configuration.of_file(path).is_written else self._runner_module()
        start = next(
            each for each in ancestors(path) if each == folder or join(each, "__init__.py") not in self._files
        )
        # A file outside a package may import its neighbours, as `unittest discover -s` allows.
        if not module or (start != folder and module == "unittest"):
            return None
        return Runner(("python", "-m", module), folder, start)

    @stored
    def _django_scripts(self) -> list[str]:
        signs = {
            "manage.py": _RUNS_DJANGO_TESTS,
            **dict.fromkeys(_TEST_SCRIPTS, _RUNS_DJANGO_TESTS),
            "conftest.py": _SETS_DJANGO_UP,
        }
        return [
            path
            for name, sign in signs.items()
            for path in self._files.named(name)
            if sign(self._files[path].text)
        ]

    @stored
    def _runner_module(self) -> str:
        """The other runner that the project's tools call, if none of them names pytest."""
        text = "\n".join(self._tool_texts())
        if re.search("pytest|conftest", text):
            return ""
        return "unittest" if "-m unittest" in text else "twisted.trial" * bool(_CALLS_TRIAL(text))


def _settings_in(text: str, flag: str) -> list[str]:
    """The modules that a text names as Django's settings, after a runner's flag or in the environment."""
    return re.findall(rf"(?:{flag}[= ]|DJANGO_SETTINGS_MODULE *[=:] *[\"']?)([A-Za-z_][\w.]*)", text)
