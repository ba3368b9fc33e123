"""Which of a file's dependencies it does not write as imports."""

from ..languages.table import language_by_id
from ..model.facts import Facts
from ..model.links import Dependency


def is_implicit(found: Dependency, facts: Facts) -> bool:
    """Whether it is a file used without an import, which goes by the first name taken from it."""
    if not found.path or not language_by_id(facts.language).imports_implicitly:
        return False
    return found.written.offset < 0 and found.written not in facts.imports
