"""Ranks definitions by a query's words, with their files as context. `static/lookup-ranking.js` is its twin.

The table of words orders the files. A batch of the best is then read, and each of their definitions is scored
by a weighted sum of signals. `docs/keywords.rst` lists them.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import floor, log, sqrt

from ...model.kinds import FUNCTION_KINDS, SymbolKind
from ...paths import name_of
from ...scan.searchable import Definition, Searchable, unpack_lines
from ...text.stems import letters_of
from . import rules
from .messages import codes_in, is_quoted
from .names import names_with
from .places import Place, files_at, places_in
from .postings import IndexedPath, path_words
from .query import Query
from .reader import Candidate, Filter, Match, Reader
from .rules import FILE

Signals = defaultdict[str, float]


@dataclass
class Scored:
    """A definition that has something of the query."""

    file: IndexedPath
    position: int
    definition: Definition
    signals: Signals
    #: The line of a frame or of a quoted message.
    line: int = 0
    score: float = 0


class Ranking:
    """The definitions for one query."""

    def __init__(self, reader: Reader, query: Query) -> None:
        self._reader, self._query, self._terms = reader, query, query.terms(reader)
        self._codes = codes_in(query.whole) if query.is_long else set()
        #: By file: its own signals, the definitions that the query names, and its frames.
        self._context: dict[IndexedPath, Signals] = defaultdict(lambda: defaultdict(float))
        self._named: dict[IndexedPath, Signals] = defaultdict(lambda: defaultdict(float))
        self._frames: dict[IndexedPath, list[tuple[Place, float]]] = defaultdict(list)
        self._add_words()
        self._add_names()
        self._add_places()

    def hits(self, is_wanted: Filter, kind: str) -> Iterator[Candidate]:
        """The best first. Given a kind, a definition of another one counts for what encloses it."""
        for batch in self.batches(is_wanted):
            best: dict[tuple[IndexedPath, str], Scored] = {}
            counts: Counter[IndexedPath] = Counter()
            for each in batch:
                definitions = self._reader.searchable(each.file).definitions
                while kind and each.definition.kind != kind and each.position:
                    each.position = min(each.definition.parent, each.position - 1)
                    each.definition = definitions[each.position]
                key, count = (each.file, each.definition.name), counts[each.file]
                is_new = key not in best and count < (rules.FILE_HITS if each.position else 1)
                if is_new and kind in ("", each.definition.kind):
                    each.score -= rules.REPEAT_COST * count
                    best[key], counts[each.file] = each, count + 1
            yield from map(self._candidate, _grouped(list(best.values())))

    def batches(self, is_wanted: Filter) -> Iterator[list[Scored]]:
        """The definitions of each batch of files, the best first."""
        weights = rules.LONG_WEIGHTS if self._query.is_long else rules.SHORT_WEIGHTS
        files = list(filter(is_wanted, self._ordered_files()))
        for first in range(0, len(files), rules.READ_FILES):
            found = [each for file in files[first : first + rules.READ_FILES] for each in self._read(file)]
            for each in found:
                total = sum(weight * each.signals[name] for name, weight in weights.items())
                each.score = _settled(total + self.prior(each.file))
            yield sorted(found, key=lambda each: -each.score)

    def prior(self, file: IndexedPath) -> float:
        """What a file's definitions gain from its kind."""
        return self._query.priors[file.kind] + rules.MINOR_PRIOR * (file.weight == rules.MINOR_WEIGHT)

    def _add_words(self) -> None:
        for term in self._terms:
            best: dict[IndexedPath, tuple[float, float]] = {}
            for stem, _, worth in term.wordings:
                for file, text, history in self._reader.word(stem):
                    known = best.get(file, (0, 0))
                    best[file] = max(known[0], worth * text / 35), max(known[1], worth * history / 35)
            for file, gains in best.items():
                signals = self._context[file]
                signals["file"] += gains[0]
                signals["history"] += gains[1]

    def _add_names(self) -> None:
        """A name counts for less the more files define it."""
        for before, name, weight in self._query.names():
            found = [
                each
                for each in names_with(self._reader, letters_of(name))
                if each.name.endswith(name)
                and each.kind in rules.DEFINING_KINDS
                and self.prior(each.file) >= 0
            ]
            ending = letters_of(before + name)
            found = [
                each
                for each in found
                if letters_of(each.file.path.rpartition(".")[0] + each.name).endswith(ending)
            ] or found
            share = weight / max(len({each.file for each in found}), 1)
            for each in found:
                _raise(self._named[each.file], each.name, share)
                _raise(self._context[each.file], "file_named", share)

    def _add_places(self) -> None:
        """An outer frame counts for less than an inner one."""
        depth = 0
        for place in places_in(self._query.whole):
            files = files_at(self._reader, place.path)
            depth += bool(files and (place.line or place.name))
            for file in files:
                share = 1 / len(files) / sqrt(max(depth, 1) if place.line or place.name else 1)
                if file.kind != rules.FOLDER:
                    _raise(self._context[file], "file_placed", share)
                    self._frames[file].append((place, share))

    def _ordered_files(self) -> list[IndexedPath]:
        words = {
            file: each["file"] + rules.FIRST_HISTORY * each["history"] for file, each in self._context.items()
        }
        most = max(words.values(), default=0) or 1
        scores = {
            file: _settled(
                words[file] / most
                + rules.FIRST_SPELLED * (each["file_named"] + each["file_placed"])
                + rules.FIRST_PRIOR * self.prior(file)
            )
            for file, each in self._context.items()
        }
        return sorted(scores, key=lambda file: (-scores[file], file.path))

    def _read(self, file: IndexedPath) -> list[Scored]:
        """A file's definitions that have something of the query. The file itself stands in for none."""
        searchable, context = self._reader.searchable(file), self._context[file].copy()
        definitions = searchable.definitions
        signals = self._word_signals(file, searchable, context)
        lines = {}
        for position, each in enumerate(definitions):
            if each.name in self._named.get(file, ()):
                signals[position]["named"] = self._named[file][each.name]
            for place, share in reversed(self._frames.get(file, ())):
                # The line may be of another version, so the name goes first.
                is_inside = each.line <= place.line <= each.end_line
                is_meant = each.name[each.name_start :] == place.name if place.name else is_inside
                if is_meant and each.kind in FUNCTION_KINDS:
                    _raise(signals[position], "frame", share)
                    lines[position] = place.line * is_inside
        for template, ((line, *_), _) in searchable.messages.items() if self._codes else ():
            if is_quoted(template, self._codes):
                signals[_owner(searchable, line)]["message"], lines[_owner(searchable, line)] = 1, line
        context["file_length"] = log(definitions[0].end_line)
        found = []
        for position in sorted({0, *signals}):
            each, own = definitions[position], signals[position]
            for name, value in context.items():
                own[name] += value
            own["complexity"], own["is_stub"] = log(1 + each.complexity), each.is_stub
            own["is_class"] = each.kind == SymbolKind.CLASS
            own["is_other"] = each.kind != SymbolKind.CLASS and each.kind not in FUNCTION_KINDS
            found.append(Scored(file, position, each, own, lines.get(position, 0)))
        return found

    def _word_signals(
        self, file: IndexedPath, searchable: Searchable, context: Signals
    ) -> dict[int, Signals]:
        """By position. What the path gives to all of them is added to `context`."""
        definitions, in_path = searchable.definitions, path_words(file.path)
        signals: dict[int, Signals] = defaultdict(lambda: defaultdict(float))
        in_members = []
        for term in self._terms:
            bodies: dict[int, float] = {}
            anywhere, heads, names, path = dict[int, float](), dict[int, float](), {}, (0.0, 0.0)
            for stem, share, worth in term.wordings:
                lines = unpack_lines(searchable.lines.get(stem, ""))
                for position, count in Counter(_owner(searchable, line) for line in lines).items():
                    damping = rules.DAMPING * (0.5 + 0.5 * definitions[position].size / rules.USUAL_SIZE)
                    bodies[position] = max(bodies.get(position, 0), worth * count / (count + damping))
                    anywhere[position] = worth
                for head in searchable.heads.get(stem, ()):
                    heads[head >> 1] = anywhere[head >> 1] = worth
                    if head & 1:
                        names[head >> 1] = share * term.is_in_title, worth
                if stem in in_path:
                    path = worth * in_path[stem], worth
            context["path"] += path[0]
            context["coverage"] += path[1]
            for position, worth in anywhere.items():
                own = signals[position]
                own["body"] += bodies.get(position, 0)
                own["head"] += heads.get(position, 0)
                own["coverage"] += max(worth - path[1], 0)
                own["name_used"] += names.get(position, (0, 0))[0] / definitions[position].name_words
            if names:
                in_members.append((names, anywhere, path[1]))
        for position, own in signals.items():
            own["name_used"] = min(own["name_used"], 1)
            for names, anywhere, covered in in_members:
                if worth := names.get(definitions[position].parent, (0, 0))[1]:
                    own["parent"] += worth
                    own["coverage"] += max(worth - max(anywhere.get(position, 0), covered), 0)
        return signals

    def _candidate(self, found: Scored) -> Candidate:
        """It stands at its best line, unless its name and summary say nearly as much."""
        searchable, worths = self._reader.searchable(found.file), defaultdict[int, float](float)
        for term in self._terms:
            in_lines = {
                line: worth
                for stem, _, worth in term.wordings
                for line in unpack_lines(searchable.lines.get(stem, ""))
                if _owner(searchable, line) == found.position
            }
            for line, worth in in_lines.items():
                worths[line] += worth
        best = min(worths, key=lambda line: (-_settled(worths[line]), line), default=0)
        signals, definition = found.signals, found.definition
        if (
            signals["named"]
            or signals["head"] + signals["path"] * (not found.position) >= rules.HEAD_SHARE * worths[best]
        ):
            best = 0
        name = definition.name if definition.kind != FILE else name_of(found.file.path)
        return Candidate(found.file, Match.TEXT, found.score, definition.kind, name, found.line or best)


def _grouped(found: list[Scored]) -> Iterator[Scored]:
    """By score, but a file's hits that are nearly as good follow its best one."""
    rest = sorted(found, key=lambda each: -each.score)
    while rest:
        least = rest[0].score - rules.GROUP_MARGIN
        group = [each for each in rest if each.file is rest[0].file and each.score >= least][
            : rules.GROUP_SIZE
        ]
        rest = [each for each in rest if not any(each is member for member in group)]
        yield from group


def _owner(searchable: Searchable, line: int) -> int:
    return searchable.owners[bisect_right(searchable.starts, line) - 1]


def _raise(signals: Signals, name: str, value: float) -> None:
    signals[name] = max(signals[name], value)


def _settled(score: float) -> float:
    """Without the last digits, in which Python's logarithms and sums may differ from the browser's."""
    return floor(score * 1e6 + 0.5) / 1e6
