"""Recall: applies real commits without their edits to the callers, or to the docs, and counts what is caught.

The cases come from git and from Python's own `ast` and `inspect`, never from our index:

- rename, delete: a commit removes the only definition of a name, and no code spells it afterwards. The other
  files whose code spelled it are put back as they were.
- signature: a commit changes the parameters of the only Python function of a name, so that a call in another
  file, which the commit edits, bound before and does not bind now. That file is put back.
- docs: as for rename and delete, but the documents that spelled the name as code are put back.

A case is caught by a finding in a file that was put back, on a line that spells the name.
"""

import ast
import json
import re
import warnings
from argparse import ArgumentParser
from collections import Counter, defaultdict
from inspect import Parameter, Signature
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from clones import CODE, clones_of

_DEFINES = re.compile(
    r"\s*(?:(?:export|default|async|pub(?:\(\w+\))?|unsafe|abstract) )*"
    r"(?:def|class|fn|struct|enum|trait|type|interface|function|func(?: \([^()]*\))?)"
    r" (\w{4,})\b(?! *(?:as|from)\b|,|$)(.*)"
).match
_NOT_CODE = re.compile(r'//.*|/\*[\s\S]*?\*/|"(?:[^"\\\n]|\\.)*"|`[^`]*`|\'(?:[^\'\\\n]|\\.)*\'')
_DOCS = ("*.md", "*.rst")
_HISTORY = re.compile(r"change|history|news|release|migrat|upgrad", re.IGNORECASE).search
_RULES = {"signature": "broken-call", "docs": "stale-doc"}


class Case(NamedTuple):
    kind: str
    commit: str
    name: str
    files: list[str]


def edited_definitions(clone, depth):
    """For each commit: each name whose defining line it removes, its file, and if another takes its place."""
    log = clone.git(
        "log", "--no-merges", f"-{depth}", "--format=%x00%H %P", "-p", "-U0", "--no-renames", "--", *CODE
    )
    for entry in log.split("\0")[1:]:
        commit, *parents = entry.partition("\n")[0].split()
        found = []
        for file in re.split(r"^diff --git a/", entry, flags=re.MULTILINE)[1:] if parents else ():
            path = file.partition(" b/")[0]
            for hunk in re.split(r"^@@ [^@]* @@", file, flags=re.MULTILINE)[1:]:
                context, *lines = hunk.split("\n")
                old, new = (
                    [each for line in lines if line[:1] == sign and (each := _DEFINES(line[1:]))]
                    for sign in "-+"
                )
                found += [(each[1], path, len(old) == len(new)) for each in old]
                # A parameter may stand on a line of its own.
                found += [(each[1], path, False) for each in filter(None, [_DEFINES(context)])]
        # A name that the commit defines again is not gone, and only Python's signatures are read.
        again = {each[1] for line in entry.split("\n") if line[:1] == "+" and (each := _DEFINES(line[1:]))}
        removed = Counter(
            word for line in entry.split("\n") if line[:1] == "-" for word in re.findall(r"\w+", line)
        )
        found = [
            each for each in found if removed[each[0]] and (each[0] not in again or each[1].endswith(".py"))
        ]
        found = [each for each in found if not each[0].lower().startswith(("test", "__"))]
        if found:
            yield commit, list({each[0]: each for each in sorted(found, key=lambda each: each[2])}.values())


def spelling(clone, commit, name, patterns):
    return [
        line.partition(":")[2]
        for line in clone.git("grep", "-lwF", name, commit, "--", *patterns).splitlines()
    ]


def tree_of(text):
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(text)
        except SyntaxError:
            return ast.parse("")


def uses(path, text, name):
    if not path.endswith(".py"):
        return bool(re.search(rf"\b{name}\b", _NOT_CODE.sub("", text)))
    nodes = (
        each for each in ast.walk(tree_of(text)) if isinstance(each, (ast.Name, ast.Attribute, ast.alias))
    )
    return any(name in (getattr(each, key, None) for key in ("id", "attr", "name")) for each in nodes)


def shows_as_code(text, name):
    return bool(
        re.search(
            rf"`[^`\n]*\b{name}\b[^`\n]*`|^(?:\.\. |:::| {{3}}|>>>).*\b{name}\b|\b{name}\(|\.{name}\b",
            text,
            re.MULTILINE,
        )
    )


def signatures(text, name):
    """Of each function of that name, as a call through its object sees it."""
    for node in ast.walk(tree_of(text)):
        if isinstance(node, ast.ClassDef) and node.name == name:
            yield from signatures(ast.unparse(node), "__init__")
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.name == name:
            given = node.args
            positional = [(each.arg, Parameter.POSITIONAL_ONLY) for each in given.posonlyargs]
            positional += [(each.arg, Parameter.POSITIONAL_OR_KEYWORD) for each in given.args]
            first_default = len(positional) - len(given.defaults)
            found = [
                Parameter(*each, default=0 if at >= first_default else Parameter.empty)
                for at, each in enumerate(positional)
            ]
            found += [Parameter("args", Parameter.VAR_POSITIONAL)] if given.vararg else []
            for each, default in zip(given.kwonlyargs, given.kw_defaults, strict=True):
                found.append(
                    Parameter(each.arg, Parameter.KEYWORD_ONLY, default=0 if default else Parameter.empty)
                )
            found += [Parameter("kwargs_", Parameter.VAR_KEYWORD)] if given.kwarg else []
            yield Signature(found[1:] if found and found[0].name in ("self", "cls") else found)


def binds(signature, call):
    try:
        signature.bind(*call.args, **{each.arg: 0 for each in call.keywords})
    except TypeError:
        return False
    return True


def breaks_a_call(text, name, old, new):
    for call in ast.walk(tree_of(text)):
        if isinstance(call, ast.Call) and name == getattr(call.func, "id", getattr(call.func, "attr", "")):
            is_plain = all(each.arg for each in call.keywords) and not any(
                isinstance(each, ast.Starred) for each in call.args
            )
            if is_plain and binds(old, call) and not binds(new, call):
                return True
    return False


def cases_of(clone, commit, definitions):
    edited = set(
        clone.git("diff", "--name-only", "--no-renames", "--diff-filter=M", f"{commit}^", commit).splitlines()
    )
    for name, home, is_replaced in definitions[:30] if len(edited) > 1 else ():

        def before(path):
            return clone.git("show", f"{commit}^:{path}")

        remaining = spelling(clone, commit, name, CODE)
        old, new = [], []
        if home in remaining and home.endswith(".py"):
            old, new = (
                list(signatures(text, name)) for text in (before(home), clone.git("show", f"{commit}:{home}"))
            )
        if remaining and not (len(old) == len(new) == 1 and old != new):
            continue
        texts = {path: before(path) for path in spelling(clone, f"{commit}^", name, CODE)}
        lines = (line for text in texts.values() for line in text.split("\n") if name in line)
        if sum(bool((found := _DEFINES(line)) and found[1] == name) for line in lines) != 1:
            continue
        others = [path for path in texts if path != home and path in edited]
        if remaining:
            yield Case(
                "signature",
                commit,
                name,
                [each for each in others if breaks_a_call(texts[each], name, *old, *new)],
            )
            continue
        yield Case(
            "rename" if is_replaced else "delete",
            commit,
            name,
            [each for each in others if uses(each, texts[each], name)],
        )
        documents = {*spelling(clone, f"{commit}^", name, _DOCS)} & edited - {
            *spelling(clone, commit, name, _DOCS)
        }
        yield Case(
            "docs",
            commit,
            name,
            [each for each in sorted(documents) if not _HISTORY(each) and shows_as_code(before(each), name)],
        )


def chosen_cases(clone, work, depth, count):
    """The newest of each kind. A commit gives one of a kind: that of its first such name."""
    kept = work / f"{clone.name}-cases-{depth}-{count}.json"
    if not kept.exists():
        taken = defaultdict(list)
        for commit, definitions in edited_definitions(clone, depth):
            for case in cases_of(clone, commit, definitions):
                own = taken[case.kind]
                if case.files and len(own) < count and not any(each.commit == commit for each in own):
                    own.append(case)
        order = clone.git("rev-list", "HEAD").split()
        kept.write_text(json.dumps(sorted(chain(*taken.values()), key=lambda case: order.index(case.commit))))
    return [Case(*each) for each in json.loads(kept.read_text())]


def without_edits(clone, case):
    """A commit that is the case's own, with its files put back."""
    clone.git("read-tree", case.commit)
    clone.git(
        "update-index", "--index-info", stdin=clone.git("ls-tree", f"{case.commit}^", "--", *case.files)
    )
    return clone.git(
        "commit-tree", "-p", f"{case.commit}^", "-m", "Withheld", clone.git("write-tree").strip()
    ).strip()


def outcome(clone, case):
    head = without_edits(clone, case)
    lines = {path: clone.git("show", f"{head}:{path}").split("\n") for path in case.files}
    found = [each for each in clone.check(f"{case.commit}^", head) if each.path in lines]
    found = [each for each in found if each.rule == _RULES.get(case.kind, "broken-use")]
    # Where its whole file is gone, the import of that file is what is reported.
    found = [
        each
        for each in found
        if case.name in lines[each.path][each.line - 1] or each.message.startswith("Imports")
    ]
    if not found:
        return "missed", ""
    return ("fails", "") if any(each.fails for each in found) else ("warns", found[0].doubt)


def main():
    parser = ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("work", type=Path)
    parser.add_argument("clones", nargs="+", metavar="NAME=CLONE")
    parser.add_argument("--depth", type=int, default=1000, help="how many commits to look through")
    parser.add_argument("--count", type=int, default=8, help="the most cases of a kind in a project")
    options = parser.parse_args()
    totals = defaultdict(Counter)
    for clone in clones_of(options.clones, options.work):
        for case in chosen_cases(clone, options.work, options.depth, options.count):
            result, doubt = outcome(clone, case)
            totals[case.kind][result] += 1
            print(clone.name, case.kind, case.commit[:8], case.name, case.files[0], result, doubt, flush=True)
    for kind, results in totals.items():
        print(f"{kind}: {results.total()} cases, {dict(results)}")


if __name__ == "__main__":
    main()
