"""The checker of each language. Only a comparison of two trees needs one, so it is imported on demand."""

from pkgutil import resolve_name

from .checking import Checker
from .protocol import Linker

#: By the folder of the language's linker.
_CHECKERS = {
    "config": "config.checker:ConfigurationChecker",
    "documents": "documents.checker:DocumentChecker",
    "go": "go.checker:GoChecker",
    "java": "java.checker:JavaChecker",
    "javascript": "javascript.checker:JavaScriptChecker",
    "python": "python.checking.checker:PythonChecker",
    "rust": "rust.checker:RustChecker",
}


def checker_class(linker: Linker) -> type[Checker]:
    """The plain one for a language that has none."""
    folder = type(linker).__module__.removeprefix(f"{__package__}.").partition(".")[0]
    found: type[Checker] = (
        resolve_name(f"{__package__}.{_CHECKERS[folder]}") if folder in _CHECKERS else Checker
    )
    return found
