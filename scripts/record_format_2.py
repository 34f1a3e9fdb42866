"""Records what this release makes of each file in tests/store/format-2/ that has no record yet. It changes no record.

To store a new kind of event, order or effect, play a short crawl that has it, put the file in data/crawls/ there, and
run this. An order is stored when it is sent, as a page does, and not when it is typed.

The first crawls are set lines, and random ones that were kept only if they reached a kind that no crawl had yet.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from store import format_2
from store.fields import stored_fields
from store.format_2 import DATA, RECORDED
from store.stored import changes, read, write_json


def as_changes(steps):
    state = {}
    for step in steps:
        yield step | {"state": changes(state, step["state"])}
        state = step["state"]


def main():
    for name in format_2.CRAWLS:
        if not (record := RECORDED / f"{name}.json").exists():
            with tempfile.TemporaryDirectory() as folder:
                copy = Path(shutil.copy(DATA / f"crawls/{name}.tenfoot", folder))
                write_json(record, list(as_changes(format_2.steps_of(copy))))
    for name in format_2.WRITTEN_FILES:
        if not (record := RECORDED / f"{name}.json").exists():
            write_json(record, [format_2.meaning_of(name)])
    path = format_2.STORED / "fields.json"
    fields = stored_fields() | (read(path) if path.exists() else {})
    path.write_text(json.dumps(fields, indent=0, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
