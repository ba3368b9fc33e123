"""C, C++ and CUDA, read without a compiler and without expanding macros.

`lexer` makes words, `statements` cuts them into declarations, `declarators` has tree-sitter parse each one
alone, so that what it cannot parse costs nothing else, and `outline` turns the answers into symbols.
"""

from ...model.facts import Facts, Source
from ..protocol import ImportStyle, Language, Linker


class CFamily(Language):
    import_style = ImportStyle.INCLUDE
    minds_cycles = True
    follows_uses = True

    def scan(self, source: Source) -> Facts:
        from .scanner import scan

        return scan(source)

    def linker_class(self) -> type[Linker]:
        from .linker import CFamilyLinker

        return CFamilyLinker


LANGUAGES = (
    CFamily("c", "C", ".c"),
    CFamily("cpp", "C++", ".h .hh .hpp .hxx .h++ .cc .cpp .cxx .c++ .inl .ipp .tpp"),
    CFamily("cuda", "CUDA", ".cu .cuh"),
)
