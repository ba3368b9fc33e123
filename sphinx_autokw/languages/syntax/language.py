"""The base of the languages that the resolver serves."""

from ...model.facts import Facts
from ..protocol import Feature, Language
from .surface import packed_surface


class SyntaxLanguage(Language):
    """Its linker reads nothing of another file in the language but that file's `Surface`."""

    follows_uses = True
    features = frozenset((Feature.IMPORTS, Feature.ENVIRONMENT, Feature.COMPLEXITY))

    def interface(self, facts: Facts) -> object:
        return packed_surface(facts.linking)
