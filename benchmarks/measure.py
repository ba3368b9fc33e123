"""Run a command, and see what it cost. Linux only, for its memory figures."""

import os
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

MB = 1_000_000


@dataclass
class Run:
    seconds: float
    #: The peak of its largest process, in MB.
    largest: float
    #: The peak of all its processes together, shared pages counted once, in MB.
    together: float
    log: str


def measure(command: list, folder: Path, statuses: tuple[int, ...] = (0,)) -> Run:
    log, ended, samples = folder / "log.txt", threading.Event(), [0]

    def sample() -> None:
        while not ended.wait(0.5):
            with suppress(psutil.Error):
                family = psutil.Process().children(recursive=True)
                samples.append(sum(member.memory_full_info().pss for member in family))

    with log.open("wb") as stream:
        sampler = threading.Thread(target=sample)
        sampler.start()
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=stream, stderr=stream)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        ended.set()
        sampler.join()
    if os.waitstatus_to_exitcode(status) not in statuses:
        raise SystemExit(f"{command} failed. See {log}.")
    return Run(seconds, usage.ru_maxrss * 1024 / MB, max(samples) / MB, log.read_text("utf-8", "replace"))


def size_of(folder: Path) -> float:
    """In MB."""
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / MB
