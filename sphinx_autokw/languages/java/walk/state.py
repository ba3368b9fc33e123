"""What the handlers of the Java walk share."""

from __future__ import annotations

from functools import cached_property

from ....model.facts import Symbol
from ...syntax.walk import Walk
from ..testing import is_fixture


class JavaWalk(Walk):
    """The state of the walk over one Java file."""

    @cached_property
    def fixtures(self) -> list[Symbol]:
        """The methods that a test runner calls before or after tests."""
        return list(filter(is_fixture, self.symbols))
