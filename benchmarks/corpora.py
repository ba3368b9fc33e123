"""The projects that the benchmarks run on, from PyPI. Nothing of them is installed or run."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

#: By name: the wheel, and the suffixes that are taken from its package's folder.
WHEELS = {
    "django": ("django==5.2.7", ".py"),
    "torch": ("torch==2.13.0", ".py .pyi .h .hpp .cpp .cuh .md .yaml .cmake .txt .jinja"),
}


def fetch(name: str, work: Path) -> Path:
    """A folder that holds just the package."""
    requirement, suffixes = WHEELS[name]
    tree = work / "corpora" / name
    if not tree.exists():
        tree.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=work) as scratch:
            download = ["download", "-q", "--no-deps", "--only-binary=:all:", "-d", scratch, requirement]
            subprocess.run([sys.executable, "-m", "pip", *download], check=True)
            with ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
                members = [member for member in wheel.namelist() if member.startswith(f"{name}/")]
                wanted = [member for member in members if member.endswith(tuple(suffixes.split()))]
                wheel.extractall(Path(scratch, name), wanted)
            Path(scratch, name).rename(tree)
    return tree
