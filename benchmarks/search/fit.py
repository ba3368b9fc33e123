"""Fit the weights of `index/search/rules.py`, and tell what each signal gains on the projects kept aside.

    python benchmarks/search/fit.py CORPUS [--without SIGNAL...]

It needs numpy. The weights make the right definition and the right file likeliest under a softmax of the
scores, on the tuning projects alone. The signals are kept in CORPUS/signals.pickle: delete it after a change.
"""

import argparse
import pickle
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from cases import CodeCase
from suites import LEFT_OUT, PROJECTS, suites

from sphinx_autokw.index.search import rules
from sphinx_autokw.index.search.query import Query
from sphinx_autokw.index.search.ranking import Ranking
from sphinx_autokw.index.search.reader import Reader
from sphinx_autokw.project import Project
from sphinx_autokw.settings import Settings

#: There are few real reports, and they are what the long weights are for.
CASE_WEIGHTS = {"report": 5, "message": 1, "subject": 1, "question": 2}
#: No case can tell these, as every right answer has a body and short queries hold few places.
FIXED = {"short": ("is_stub", "frame", "file_placed", "message"), "long": ("is_stub",)}
CANDIDATES, SHRINKAGE = 300, 1.0


class Sample(NamedTuple):
    """One case: a row for each of the first batch's definitions."""

    group: str
    is_aside: bool
    is_long: bool
    signals: dict[str, np.ndarray]
    priors: np.ndarray
    files: np.ndarray
    is_right_file: np.ndarray
    is_right: np.ndarray | None


def sample_of(reader: Reader, case: CodeCase, is_aside: bool) -> Sample:
    query = Query(case.query)
    ranking = Ranking(reader, query)
    found = next(ranking.batches(lambda file: True), [])[:CANDIDATES]
    hits = [{"path": each.file.path, "name": each.definition.name} for each in found]
    return Sample(
        case.style if case.style in CASE_WEIGHTS else "question",
        is_aside,
        query.is_long,
        {name: np.array([each.signals[name] for each in found], np.float32) for name in rules.SHORT_WEIGHTS},
        np.array([ranking.prior(each.file) for each in found]),
        np.unique([hit["path"] for hit in hits], return_inverse=True)[1],
        np.array([hit["path"] in case.right for hit in hits], bool),
        np.array(list(map(case.is_definition, hits)), bool) if case.definitions else None,
    )


def collect(corpus: Path) -> Iterator[Sample]:
    for measure in ("reports", "commits", "questions"):
        for is_aside, names in zip((False, True), PROJECTS[measure], strict=True):
            for _, root, cases in (each for name in names for each in suites(measure, name, corpus)):
                project = Project(Settings(root, exclude=LEFT_OUT), jobs=0)
                with project.asking():
                    reader = Reader(project.refresh())
                    yield from (sample_of(reader, case, is_aside) for case in cases)
                project.close()


def scores_of(sample: Sample, weights: dict[str, float]) -> np.ndarray:
    return sample.priors + sum(weight * sample.signals[name] for name, weight in weights.items())


def fit(samples: list[Sample], names: list[str], fixed: dict[str, float]) -> dict[str, float]:
    """By Newton's method, with short steps."""
    tuning = [each for each in samples if not each.is_aside and each.is_right_file.any()]
    rows = [np.stack([each.signals[name] for name in names], 1) for each in tuning]
    offsets = [scores_of(each, fixed) for each in tuning]
    weights = np.ones(len(names))
    for _ in range(30):
        slope, curvature = 2 * SHRINKAGE * weights, 2 * SHRINKAGE * np.eye(len(names))
        for sample, signals, offset in zip(tuning, rows, offsets, strict=True):
            scores = signals @ weights + offset
            chances = np.exp(scores - scores.max())
            chances /= chances.sum()
            usual = chances @ signals
            spread = (signals.T * chances) @ signals - np.outer(usual, usual)
            for is_right in (sample.is_right_file, sample.is_right):
                if is_right is not None and is_right.any():
                    wanted = (chances * is_right) @ signals / (chances @ is_right)
                    slope += CASE_WEIGHTS[sample.group] * (usual - wanted)
                    curvature += CASE_WEIGHTS[sample.group] * spread
        step = np.linalg.solve(curvature, slope)
        weights -= step / max(1, abs(step).max())
        if abs(step).max() < 0.03:
            break
    return {name: round(float(weight), 1) for name, weight in zip(names, weights, strict=True)} | fixed


def figures(samples: list[Sample], weights: dict[str, float]) -> str:
    """By group, starred if kept aside: the file first, in 5, and the definition's mean reciprocal rank."""
    groups = defaultdict(list)
    for each in samples:
        order = np.argsort(-scores_of(each, weights), kind="stable")
        files = list(dict(zip(each.files[order], each.is_right_file[order], strict=True)).values())
        rank = np.nan
        if each.is_right is not None:
            rank = max(each.is_right[order] / np.arange(1, len(order) + 1), default=0)
        groups[each.group + "*" * each.is_aside].append((any(files[:1]), any(files[:5]), rank))
    means = {name: 100 * np.nanmean(rows, 0) for name, rows in sorted(groups.items()) if len(rows) >= 10}
    return " | ".join(
        f"{name} {first:.0f} {five:.0f} {rank:.1f}" for name, (first, five, rank) in means.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=lambda text: Path(text).resolve())
    parser.add_argument("--without", nargs="+", default=[], metavar="SIGNAL", help="fit again without each")
    options = parser.parse_args()
    kept = options.corpus / "signals.pickle"
    if not kept.exists():
        kept.write_bytes(pickle.dumps(list(collect(options.corpus))))
    everything = pickle.loads(kept.read_bytes())
    for length, known in (("short", rules.SHORT_WEIGHTS), ("long", rules.LONG_WEIGHTS)):
        samples = [each for each in everything if each.is_long == (length == "long")]
        fixed = {name: known[name] for name in FIXED[length]}
        for left_out in ("", *options.without):
            names = [name for name in known if name not in (*fixed, *left_out.split(","))]
            weights = fit(samples, names, fixed)
            print(f"{length}, without {left_out or 'nothing':16} {figures(samples, weights)}", flush=True)
            if not left_out:
                print({name: weights[name] for name in known})


if __name__ == "__main__":
    main()
