"""Compare the uses that sphinx-autokw finds with those that the language's own compiler finds.

python benchmarks/uses/compare.py LANGUAGE ROOT [--answers FILE] [--map files.jsonl] [--show 20]
"""

from __future__ import annotations

import argparse
import linecache
import random
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from answers import Answer, Occurrence, Place, Target, merged
from scoring import Judge, Link, Score, Verdict, read_map, unique_name_links

HERE = Path(__file__).resolve().parent
TYPESCRIPT = (["node", HERE / "oracle_typescript.cjs"], ".ts .tsx .mts .cts .js .jsx .mjs .cjs .vue .svelte")
LANGUAGES = {
    "typescript": TYPESCRIPT,
    "javascript": TYPESCRIPT,
    "rust": ([sys.executable, HERE / "oracle_rust.py"], ".rs"),
    "cpp": ([sys.executable, HERE / "oracle_cpp.py"], ".h .hh .hpp .hxx .c .cc .cpp .cxx"),
    "go": (["go", "run", HERE / "oracle_go.go"], ".go"),
    "java": (["java", HERE / "OracleJava.java"], ".java"),
}
WRONG = (Verdict.WRONG, Verdict.WRONG_OVERLOAD)
UNSCORED = (Verdict.SILENT, Verdict.INACTIVE, Verdict.UNDECIDED, Verdict.DECLARATION)


def oracle_answers(language: str, root: Path, flags: str, kept: Path | None) -> list[Answer]:
    """Ask the oracle, unless the file `kept` already holds its answers."""
    if kept and kept.exists():
        output = kept.read_bytes()
    else:
        command, _ = LANGUAGES[language]
        output = subprocess.check_output([*command, root, *shlex.split(flags)])
        if kept:
            kept.write_bytes(output)
    return merged(Answer.from_json(line.decode()) for line in output.splitlines())


def build_map(root: Path, out: Path) -> Path:
    subprocess.run(["sphinx-autokw", root, "-o", out, "-b", "autokw-json", "-q", "-j1"], check=True)
    return out / "files.jsonl"


def share(part: int, whole: int) -> str:
    if not whole:
        return "none"
    return f"{part / whole:.1%} ({part}/{whole})"


def uses_of(target: Target, answers: list[Answer]) -> list[Answer]:
    return [answer for answer in answers if answer.target is target and answer.occurrence is Occurrence.USE]


def print_figures(answers: list[Answer], scores: dict[str, Score]) -> None:
    row = "{:15}{:24}{:24}{:24}{}".format
    print(row("", "top-level uses found", "method uses found", "links right", "(other members found)"))
    for title, score in scores.items():
        top_level, methods, members = (
            share(len(score.found.intersection(uses)), len(uses))
            for uses in (uses_of(one, answers) for one in (Target.TOP_LEVEL, Target.METHOD, Target.MEMBER))
        )
        right = len(score.links_with(Verdict.RIGHT))
        print(row(title, top_level, methods, share(right, right + len(score.links_with(*WRONG))), members))


def print_verdicts(score: Score) -> None:
    counts = Counter(score.verdicts.values())
    for title, verdicts in (("counted as wrong", WRONG), ("not scored", UNSCORED)):
        print(f"{title}:", ", ".join(f"{counts[verdict]} {verdict.value}" for verdict in verdicts))


def address(place: Place) -> str:
    return f"{place[0]}:{place[1]}"


def meaning(answer: Answer) -> str:
    return " ".join([answer.target.value, *map(address, (answer.places + answer.also)[:3])])


def print_sample(title: str, cases: list[tuple[Place, str, str]], options: argparse.Namespace) -> None:
    """Print some cases, each a line, a name and a remark, with their source lines."""
    cases = [case for case in cases if re.search(options.only, f"{address(case[0])} {case[1]}")]
    commonest = Counter(name for _, name, _ in cases).most_common(10)
    print(f"\n== {title}: {len(cases)}.", ", ".join(f"{name} {count}" for name, count in commonest))
    for place, name, remark in sorted(random.Random(0).sample(cases, min(options.show, len(cases)))):
        source = linecache.getline(str(options.root / place[0]), place[1]).strip()
        print(f"{address(place)} {name} {remark}\n      {source[:140]}")


def print_samples(answers: list[Answer], judge: Judge, score: Score, options: argparse.Namespace) -> None:
    def link_case(link: Link) -> tuple[Place, str, str]:
        truth = "; ".join(map(meaning, judge.namesakes(link))) or "nothing"
        return link.use, link.name, f"linked to {address(link.definition)}, oracle: {truth}"

    for target in (Target.TOP_LEVEL, Target.METHOD):
        missed = [answer for answer in uses_of(target, answers) if answer not in score.found]
        cases = [((answer.path, answer.line), answer.name, f"is {meaning(answer)}") for answer in missed]
        print_sample(f"missed {target.value} uses", cases, options)
    print_sample("wrong links", [link_case(link) for link in score.links_with(*WRONG)], options)
    print_sample("oracle silent", [link_case(link) for link in score.links_with(Verdict.SILENT)], options)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("root", type=lambda text: Path(text).resolve())
    parser.add_argument("--answers", type=Path, help="keep the oracle's answers here, or reuse them")
    parser.add_argument("--flags", default="", help="arguments for the oracle, such as --flags='-Iinclude'")
    parser.add_argument("--map", type=Path, help="score this files.jsonl, and build none")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N faults of each sort")
    parser.add_argument("--only", default="", metavar="REGEX", help="show only matching 'path:line name'")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    answers = oracle_answers(options.language, options.root, options.flags, options.answers)
    with tempfile.TemporaryDirectory() as out:
        links, symbols = read_map(options.map or build_map(options.root, Path(out)))
    suffixes = tuple(LANGUAGES[options.language][1].split())
    links = [link for link in links if link.use[0].endswith(suffixes)]
    judge = Judge(answers, symbols)
    score = judge.score(links)
    print_figures(answers, {"sphinx-autokw": score, "unique name": judge.score(unique_name_links(answers))})
    print_verdicts(score)
    if options.show:
        print_samples(answers, judge, score, options)


if __name__ == "__main__":
    main()
