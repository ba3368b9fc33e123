"""Configuration and build files. No symbol repeats a value, which may be a secret."""

from importlib import import_module

from ...model.facts import Facts, Source
from ...model.kinds import FileKind
from ..protocol import Language

_INI_FILES = ".ini .cfg .coveragerc .editorconfig .flake8 .gitmodules .pylintrc pylintrc"
_DOCKER_FILES = "dockerfile dockerfile.* .dockerfile containerfile containerfile.*"


class Configuration(Language):
    """Its scanner is the module that has the name of its id."""

    def scan(self, source: Source) -> Facts:
        facts: Facts = import_module(f"{__name__}.{self.id}").scan(source)
        return facts


LANGUAGES = (
    Configuration("toml", "TOML", ".toml pipfile", FileKind.CONFIG),
    Configuration("yaml", "YAML", ".yaml .yml .cff .clang-format .clang-tidy", FileKind.CONFIG),
    Configuration("json", "JSON", ".json .jsonc", FileKind.CONFIG),
    Configuration("ini", "INI", _INI_FILES, FileKind.CONFIG),
    Configuration("gomod", "Go module", "go.mod", FileKind.CONFIG),
    Configuration("cmake", "CMake", "cmakelists.txt .cmake", FileKind.BUILD),
    Configuration("makefile", "Makefile", "makefile makefile.* gnumakefile .mk", FileKind.BUILD),
    Configuration(
        "shell", "Shell", ".sh .bash", FileKind.BUILD, "sh bash dash ksh zsh", sets_environment=True
    ),
    Configuration("dockerfile", "Dockerfile", _DOCKER_FILES, FileKind.BUILD, sets_environment=True),
)
