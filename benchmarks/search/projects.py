"""The projects that are searched, and the questions and module descriptions that go with them."""

import ast
import csv
import re
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from cases import CodeCase
from changes import definitions_in

QUESTIONS = Path(__file__).parent / "questions"
SYNOPSIS = re.compile(r"\.\. module:: (\S+)\n(?: +:(?!synopsis).*\n)* +:synopsis: (.*(?:\n +[^:\s].*)*)")
DEFINES = re.compile(r"(?m)^(def|class) ")
TEST_FOLDERS = {"test", "tests", "idle_test", "site-packages", "dist-packages"}


def unpacked(project: str, corpus: Path) -> Path:
    """The source distribution `NAME-VERSION` in the corpus folder, from PyPI if it is not there yet."""
    root = corpus / project
    if root.exists():
        return root
    name, version = project.split("-")
    corpus.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=corpus) as scratch:
        download = ["download", "-q", "--no-deps", "--no-binary", name, "-d", scratch, f"{name}=={version}"]
        subprocess.run([sys.executable, "-m", "pip", *download], check=True)
        with tarfile.open(next(Path(scratch).glob("*.tar.gz"))) as archive:
            archive.extractall(Path(scratch, "tree"), filter="data")
        next(Path(scratch, "tree").iterdir()).rename(root)
    return root


def questions(root: Path) -> list[CodeCase]:
    """The project's questions. A label is the end of a qualified name, and must name something."""
    lines = (QUESTIONS / f"{root.name}.tsv").read_text(encoding="utf-8").splitlines()
    cases = []
    for row in csv.DictReader([line for line in lines if not line.startswith("#")], delimiter="\t"):
        files = tuple(row["files"].split())
        texts = {path: (root / path).read_text(encoding="utf-8") for path in files}
        definitions = []
        for label in row["definitions"].strip("-").split():
            named = [
                (path, name)
                for path, text in texts.items()
                for name, _ in definitions_in(ast.parse(text))
                if f".{name}".endswith(f".{label}")
            ]
            if not named:
                sys.exit(f"{root.name}: {row['files']} does not define {label}")
            definitions += named
        cases.append(CodeCase(row["style"], row["question"], files, tuple(definitions)))
    return cases


def python_sources(root: Path, folder: str) -> dict[str, str]:
    """The text of the Python files under `root / folder`, tests aside, by their paths from the root."""
    paths = sorted(file.relative_to(root) for file in (root / folder).rglob("*.py"))
    return {
        path.as_posix(): (root / path).read_text(encoding="utf-8", errors="replace")
        for path in paths
        if TEST_FOLDERS.isdisjoint(path.parts)
    }


def synopses(docs: Path, sources: dict[str, str]) -> Iterator[CodeCase]:
    """The `:synopsis:` that a manual gives each module. One that defines nothing has no text to find."""
    for page in sorted([*docs.rglob("*.rst"), *docs.rglob("*.txt")]):
        for module, synopsis in SYNOPSIS.findall(page.read_text(encoding="utf-8", errors="replace")):
            base = module.replace(".", "/")
            for path in (f"{base}.py", f"{base}/__init__.py"):
                if DEFINES.search(sources.get(path, "")):
                    yield CodeCase("synopsis", " ".join(synopsis.split()), (path,))


def take_out_docstrings(sources: dict[str, str]) -> list[CodeCase]:
    """Remove each module's docstring from `sources`. Its first line becomes the module's description."""
    cases = []
    for path, source in sources.items():
        module = ast.parse(source)
        docstring = ast.get_docstring(module)
        if not docstring:
            continue
        sources[path] = "\n".join(source.split("\n")[module.body[0].end_lineno :])
        summary = docstring.splitlines()[0]
        if len(module.body) > 1 and len(summary.split()) >= 3:
            cases.append(CodeCase("docstring", summary, (path,)))
    return cases


def written(sources: dict[str, str], tree: Path) -> Path:
    """A tree of just these files. It is kept between runs, so that a ranker's cache stays warm."""
    if tree.exists():
        return tree
    tree.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=tree.parent) as scratch:
        for path, source in sources.items():
            file = Path(scratch, "tree", path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(source, encoding="utf-8")
        Path(scratch, "tree").rename(tree)
    return tree
