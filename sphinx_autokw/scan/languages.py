"""The languages that have a scanner. A new one is a module and a line in `LANGUAGES`."""

from __future__ import annotations

from ..model import Record


class Language(Record, frozen=True):
    """One row of the table."""

    #: Its name in the JSON output, and the name of its Pygments lexer.
    id: str
    name: str
    #: File names, `.suffixes` and `stems.*`, in lower case.
    files: str
    #: The module under `scan` whose `scan(Source) -> Facts` reads it. Only workers import it.
    scanner: str
    #: The class under `index` that follows its imports and references.
    linker: str = ""
    #: The kind of such a file, unless its place in the tree says otherwise.
    kind: str = "library"


_C = ("cfamily.scanner", "cfamily.CFamilyLinker")
_DOCUMENTS = "documents.DocumentLinker"
_SCRIPTS = ("grammars.scanner", "grammars.javascript.JavaScriptLinker")
_INI_FILES = ".ini .cfg .coveragerc .editorconfig .flake8 .gitmodules .pylintrc pylintrc"
_DOCKER_FILES = "dockerfile dockerfile.* .dockerfile containerfile containerfile.*"

LANGUAGES = (
    Language("python", "Python", ".py .pyi .pyw", "python.scanner", "python.linker.PythonLinker"),
    Language("c", "C", ".c", *_C),
    Language("cpp", "C++", ".h .hh .hpp .hxx .h++ .cc .cpp .cxx .c++ .inl .ipp .tpp", *_C),
    Language("cuda", "CUDA", ".cu .cuh", *_C),
    Language("markdown", "Markdown", ".md .markdown", "documents.markdown", _DOCUMENTS, "docs"),
    Language("rst", "reStructuredText", ".rst", "documents.rst", _DOCUMENTS, "docs"),
    Language("notebook", "Jupyter notebook", ".ipynb", "documents.notebook", _DOCUMENTS, "docs"),
    Language("javascript", "JavaScript", ".js .mjs .cjs", *_SCRIPTS),
    Language("jsx", "JSX", ".jsx", *_SCRIPTS),
    Language("typescript", "TypeScript", ".ts .mts .cts", *_SCRIPTS),
    Language("tsx", "TSX", ".tsx", *_SCRIPTS),
    Language("rust", "Rust", ".rs", "grammars.scanner", "grammars.rust.RustLinker"),
    Language("go", "Go", ".go", "grammars.scanner", "grammars.go.GoLinker"),
    Language("java", "Java", ".java", "grammars.scanner", "grammars.java.JavaLinker"),
    Language("toml", "TOML", ".toml pipfile", "config.toml", kind="config"),
    Language("yaml", "YAML", ".yaml .yml .cff .clang-format .clang-tidy", "config.yaml", kind="config"),
    Language("json", "JSON", ".json .jsonc", "config.json", kind="config"),
    Language("ini", "INI", _INI_FILES, "config.ini", kind="config"),
    Language("gomod", "Go module", "go.mod", "config.gomod", kind="config"),
    Language("cmake", "CMake", "cmakelists.txt .cmake", "config.cmake", kind="build"),
    Language("makefile", "Makefile", "makefile makefile.* gnumakefile .mk", "config.makefile", kind="build"),
    Language("shell", "Shell", ".sh .bash", "config.shell", kind="build"),
    Language("dockerfile", "Dockerfile", _DOCKER_FILES, "config.dockerfile", kind="build"),
)

BY_ID = {language.id: language for language in LANGUAGES}
_BY_FILE = {file: language for language in LANGUAGES for file in language.files.split()}
#: `Dockerfile.dev` is a Dockerfile, but a file with one of these suffixes is only about one.
_NOT_VARIANTS = (".dockerignore", ".html", ".txt", ".patch", ".diff", ".pl", ".rb", ".vim")


def language_of(name: str) -> Language | None:
    """The language of a file name: by the whole name, else by its suffix, else by its stem."""
    name = name.lower()
    suffix = name[max(name.rfind("."), 0) :]
    stem = "" if suffix in _NOT_VARIANTS else name.partition(".")[0]
    return _BY_FILE.get(name) or _BY_FILE.get(suffix) or _BY_FILE.get(f"{stem}.*")
