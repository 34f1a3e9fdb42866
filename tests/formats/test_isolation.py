"""A bad file can stop only the process that reads it."""

import os
import subprocess
import sys
import time

import pytest

from tenfoot import BadFile
from tenfoot.formats.isolation import Progress, isolated, progress_reports, report_progress
from tenfoot.formats.text import as_text, encoding_notices, notify


def test_the_work_is_done_in_another_process_and_what_it_prints_does_no_harm():
    assert isolated("a.pdf", os.getpid)() != os.getpid()
    assert isolated("a.pdf", os.write)(1, b"noise") == 5


def test_progress_and_notices_reach_the_listeners_of_the_caller():
    heard = []
    with progress_reports(heard.append), encoding_notices(heard.append):
        isolated("a.pdf", report_progress)("Reading pages", 3, 48)
        isolated("a.pdf", notify)("Page 4 has no text.")
    assert heard == [Progress("Reading pages", 3, 48), "Page 4 has no text."]


@pytest.mark.parametrize(
    ("function", "arguments", "seconds", "said"),
    [
        (as_text, ("a.pdf", b" "), 60, "a.pdf: the file is empty"),
        (os.abort, (), 60, "a.pdf: reading it crashed the reader"),
        (time.sleep, (600,), 0.1, "a.pdf: reading it took more than the limit of 0.1 seconds"),
        (int, ("x",), 60, r"a.pdf: it cannot be read \(invalid literal"),
    ],
)
def test_each_failure_is_a_bad_file(function, arguments, seconds, said):
    with pytest.raises(BadFile, match=said):
        isolated("a.pdf", function, seconds=seconds)(*arguments)


def test_memory_is_bounded(monkeypatch):
    monkeypatch.setattr("tenfoot.formats.isolation.MAX_MEMORY_BYTES", 300_000_000)
    with pytest.raises(BadFile, match="more memory than it is allowed"):
        isolated("a.pdf", exec)("import time; held = b'x' * 400_000_000; time.sleep(30)")


def test_a_script_with_no_main_guard_is_not_run_again(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from tenfoot.formats.isolation import isolated\nprint('run', isolated('a', abs)(-2))")
    assert subprocess.run([sys.executable, script], capture_output=True, text=True).stdout == "run 2\n"
