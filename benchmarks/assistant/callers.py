"""The callers that `show` lists for random functions, against jedi, beside codegraph.

    python benchmarks/assistant/callers.py WORK ROOT... [--codegraph PROGRAM] [--sample N] [--verbose]

jedi is asked about every call that spells a function's name or an alias of it. A caller is the function
around the call, or else the file. A listed caller is right if jedi takes one of its calls to the function,
unjudged if jedi has no answer for one, and else wrong. WORK keeps jedi's and codegraph's answers.
"""

import argparse
import ast
import asyncio
import json
import random
import re
import shutil
import sys
import sysconfig
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import jedi
from clients import codegraph, index_with_codegraph, served

sys.path.append(str(Path(__file__).parents[1]))
from python_accuracy import hide_stubs, lend_pytest
from python_definitions import FUNCTIONS, definitions

NOT_LIBRARY = re.compile(
    r"(^|/)(tests?|testing|docs?|examples?|extras|demos|scripts)/|(^|/)(test_|conftest|setup)"
)
OUR_CALL = re.compile(r"(?m)^  (\S+):(\d+)  (?:call|decorator)\b")
#: A path, a qualified name and a line.
Function = tuple[str, str, int]


class Tree:
    """A project as `ast` sees it."""

    def __init__(self, root: Path) -> None:
        self.root, self.modules = root, {}
        for file in sorted(root.rglob("*.py")):
            with suppress(SyntaxError):
                self.modules[file.relative_to(root).as_posix()] = ast.parse(file.read_bytes())
        self.definitions = {path: list(definitions(module)) for path, module in self.modules.items()}

    def sample(self, count: int) -> list[Function]:
        """Functions and methods of the library that are called by name, and defined once."""
        found = []
        for path, defined in self.definitions.items():
            names = Counter(name for name, _ in defined)
            classes = {"", *(name for name, node in defined if isinstance(node, ast.ClassDef))}
            for name, node in defined if not NOT_LIBRARY.search(path) else ():
                is_called = (
                    "propert" not in "".join(map(ast.unparse, node.decorator_list)) and node.name[:2] != "__"
                )
                if (
                    isinstance(node, FUNCTIONS)
                    and is_called
                    and names[name] == 1
                    and name.rpartition(".")[0] in classes
                ):
                    found.append((path, name, node.lineno))
        return random.Random(0).sample(found, count)

    def caller_at(self, path: str, line: int) -> str:
        """A function's decorators count as its own."""
        around = [
            name
            for name, node in self.definitions.get(path, ())
            if isinstance(node, FUNCTIONS)
            and (node.decorator_list or [node])[0].lineno <= line <= node.end_lineno
        ]
        return f"{path}::{around[-1] if around else ''}"

    def callees(self, path: str) -> list[tuple[str, ast.expr]]:
        """Each name that a file calls or decorates with, as its definition would spell it."""
        nodes = list(ast.walk(self.modules[path]))
        aliases = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
        called = [node.func for node in nodes if isinstance(node, ast.Call)]
        called += [each for node in nodes for each in getattr(node, "decorator_list", ())]
        named = [(aliases.get(node.id, node.id), node) for node in called if isinstance(node, ast.Name)]
        return named + [(node.attr, node) for node in called if isinstance(node, ast.Attribute)]


def by_jedi(tree: Tree, functions: list[Function]) -> list[dict[str, list[str]]]:
    """For each function: its callers, and those that have a call of its name which jedi cannot follow."""
    found = [{"right": [], "unjudged": []} for _ in functions]
    by_name = defaultdict(list)
    for function, callers in zip(functions, found, strict=True):
        by_name[function[1].rpartition(".")[2]].append(((tree.root / function[0], function[2]), callers))
    with TemporaryDirectory() as lent:
        lend_pytest(Path(lent))
        search = [str(tree.root / "src"), str(tree.root), sysconfig.get_path("stdlib"), lent]
        project = jedi.Project(tree.root, sys_path=search)
        for path in tree.modules:
            calls = [(name, node) for name, node in tree.callees(path) if name in by_name]
            script = calls and jedi.Script(path=tree.root / path, project=project)
            for name, node in calls:
                answers = []
                with suppress(Exception):  # jedi fails on some code, and then has no answer.
                    answers = script.goto(node.end_lineno, node.end_col_offset - 1, follow_imports=True)
                places = {(each.module_path, each.line) for each in answers if each.type != "param"}
                for place, callers in by_name[name]:
                    if place in places or not places:
                        callers["right" if places else "unjudged"].append(
                            tree.caller_at(path, node.end_lineno)
                        )
    return found


async def by_us(tree: Tree, functions: list[Function]) -> list[list[str]]:
    async with served(tree.root) as call:
        texts = [await call("show", target=f"{path}::{name}", all=True) for path, name, _ in functions]
    users = (text.partition("\nUsed by at least")[2].partition("\n\n")[0] for text in texts)
    return [[tree.caller_at(path, int(line)) for path, line in OUR_CALL.findall(text)] for text in users]


def by_codegraph(tree: Tree, functions: list[Function], program: Path) -> list[list[str]]:
    found = []
    with TemporaryDirectory() as scratch:
        copy = shutil.copytree(tree.root, Path(scratch, "tree"))
        index_with_codegraph(program, copy)
        for path, name, line in functions:
            printed = codegraph(program, copy, "callers", name, "--file", path, "--limit", "10000", "--json")
            meant = [
                each
                for each in (json.loads(printed).get("definitions", ()) if printed.startswith("{") else ())
                if tree.caller_at(each["definition"]["filePath"], each["definition"]["startLine"])
                == tree.caller_at(path, line)
            ]
            callers = [
                each
                for one in meant
                for each in one["callers"]
                if {"calls", "decorates"} & {*each["relationships"]}
            ]
            lines = (
                (each["filePath"], 0 if each["kind"] == "file" else each["startLine"]) for each in callers
            )
            found.append([tree.caller_at(*each) for each in lines])
    return found


def kept(file: Path, make: Callable[[], list]) -> list:
    if not file.exists():
        file.write_text(json.dumps(make()))
    return json.loads(file.read_text())


def measure(root: Path, options: argparse.Namespace) -> dict[str, Counter]:
    tree = Tree(root)
    functions, stem = tree.sample(options.sample), f"{root.name}-{options.sample}"
    truth = kept(options.work / f"{stem}-jedi.json", lambda: by_jedi(tree, functions))
    listed = {"ours": asyncio.run(by_us(tree, functions))}
    if options.codegraph:
        file = options.work / f"{stem}-codegraph.json"
        listed["codegraph"] = kept(file, lambda: by_codegraph(tree, functions, options.codegraph))
    counts = defaultdict(Counter)
    for tool, answers in listed.items():
        for function, known, answer in zip(functions, truth, map(set, answers), strict=True):
            right = set(known["right"])
            wrong, missed = answer - right - set(known["unjudged"]), right - answer
            counts[tool].update(
                known=len(right), listed=len(answer), right=len(answer & right), wrong=len(wrong)
            )
            if options.verbose and tool == "ours" and (wrong or missed):
                print(f"    {function}: wrong {sorted(wrong)[:3]}, missed {len(missed)} {sorted(missed)[:3]}")
    return counts


def report(title: str, counts: dict[str, Counter]) -> None:
    for tool, count in counts.items():
        right, known, listed = count["right"], count["known"], count["listed"]
        print(
            f"{title:18} {tool:10} found {right} of {known} ({right / known:.1%}); of {listed} listed, "
            f"{right / listed:.1%} right, {count['wrong']} wrong, {listed - right - count['wrong']} unjudged",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("roots", nargs="+", type=lambda text: Path(text).resolve())
    parser.add_argument("--codegraph", type=Path)
    parser.add_argument("--sample", type=int, default=50, help="functions of each project")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    hide_stubs()
    total = defaultdict(Counter)
    for root in options.roots:
        counts = measure(root, options)
        report(root.name, counts)
        for tool, count in counts.items():
            total[tool] += count
    report("all", total)


if __name__ == "__main__":
    main()
