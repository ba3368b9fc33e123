"""Time, memory and size of our builds, beside sphinx-autoapi, pydoctor and Doxygen.

    python benchmarks/speed.py [--work DIR] [PART...]

The parts are doxygen, peers, themes and torch. Without any, all run. Django's own builds always do.
"""

import argparse
import compileall
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import gettempdir

from corpora import fetch
from measure import MB, Run, measure, size_of

import sphinx_autokw

PARTS = ("doxygen", "peers", "themes", "torch")
SPHINX = [sys.executable, "-m", "sphinx", "-d", "doctrees", "docs", "site"]
OURS = "extensions = ['sphinx_autokw']\nautokw_root = '../tree'\n"
AUTOAPI = "extensions = ['autoapi.extension', 'sphinx.ext.viewcode']\nautoapi_dirs = ['../tree/django']\n"
DOXYFILE = """INPUT = tree
OUTPUT_DIRECTORY = site
RECURSIVE = YES
EXTRACT_ALL = YES
SOURCE_BROWSER = YES
REFERENCED_BY_RELATION = YES
REFERENCES_RELATION = YES
GENERATE_LATEX = NO
HAVE_DOT = NO
NUM_PROC_THREADS = 2
"""
#: A file that much of the project uses. The edit adds a line at its top, and so moves all that it defines.
EDITS = {"django": "django/utils/text.py", "torch": "torch/nn/modules/module.py"}


def new_project(work: Path, name: str, corpus: str, conf: str = "") -> Path:
    project = work / name
    shutil.rmtree(project, ignore_errors=True)
    shutil.copytree(fetch(corpus, work), project / "tree")
    (project / "docs").mkdir()
    (project / "docs/conf.py").write_text(f"project = {corpus!r}\n{conf}")
    (project / "docs/index.rst").write_text("Home\n====\n\n.. toctree::\n")
    return project


def report(name: str, run: Run, project: Path, note: str = "") -> Run:
    memory = f"{run.largest:9.0f}{run.together:10.0f}"
    print(f"{name:32}{run.seconds:8.1f}{memory}{size_of(project / 'site'):9.0f}  {note}", flush=True)
    return run


def build(name: str, project: Path) -> Run:
    def stamps(pattern: str) -> set:
        return {(file, file.stat().st_mtime_ns) for file in project.glob(pattern)}

    pages = stamps("site/autokw/**/*.html")
    run = measure([*SPHINX, "-W", "-j2"], project)
    scanned = len(re.findall(r"autokw: scanning files\.\.\. \[", run.log))
    written = len(stamps("site/autokw/**/*.html") - pages)
    return report(name, run, project, f"{scanned} files parsed, {written} pages written")


def our_builds(work: Path, corpus: str) -> dict[str, Run]:
    project = new_project(work, corpus, corpus, OURS)
    runs = {case: build(f"{corpus}, {case}", project) for case in ("cold", "unchanged")}
    path = EDITS[corpus]
    file = project / "tree" / path
    file.write_bytes(b"# A new line.\n" + file.read_bytes())
    runs["edit"] = build(f"{corpus}, one line added", project)
    if corpus == "django":
        checkout = new_project(work, "checkout", corpus, OURS)
        shutil.copy(file, checkout / "tree" / path)
        shutil.copytree(project / "doctrees", checkout / "doctrees", copy_function=shutil.copy)
        build("django, new checkout, kept cache", checkout)
    file.write_bytes(file.read_bytes() + b"\n\ndef added():\n    return added()\n")
    runs["new function"] = build(f"{corpus}, one function added", project)
    return runs


def largest_page(site: Path) -> float:
    """In MB, apart from its listing."""
    pages = (file.read_bytes() for file in site.rglob("*.html"))
    return max(len(page.partition(b'<section id="source"')[0]) for page in pages) / MB


def peers(work: Path) -> dict[str, Run]:
    runs = {}
    for jobs in ("-j1", "-j2") if find_spec("autoapi") else ():
        project = new_project(work, "peer", "django", AUTOAPI)
        run = report(f"sphinx-autoapi {jobs}", measure([*SPHINX, jobs], project), project)
        runs["sphinx-autoapi"] = min(run, runs.get("sphinx-autoapi", run), key=lambda each: each.seconds)
    if find_spec("pydoctor"):
        project = new_project(work, "peer", "django")
        command = [
            sys.executable,
            "-m",
            "pydoctor",
            "--html-output=site",
            "--docformat=plaintext",
            "tree/django",
        ]
        runs["pydoctor"] = report("pydoctor", measure(command, project, (0, 2, 3)), project)
    return runs


def doxygen(work: Path) -> Run:
    project = new_project(work, "peer", "django")
    (project / "Doxyfile").write_text(DOXYFILE)
    return report("Doxygen", measure(["doxygen"], project), project)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", choices=(*PARTS, "django", []))
    parser.add_argument("--work", type=Path, default=Path(gettempdir(), "autokw-benchmark"))
    options = parser.parse_args()
    parts, work = options.parts or PARTS, options.work.resolve()

    # As `pip install` leaves it, whatever PYTHONDONTWRITEBYTECODE says.
    compileall.compile_dir(Path(sphinx_autokw.__file__).parent, quiet=1)
    print(f"{'':32}{'seconds':>8}{'largest':>9}{'together':>10}{'site':>9}  (memory and size in MB)")
    django = our_builds(work, "django")
    cold = django["cold"]
    ratios = {
        f"django, {case} / cold time": django[case].seconds / cold.seconds for case in ("unchanged", "edit")
    }
    if "doxygen" in parts:
        peer = doxygen(work)
        ratios |= {
            f"django, {case} / Doxygen time": run.seconds / peer.seconds for case, run in django.items()
        }
        ratios["django, cold / Doxygen memory, largest"] = cold.largest / peer.largest
    for theme in ("furo", "pydata_sphinx_theme") if "themes" in parts else ():
        project = new_project(work, "themed", "django", f"{OURS}html_theme = {theme!r}\n")
        ratios[f"{theme} / alabaster time"] = build(f"django, {theme}", project).seconds / cold.seconds
    for name, run in peers(work).items() if "peers" in parts else ():
        ratios[f"{name} / our time"] = run.seconds / cold.seconds
        ratios[f"our / {name} memory, largest"] = cold.largest / run.largest
        ratios[f"our / {name} memory, together"] = cold.together / run.together
    if "torch" in parts:
        torch = our_builds(work, "torch")
        size, django_size = (size_of(fetch(name, work)) for name in ("torch", "django"))
        ratios |= {
            "torch / django time per MB": torch["cold"].seconds / size / (cold.seconds / django_size),
            "torch, edit / cold time": torch["edit"].seconds / torch["cold"].seconds,
            "torch, site / source size": size_of(work / "torch/site") / size,
            "torch, largest page but for its listing, in MB": largest_page(work / "torch/site"),
            "torch, searchindex.js in MB": (work / "torch/site/searchindex.js").stat().st_size / MB,
        }
    print()
    for name, ratio in ratios.items():
        print(f"{name:48}{ratio:8.2f}")


if __name__ == "__main__":
    main()
