"""Notices a page that Sphinx could not write, without reading the words of its warning."""

import os
from logging import WARNING, Handler, LogRecord, getLogger

from sphinx.builders import Builder
from sphinx.util import logging


class WriteFailures(Handler):
    """Sphinx only warns of a page that it could not write, and next time takes what is there for complete."""

    def __init__(self, builder: Builder) -> None:
        super().__init__(WARNING)
        self.happened = False
        self._sources = [logging.getLogger(each.__module__).logger for each in type(builder).__mro__]
        for source in self._sources:
            source.addFilter(self._mark)
        getLogger(logging.NAMESPACE).addHandler(self)

    def _mark(self, record: LogRecord) -> bool:
        """A builder's warning of a failed write has a path and an `OSError` as its values.

        It is marked where it is made, as a record from a writing process comes without them.
        """
        values = record.args if isinstance(record.args, tuple) else ()
        if len(values) == 2 and isinstance(values[0], (str, os.PathLike)) and isinstance(values[1], OSError):
            record.is_failed_write = True
        return True

    def emit(self, record: LogRecord) -> None:
        self.happened |= hasattr(record, "is_failed_write")

    def stop(self) -> None:
        for source in self._sources:
            source.removeFilter(self._mark)
        getLogger(logging.NAMESPACE).removeHandler(self)
