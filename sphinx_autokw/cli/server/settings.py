"""The server's settings. What it quotes goes to a model, so it also leaves out what `conf.py` does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...config import command_settings
from ...settings import Settings
from ...tree.survey import Survey
from ..conf_files import conf_files_among, conf_files_around, patterns_in


class CurrentSettings:
    """Reads them anew each time, as an edit or another branch may change them."""

    def __init__(self, root: Path, definitions: Sequence[str]) -> None:
        """`definitions` are settings as after `-D`."""
        self._root, self._definitions = root, definitions
        self._conf_files: set[Path] | None = None

    def read(self) -> Settings:
        """Those of the commands, with the patterns of each `conf.py` that is known."""
        if self._conf_files is None:
            self._conf_files = set(conf_files_around(self._root))
        settings = command_settings(self._root, self._definitions)
        patterns = patterns_in(sorted(filter(Path.exists, self._conf_files)), self._root)
        return replace(
            settings,
            exclude=(*patterns.get("exclude", ()), *settings.exclude),
            include=settings.include or tuple(patterns.get("include", ())),
        )

    def learn_from(self, survey: Survey) -> bool:
        """Whether a survey shows a new `conf.py`. A walk of its own would double the time of a call."""
        new = set(conf_files_among(survey.files)).difference(self._conf_files or ())
        self._conf_files = new.union(self._conf_files or ())
        return bool(new)
