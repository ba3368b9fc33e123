"""How often does one answer to a bug report hold the code that the fix changed?

    python benchmarks/assistant/reports.py CORPUS [--codegraph PROGRAM] [--project OWNER/NAME...]

CORPUS is as for benchmarks/search/run.py, and the reports are the same. Each is asked whole of the revision
that it was filed against. codegraph is also asked the title alone, and its answers are cut to our size.
An answer holds a line if it quotes it with its number. An insertion stands for the lines on both its sides.
"""

import argparse
import asyncio
import json
import re
import sys
from collections import defaultdict
from pathlib import Path

from clients import codegraph, index_with_codegraph, served

sys.path.append(str(Path(__file__).parents[1] / "search"))
from changes import OPEN_ROW, checked_out, git
from suites import LEFT_OUT

TOKENS, CHARACTERS = 4000, 14_000
#: codegraph refuses a longer one.
_LONGEST_PEER_QUERY = 10_000
PROJECTS = ["psf/requests", "pallets/flask", "pytest-dev/pytest", "sphinx-doc/sphinx"]


def changed_lines(patch: str) -> list[tuple[str, list[str]]]:
    """For each run of changed lines: its file, and those lines as an answer would quote them."""
    runs = []
    for section in re.split(r"(?m)^--- a/", patch)[1:]:
        path = section.partition("\n")[0]
        for start, body in re.findall(r"(?ms)^@@ -(\d+)[^\n]*\n(.*?)(?=^@@|^diff |\Z)", section):
            old, marks = [], ""
            for line in body.splitlines():
                marks += line[:1] or " "
                old.append(f"{int(start) + len(marks) - 1 - marks.count('+')}\t{line[1:]}")
            for run in re.finditer(r"[-+]+", marks):
                removed = [at for at in range(*run.span()) if marks[at] == "-"]
                beside = [at for at in (run.start() - 1, run.end()) if 0 <= at < len(marks)]
                runs.append((path, [old[at].rstrip() for at in removed or beside]))
    return runs


def scores(answer: str, patch: str) -> dict[str, bool]:
    quoted = {line.rstrip() for line in answer.split("\n")}
    runs = changed_lines(patch)
    held = [path in answer and not quoted.isdisjoint(lines) for path, lines in runs]
    return {
        "some change": any(held),
        "every change": all(held),
        "file named": any(p in answer for p, _ in runs),
    }


def peer_answers(program: Path, corpus: Path, row: dict) -> dict[str, str]:
    """They are kept in the corpus folder, with a clone that codegraph may write in."""
    kept = corpus / "codegraph" / f"{row['base_commit']}.json"
    if not kept.exists():
        clone, report = corpus / "codegraph" / row["repo"], row["problem_statement"]
        if not clone.exists():
            git(corpus, "clone", "-q", "--shared", row["repo"], str(clone))
        git(clone, "checkout", "-qf", row["base_commit"])
        index_with_codegraph(program, clone)
        queries = {"codegraph": report[:_LONGEST_PEER_QUERY], "codegraph, title": report.partition("\n")[0]}
        answers = {name: codegraph(program, clone, "explore", "--", query) for name, query in queries.items()}
        kept.write_text(json.dumps(answers))
    return {name: answer[:CHARACTERS] for name, answer in json.loads(kept.read_text()).items()}


async def measure(project: str, rows: list[dict], options: argparse.Namespace) -> dict[str, list[dict]]:
    found = defaultdict(list)
    root = checked_out(project, rows[0]["base_commit"], options.corpus)
    rows.sort(key=lambda row: git(root, "log", "-1", "--format=%ct", row["base_commit"]))
    async with served(root, "-D", f"exclude={','.join(LEFT_OUT)}") as call:
        for row in rows:
            checked_out(project, row["base_commit"], options.corpus)
            answers = {"ours": await call("find", query=row["problem_statement"], tokens=TOKENS)}
            assert len(answers["ours"]) <= CHARACTERS
            if options.codegraph:
                answers |= peer_answers(options.codegraph, options.corpus, row)
            for name, answer in answers.items():
                found[name].append(scores(answer, row["patch"]))
            holding = [name for name in answers if found[name][-1]["some change"]]
            print(f"    {row['base_commit'][:8]} is held by: {'; '.join(holding)}", flush=True)
    return found


def report(title: str, found: dict[str, list[dict]]) -> None:
    for name, rows in found.items():
        counts = "  ".join(f"{measure} {sum(row[measure] for row in rows)}" for measure in rows[0])
        print(f"{title:18} {name:17} of {len(rows)}: {counts}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=lambda text: Path(text).resolve())
    parser.add_argument("--codegraph", type=Path)
    parser.add_argument("--project", nargs="+", choices=PROJECTS, default=PROJECTS)
    options = parser.parse_args()
    lines = (options.corpus / "loc_outputs.jsonl").read_text(encoding="utf-8").split("\n")
    rows = [json.loads(line)["meta_data"] for line in filter(OPEN_ROW.match, lines)]
    total = defaultdict(list)
    for project in options.project:
        found = asyncio.run(measure(project, [row for row in rows if row["repo"] == project], options))
        report(project, found)
        for name, scored in found.items():
            total[name] += scored
    report("all", total)


if __name__ == "__main__":
    main()
