"""API breaks between pairs of releases from PyPI, beside those of `griffe check`.

Whether a reported break is real is decided by `observe.py`, which imports both releases. So this installs and
runs the libraries that it is given. Each argument is `PACKAGE:OLD:NEW`.
"""

import json
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

import griffe
from clones import Clone

from sphinx_autokw.queries.compare.api import api_changes


def installed(work, package, version):
    folder = work / f"{package}-{version}"
    if not folder.exists():
        command = [
            "install",
            "-q",
            "--no-compile",
            "--no-warn-conflicts",
            "--only-binary=:all:",
            "--target",
            folder,
            f"{package}=={version}",
        ]
        subprocess.run([sys.executable, "-m", "pip", *command], check=True)
    return folder


def ours(work, package, folders):
    """By reported name: the name under which it is defined."""
    clone, commits = Clone(None, work, f"{folders[0].name}-repository"), []
    for folder in folders:
        shutil.rmtree(clone.root / package, ignore_errors=True)
        shutil.copytree(folder / package, clone.root / package, ignore=shutil.ignore_patterns("__pycache__"))
        clone.git("add", "-A")
        clone.git("commit", "-q", "--allow-empty", "-m", folder.name)
        commits.append(clone.git("rev-parse", "HEAD").strip())
    with clone.project.asking():
        changes = api_changes(clone.project.compare("..".join(commits)), breaks_only=True)
    clone.project.close()
    modules = (
        each.target.path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".") for each in changes
    )
    return {
        each.name: f"{module}.{each.target.symbol}".rstrip(".")
        for each, module in zip(changes, modules, strict=True)
    }


def griffes(package, folders):
    """The same, as `griffe check` finds them. It names a class's `__init__`, where we name the class."""
    old, new = (
        griffe.load(package, search_paths=[each], resolve_aliases=True, allow_inspection=False)
        for each in folders
    )
    found = {}
    for breakage in griffe.find_breaking_changes(old, new):
        try:
            defined = breakage.obj.canonical_path
        except (griffe.AliasResolutionError, griffe.CyclicAliasError):
            defined = breakage.obj.path
        found[breakage.obj.path.removesuffix(".__init__")] = defined.removesuffix(".__init__")
    return found


def confirmed(names, folders):
    """By name: how it is seen to break when both releases are imported."""
    script = Path(__file__).with_name("observe.py")
    seen = [
        json.loads(
            subprocess.run(
                [sys.executable, "-I", "-S", "-B", script, each],
                input=json.dumps(names),
                capture_output=True,
                text=True,
                check=True,
            ).stdout
        )
        for each in folders
    ]
    return {name: why for name in names if (why := observed_break(seen[0][name], seen[1][name]))}


def observed_break(old, new):
    if not old or not new:
        return "gone" if old else ""
    if old["is_callable"] != new["is_callable"] and (old["is_callable"] or old["is_property"]):
        return "kind"
    if set(old["bases"]) - set(new["bases"]):
        return "base"
    if None in (old["parameters"], new["parameters"]):
        return ""
    was, now = ({name: rest for name, *rest in each["parameters"]} for each in (old, new))
    kinds = {kind for kind, _ in now.values()}
    places = [
        [name for name, (kind, _) in each.items() if kind.startswith("POSITIONAL")] for each in (was, now)
    ]
    for name, (kind, _) in was.items():
        loses_name = (
            "KEYWORD" in kind and "KEYWORD" not in now.get(name, [""])[0] and "VAR_KEYWORD" not in kinds
        )
        if kind.startswith("VAR_"):
            if kind not in kinds:
                return "signature"
        elif loses_name or (name in places[0] and _loses_place(name, *places, kinds)):
            return "signature"
    fresh = [
        name for name, (_, is_required) in now.items() if is_required and not was.get(name, [0, False])[1]
    ]
    return "signature" if fresh else ""


def _loses_place(name, was, now, kinds):
    at = was.index(name)
    if at >= len(now):
        return "VAR_POSITIONAL" not in kinds
    return now[at] != name and (name in now or now[at] in was)


def is_covered(name, defined, reported):
    """It is reported under either name, or with the class or the module that it is in."""
    return any(f"{each}.".startswith(f"{other}.") for each in (name, defined) for other in reported)


def main():
    parser = ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("work", type=Path)
    parser.add_argument("pairs", nargs="+", metavar="PACKAGE:OLD:NEW")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    totals = Counter()
    for pair in options.pairs:
        package, *versions = pair.split(":")
        folders = [installed(options.work, package, version) for version in versions]
        mine, theirs = ours(options.work, package, folders), griffes(package, folders)
        real = confirmed(sorted({*mine, *theirs}), folders)
        # A definition counts once, under whichever of its names is seen to break.
        theirs = {defined: name for name, defined in sorted(theirs.items(), key=lambda item: item[0] in real)}
        gone = {each for name in mine if real.get(name) == "gone" for each in (name, mine[name])}
        exact = {*mine, *mine.values()}
        missed = [
            name
            for defined, name in theirs.items()
            if name in real and not ({name, defined} & exact or is_covered(name, defined, gone))
        ]
        counts = {
            "griffe": len(theirs),
            "griffe real": sum(name in real for name in theirs.values()),
            "missed": len(missed),
            "ours": len(mine),
            "ours real": sum(name in real for name in mine),
        }
        totals.update(counts)
        print(pair, counts, flush=True)
        print("  missed:", *(f"{name} ({real[name]})" for name in missed))
        print("  unconfirmed:", *(name for name in mine if name not in real))
    print(dict(totals))


if __name__ == "__main__":
    main()
