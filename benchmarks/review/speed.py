"""The time of `autokw check` beside that of `autokw impact`, each as the first answer after an edit.

It is given a git checkout of Django, and puts each edited file back.
"""

import resource
import subprocess
import sys
from pathlib import Path
from statistics import median

_FILE = "django/utils/text.py"
#: Each a text of that file, and what it becomes. `{}` differs from run to run.
_EDITS = {
    "A new call in a body": ("    value = str(value)\n", "    value = str(value)\n    capfirst({})\n"),
    "A new function": ("\ndef phone2numeric(", "\ndef fresh_{}():\n    pass\n\n\ndef phone2numeric("),
    "A new required parameter": ("def capfirst(x)", "def capfirst(x, y{})"),
    "A renamed function": ("def capfirst(", "def capfirst_{}("),
}


def seconds(root, question):
    """Processor time, workers included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [Path(sys.executable).with_name("autokw"), "-C", root, question], capture_output=True
    )
    assert done.returncode in (0, 1) and not done.stderr, done.stderr
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(root):
    file, run = Path(root, _FILE), 0
    text = file.read_text()
    try:
        for title, (old, new) in _EDITS.items():
            times = {"impact": [], "check": []}
            for question in [*times] * 3:
                run += 1
                file.write_text(text.replace(old, new.format(run), 1))
                times[question].append(seconds(root, question))
            # The first of each also makes the tables that it needs.
            print(
                title,
                *(
                    f"{name} {median(rest):.2f} s (first {first:.1f})"
                    for name, (first, *rest) in times.items()
                ),
                sep=", ",
                flush=True,
            )
    finally:
        file.write_text(text)


if __name__ == "__main__":
    main(sys.argv[1])
