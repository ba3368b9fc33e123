"""What well-known files are for."""

from __future__ import annotations

import re
from collections.abc import Set

from ...model.facts import Source

# By language: a pattern for the whole name in lower case, the top-level keys it must have, and the sentence.
# The first row that fits wins.
_TITLES = {
    "toml": (
        (r"pyproject\.toml", "project", "The Python project's metadata and settings."),
        (r"pyproject\.toml", "", "Settings for the Python project's tools."),
        (r"cargo\.toml", "package", "The manifest of a Rust package."),
        (r"cargo\.toml", "workspace", "The manifest of a Rust workspace."),
        (r"tox\.toml", "", "The test environments that tox runs."),
        (r"\.?ruff\.toml", "", "Settings for the Ruff linter and formatter."),
        (r"\.?rustfmt\.toml", "", "Settings for the rustfmt formatter."),
        (r"rust-toolchain\.toml", "", "The Rust toolchain that builds the project."),
        (r"uv\.toml", "", "Settings for the uv package manager."),
        (r"pixi\.toml", "", "The manifest of a Pixi workspace."),
        (r"towncrier\.toml", "", "Settings for towncrier, which builds the changelog."),
        (r"pipfile", "", "The Python packages that Pipenv installs."),
    ),
    "ini": (
        (r"tox\.ini", "tox", "The test environments that tox runs."),
        (r"tox\.ini", "testenv", "The test environments that tox runs."),
        (r"setup\.cfg", "metadata", "The Python package's metadata and settings for setuptools."),
        (r"setup\.cfg|tox\.ini", "", "Settings for the Python project's tools."),
        (r"\.?pytest\.ini", "", "Settings for the pytest test runner."),
        (r"\.?mypy\.ini", "", "Settings for the mypy type checker."),
        (r"alembic\.ini", "", "Settings for Alembic's database migrations."),
        (r"\.flake8", "", "Settings for the Flake8 linter."),
        (r"\.?pylintrc", "", "Settings for the Pylint linter."),
        (r"\.coveragerc", "", "Settings for measuring test coverage with coverage.py."),
        (r"\.editorconfig", "", "Formatting rules for editors."),
        (r"\.gitmodules", "", "The repository's Git submodules."),
    ),
    "json": (
        (r"package\.json", "name", "The manifest of a JavaScript package."),
        (r"package\.json", "", "Packages and settings for npm."),
        (r"tsconfig(?:\..+)?\.json", "", "Settings for the TypeScript compiler."),
        (r"\.eslintrc\.json", "", "Settings for the ESLint linter."),
        (r"\.?devcontainer\.json", "", "The definition of a development container."),
        (r"\.?renovate(?:rc)?\.json", "", "Settings for Renovate's dependency updates."),
        (r"pyrightconfig\.json", "", "Settings for the Pyright type checker."),
        (r"cmakepresets\.json", "", "Named sets of CMake options."),
        (r"asv\.conf\.json", "", "Settings for the airspeed velocity benchmarks."),
        (r".*", "$schema type properties", "A JSON Schema."),
        (r".*", "openapi info", "An OpenAPI description of an HTTP API."),
    ),
    "yaml": (
        (r".*", "on jobs", "A GitHub Actions workflow."),
        (r"action\.ya?ml", "runs", "The definition of a GitHub action."),
        (r"dependabot\.ya?ml", "updates", "Settings for Dependabot's dependency updates."),
        (r"\.pre-commit-config\.ya?ml", "", "Settings for pre-commit."),
        (r"\.pre-commit-hooks\.ya?ml", "", "The hooks that this repository offers to pre-commit."),
        (r"\.?readthedocs\.ya?ml", "", "How Read the Docs builds the documentation."),
        (r"\.gitlab-ci\.ya?ml", "", "A GitLab CI pipeline."),
        (r"\.travis\.ya?ml", "", "A Travis CI build."),
        (r"\.?appveyor\.ya?ml", "", "An AppVeyor build."),
        (r"\.?azure-pipelines\.ya?ml", "", "An Azure Pipelines build."),
        (r"\.?codecov\.ya?ml", "", "Settings for Codecov's coverage reports."),
        (r"taskfile\.ya?ml", "tasks", "What the Task runner can do here."),
        (r"\.?goreleaser\.ya?ml", "", "How GoReleaser builds and publishes a release."),
        (r"\.golangci[\w-]*\.ya?ml", "", "Settings for the golangci-lint linter."),
        (r"stale\.ya?ml", "daysUntilStale", "When a bot marks idle issues as stale, and closes them."),
        (r"release\.ya?ml", "changelog", "How GitHub sorts pull requests into release notes."),
        (r"release-drafter\.ya?ml", "template", "How Release Drafter writes release notes."),
        (r"pnpm-workspace\.yaml", "", "Settings for pnpm."),
        (r"funding\.ya?ml", "", "The sponsor links that GitHub shows."),
        (r".*", "name description body", "A form for new issues."),
        (r"config\.ya?ml", "blank_issues_enabled", "The choices that GitHub offers for a new issue."),
        (r"mkdocs\.ya?ml", "", "Settings for a site that MkDocs builds."),
        (r"(?:docker-)?compose(?:[.-].+)?\.ya?ml", "services", "The services that Docker Compose runs."),
        (r"environment.*", "dependencies", "A conda environment."),
        (r"meta\.yaml", "package requirements", "A conda recipe."),
        (r"chart\.yaml", "name version", "The metadata of a Helm chart."),
        (r"citation\.cff", "", "How to cite the project."),
        (r"\.clang-format", "", "Settings for the clang-format formatter."),
        (r"\.clang-tidy", "", "Settings for the clang-tidy linter."),
        (r".*", "apiVersion kind metadata", "A manifest in the format of Kubernetes."),
        (r".*", "openapi info", "An OpenAPI description of an HTTP API."),
    ),
    "cmake": ((r"cmakelists\.txt", "", "How CMake builds this folder."),),
    "makefile": ((r"(?:gnu)?makefile", "", "The rules that make runs in this folder."),),
    "dockerfile": ((r".*", "", "How to build a container image."),),
    "gomod": (
        (r"go\.work", "", "The modules of a Go workspace."),
        (r".*", "", "The path and requirements of a Go module."),
    ),
}


def title_of(source: Source, keys: Set[str]) -> str:
    """One sentence on a file with this name and these keys, or nothing."""
    name = source.name.lower()
    for pattern, needed, title in _TITLES.get(source.language, ()):
        if re.fullmatch(pattern, name) and keys >= set(needed.split()):
            return title
    return ""


def lists_children(source: Source, key: str) -> bool:
    """Whether the keys under this top-level one are things to run, and so worth listing too."""
    if source.language == "json":
        return key == "scripts" and source.name.lower() == "package.json"
    name = source.name.lower()
    return (
        key == "jobs" or (key == "services" and "compose" in name) or (key == "tasks" and "taskfile" in name)
    )
