"""C, C++ and CUDA, read without a compiler and without expanding macros.

`scanning` cuts a file's words into declarations and has tree-sitter parse each one alone, so that what it
cannot parse costs nothing else. It then reads the names that each definition uses. `linking` looks those up
as a compiler would. `records` says what the one hands to the other.
"""

from ...model.facts import Facts, Source
from ..protocol import Feature, ImportStyle, Language, Linker

HEADERS = (".h", ".hh", ".hp", ".hpp", ".hxx", ".h++")
#: Implementations that their header includes, instead of the other way round.
INLINED = (".inl", ".ipp", ".tpp", ".tcc", ".txx", ".icc")
_SOURCES = (".cc", ".cp", ".cpp", ".cxx", ".c++", ".ino")
_MODULES = (".cppm", ".ccm", ".cxxm", ".c++m", ".ixx")


class CFamily(Language):
    """C, C++ or CUDA. All three share one scanner and one linker."""

    import_style = ImportStyle.INCLUDE
    is_linked_statically = True
    minds_cycles = True
    follows_uses = True
    features = frozenset(
        {Feature.IMPORTS, Feature.ENVIRONMENT, Feature.RAISES, Feature.COMPLEXITY, Feature.SECURITY}
    )

    def name_for(self, file_name: str) -> str:
        """The language's name. A `.h` file may be C or C++."""
        # It is read as C++, which says nothing of what it is written in.
        if file_name.endswith(".h"):
            return "C/C++ header"
        return self.name

    def scan(self, source: Source) -> Facts:
        from .scanning.scanner import scan

        return scan(source)

    def interface(self, facts: Facts) -> object:
        """The definitions, includes and declared types, without their lines."""
        symbols = [
            (one.name, one.kind, one.label, one.parent, one.short_name, one.declaration, one.private)
            for one in facts.symbols
        ]
        return symbols, [(one.name, one.form) for one in facts.imports], facts.linking

    def runs_only_if_imported(self, path: str) -> bool:
        """Whether the file is a header, or another file that is only ever included."""
        return path.endswith((*HEADERS, *INLINED))

    def linker_class(self) -> type[Linker]:
        from .linking.linker import CFamilyLinker

        return CFamilyLinker


LANGUAGES = (
    CFamily("c", "C", ".c"),
    CFamily("cpp", "C++", " ".join((*HEADERS, *INLINED, *_SOURCES, *_MODULES))),
    CFamily("cuda", "CUDA", ".cu .cuh .hip"),
)
