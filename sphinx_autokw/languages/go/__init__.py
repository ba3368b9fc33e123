"""Go."""

from ...model.facts import Facts, Source, Symbol
from ..protocol import Feature, Linker
from ..syntax.language import SyntaxLanguage

#: At any other, a module's name follows the host's at once, as in `k8s.io/api`.
_HOSTS_WITH_OWNERS = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "golang.org")


class Go(SyntaxLanguage):
    """The Go language. The files of a package see each other without imports."""

    imports_implicitly = True
    has_inheritance = False
    is_linked_statically = True
    features = SyntaxLanguage.features | {Feature.COMMANDS}

    def scan(self, source: Source) -> Facts:
        from ..syntax.scanner import scan
        from .grammar import GRAMMAR

        return scan(source, GRAMMAR)

    def linker_class(self) -> type[Linker]:
        from .linker import GoLinker

        return GoLinker

    def is_constructor(self, method: Symbol) -> bool:
        return False

    def package_of(self, imported: str) -> str:
        parts = imported.split("/")
        return "/".join(parts[: 3 if parts[0] in _HOSTS_WITH_OWNERS else 2])


LANGUAGES = (Go("go", "Go", ".go"),)
