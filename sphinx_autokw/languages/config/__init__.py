"""Configuration and build files. No symbol repeats a value, which may be a secret."""

import re
from importlib import import_module

from msgspec.structs import replace

from ...model.facts import Facts, Source
from ...model.kinds import FileKind
from ..gaps import gap_of
from ..protocol import Language, Linker
from .mentions import ConfigurationLinker, dotted_paths

_WITHOUT_MEANING = re.compile(r"^[ \t]*(?:(?:#|//).*)?\n", re.MULTILINE)
_INI_FILES = ".ini .cfg .coveragerc .editorconfig .flake8 .gitmodules .pylintrc pylintrc"
_DOCKER_FILES = "dockerfile dockerfile.* .dockerfile containerfile containerfile.*"


class Configuration(Language):
    """A language of configuration or build files. Its scanner is the module named like its id."""

    def scan(self, source: Source) -> Facts:
        facts: Facts = import_module(f"{__name__}.{self.id}").scan(source)
        return replace(facts, references=dotted_paths(source.text), gap=gap_of(source.text, ()) or facts.gap)

    def interface(self, facts: Facts) -> object:
        """The text without comments and blank lines. Linkers read their languages' manifests as text."""
        return _WITHOUT_MEANING.sub("", facts.text)

    def linker_class(self) -> type[Linker]:
        return ConfigurationLinker


LANGUAGES = (
    Configuration("toml", "TOML", ".toml pipfile", FileKind.CONFIG),
    Configuration("yaml", "YAML", ".yaml .yml .cff .clang-format .clang-tidy", FileKind.CONFIG),
    Configuration("json", "JSON", ".json .jsonc", FileKind.CONFIG),
    Configuration("ini", "INI", _INI_FILES, FileKind.CONFIG),
    Configuration("gomod", "Go module", "go.mod go.work", FileKind.CONFIG),
    Configuration("cmake", "CMake", "cmakelists.txt .cmake", FileKind.BUILD),
    Configuration("makefile", "Makefile", "makefile makefile.* gnumakefile .mk", FileKind.BUILD),
    Configuration(
        "shell", "Shell", ".sh .bash", FileKind.BUILD, "sh bash dash ksh zsh", sets_environment=True
    ),
    Configuration("dockerfile", "Dockerfile", _DOCKER_FILES, FileKind.BUILD, sets_environment=True),
)
