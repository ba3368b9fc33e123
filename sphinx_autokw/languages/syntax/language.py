"""The base of the languages that the resolver serves."""

from ...model.facts import Facts
from ..protocol import Feature, Language
from .surface import packed_surface


class SyntaxLanguage(Language):
    """A language that tree-sitter parses and a `SyntaxLinker` links."""

    follows_uses = True
    features = frozenset((Feature.IMPORTS, Feature.ENVIRONMENT, Feature.COMPLEXITY))

    def interface(self, facts: Facts) -> object:
        """The file's `Surface`, which is all that the linker reads of it for another file."""
        return packed_surface(facts.linking)
