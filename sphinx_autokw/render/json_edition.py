"""The map as data for other programs."""

import json
from collections.abc import Iterator

from msgspec import to_builtins

from ..queries.records import file_record, symbol_records
from ..reports.pages import Reports


def json_lines(reports: Reports, prefix: str) -> Iterator[str]:
    """Each line of `files.jsonl`. `prefix` is the folder of the generated documents."""
    for path in sorted(reports.files):
        record = file_record(reports.index, path, prefix, symbol_records(reports.index, path))
        yield json.dumps(to_builtins(record)) + "\n"
