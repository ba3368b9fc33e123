"""The sections of a file's page. A new one is a module here, a line below, and its name in `settings`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ...model.facts import Facts
from ...model.kinds import NoteKind
from ...model.markup import Node
from ...reports.files import FileReport
from .analysis import analysis
from .architecture import architecture
from .dependencies import dependencies
from .flows import flows
from .history import history
from .keywords import keywords
from .metadata import metadata
from .notes import notes
from .overview import overview
from .related import related
from .source import source
from .testing import testing

#: By name: its title, and its renderer, which gives nothing when there is nothing to say.
FILE_SECTIONS: dict[str, tuple[str, Callable[[FileReport, Facts], list[Node]]]] = {
    "metadata": ("", metadata),
    "overview": ("Overview", overview),
    "flows": ("Flows", flows),
    "analysis": ("Analysis", analysis),
    "architecture": ("Architecture", architecture),
    "dependencies": ("Dependencies", dependencies),
    "patterns": ("Patterns", partial(notes, NoteKind.PATTERNS)),
    "performance": ("Performance", partial(notes, NoteKind.PERFORMANCE)),
    "security": ("Security", partial(notes, NoteKind.SECURITY)),
    "testing": ("Testing", testing),
    "history": ("History", history),
    "related": ("Related", related),
    "keywords": ("Keywords", keywords),
    "source": ("Source", source),
}

#: All that a file gets which nobody writes by hand.
MACHINE_MADE_SECTIONS = ("metadata", "overview", "analysis", "dependencies", "history", "source")
