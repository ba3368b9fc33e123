"""The server's time beside the command's, and its memory over many edits. Linux only.

    python benchmarks/assistant/costs.py time DJANGO
    python benchmarks/assistant/costs.py memory ROOT [--edits N]

DJANGO is a git repository of Django's source. Both trees are edited, and put back at the end.
Times are of the clock and of the processor, the latter with all child processes.
"""

import argparse
import ast
import asyncio
import random
import sys
import time
from collections.abc import Awaitable, Callable
from itertools import count
from pathlib import Path
from statistics import median

import psutil
from clients import AUTOKW, served

sys.path.append(str(Path(__file__).parents[1]))
from commands import EDITED, EDITS, METHODS, NAME, seconds

RUNS, MB = 5, 1_000_000
#: A file that is newer than this is read again by every call.
_SETTLING_SECONDS = 2.2


def processor_seconds() -> float:
    """Of all our descendants, living or ended."""
    own = psutil.Process()
    return sum(own.cpu_times()[2:4]) + sum(sum(each.cpu_times()[:4]) for each in own.children(recursive=True))


async def timed(ask: Callable[[], Awaitable[object]]) -> tuple[float, float]:
    processor, started = processor_seconds(), time.perf_counter()
    await ask()
    return time.perf_counter() - started, processor_seconds() - processor


async def cases(root: Path, ask: Callable[[], Awaitable[object]]) -> dict[str, tuple[float, ...]]:
    """By case: the median times. No text of the edited file comes twice, so none is in the cache."""
    file, runs, times = root / EDITED, count(time.time_ns()), {}
    text = file.read_text("utf-8")
    await ask()
    for name, (old, new) in EDITS.items():
        times[name] = []
        for position in range(RUNS):
            text = text.replace(old, new.format(run=next(runs), method=METHODS[position]), 1)
            file.write_text(text, "utf-8")
            times[name].append(await timed(ask))
    await asyncio.sleep(_SETTLING_SECONDS)
    times["nothing changed"] = [await timed(ask) for _ in range(3 * RUNS)]
    return {name: tuple(map(median, zip(*each, strict=True))) for name, each in times.items()}


async def measure_time(root: Path) -> None:
    original, subject = (root / EDITED).read_bytes(), f"QuerySet.{NAME}"
    try:
        async with served(root) as call:
            print(
                "first call: {:.1f} s, processor {:.1f} s".format(
                    *await timed(lambda: call("show", target=subject))
                )
            )
            server = await cases(root, lambda: call("show", target=subject))
        (root / EDITED).write_bytes(original)
        command = await cases(root, lambda: asyncio.to_thread(seconds, [AUTOKW, "show", subject], root))
    finally:
        (root / EDITED).write_bytes(original)
    for case, times in server.items():
        for clock, ours, theirs in zip(("clock", "processor"), times, command[case], strict=True):
            print(f"{case}, {clock}: server {ours:.2f} s, command {theirs:.2f} s, {ours / theirs:.2f} of it")


async def measure_memory(root: Path, edits: int) -> None:
    """Each edit adds a function that calls another, and the six tools take turns."""
    originals = {file: file.read_bytes() for file in sorted(root.rglob("*.py"))}
    functions = [
        (file, node.name)
        for file, content in originals.items()
        for node in ast.parse(content).body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("test")
    ]
    chance = random.Random(0)
    try:
        async with served(root) as call:
            for number in range(1, edits + 1):
                file, name = chance.choice(functions)
                file.write_bytes(
                    originals[file] + f"\n\ndef added_{number}():\n    return {name}()\n".encode()
                )
                target = f"{file.relative_to(root)}::{name}"
                tool, arguments = [
                    ("show", {"target": target}),
                    ("find", {"query": name.replace("_", " ")}),
                    ("path", {"source": f"added_{number}", "target": target}),
                    ("outline", {"around": [str(file)]}),
                    ("impact", {}),
                    ("check", {}),
                ][number % 6]
                await call(tool, **arguments)
                file.write_bytes(originals[file])
                if number % 100 == 0:
                    sizes = [
                        each.memory_info().rss / MB for each in psutil.Process().children(recursive=True)
                    ]
                    print(
                        f"after {number}: the server {sizes[0]:.0f} MB, with its workers {sum(sizes):.0f} MB",
                        flush=True,
                    )
    finally:
        for file, content in originals.items():
            file.write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["time", "memory"])
    parser.add_argument("root", type=lambda text: Path(text).resolve())
    parser.add_argument("--edits", type=int, default=1000)
    options = parser.parse_args()
    asyncio.run(
        measure_time(options.root)
        if options.measure == "time"
        else measure_memory(options.root, options.edits)
    )


if __name__ == "__main__":
    main()
