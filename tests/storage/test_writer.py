"""The one writer, and the files under it, on a disk that fails."""

import errno
import os
import subprocess
import sys
import threading

import pytest

from cardtable.storage import files, writer
from cardtable.storage.writer import Writer, finish


class Disk:
    def __init__(self):
        self.full, self.done, self.reports = True, [], []

    def job(self, name):
        def run():
            if self.full and name != "free":
                raise OSError(errno.ENOSPC, "No space left on device")
            self.done.append(name)

        return run


def test_states_are_skipped_but_an_ending_is_not_and_a_deletion_waits_for_it():
    disk = Disk()
    writing = Writer(disk.reports.append)
    for name in ("move 1", "move 2", "END", "RECORD", "move 3", "move 4"):
        (writing.always if name.isupper() else writing.latest)("room", disk.job(name))
    writing.always("room", lambda: disk.done.append("DELETE"))
    writing.latest("another room", disk.job("free"))
    assert finish() and writing.trouble == "no space left on device"
    assert disk.done == ["free"] and len(disk.reports) == 1
    disk.full = False
    finish()
    assert writing.trouble == ""
    assert disk.done == ["free", "move 2", "END", "RECORD", "move 4", "DELETE"]


def test_a_failed_write_is_tried_again_by_time(monkeypatch):
    monkeypatch.setattr(writer, "RETRY", 0.001)
    tries, written = [], threading.Event()

    def job():
        tries.append(1)
        if len(tries) < 4:
            raise OSError(errno.EIO, "Input/output error")
        written.set()

    Writer(lambda error: None).latest("game", job)
    assert written.wait(30)


def test_a_failed_write_is_tried_again_at_exit(tmp_path):
    program = """
import pathlib, sys
from cardtable.storage import files, writer
writer.RETRY, folder = 999, pathlib.Path(sys.argv[1])
folder.write_text("in the way")
writer.Writer(print).latest("game", lambda: files.replace(folder / "game.txt", b"kept"))
files.DISK.submit(folder.unlink)
"""
    subprocess.run([sys.executable, "-c", program, tmp_path / "games"], check=True)
    assert (tmp_path / "games/game.txt").read_bytes() == b"kept"


def test_a_file_that_another_program_holds_open_is_written_in_place(tmp_path, monkeypatch):
    def as_on_windows(draft, path):
        raise PermissionError(errno.EACCES, "Access is denied")

    files.replace(path := tmp_path / "game.txt", b"a longer text")
    monkeypatch.setattr(os, "replace", as_on_windows)
    assert files.replace(path, b"short", expect=b"a longer text")
    assert path.read_bytes() == b"short" and os.listdir(tmp_path) == ["game.txt"]


def test_a_live_writer_keeps_its_draft_and_a_dead_ones_costs_no_wait(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_PATIENCE", 0)
    (draft := tmp_path / "game.txt.new").write_text("half")
    with files._locked(tmp_path), pytest.raises(OSError, match="Another program"):
        files.replace(tmp_path / "game.txt", b"whole")
    assert draft.read_text() == "half"
    files.replace(tmp_path / "game.txt", b"whole")
    assert os.listdir(tmp_path) == ["game.txt"]


def test_a_job_with_a_bug_is_reported_and_kept_with_those_behind_it():
    disk = Disk()
    writing = Writer(disk.reports.append)
    divisors = [0]
    writing.always("room", lambda: disk.done.append(1 / divisors[-1]))
    writing.always("room", lambda: disk.done.append("DELETE"))
    assert finish() == "a bug (ZeroDivisionError)" and len(disk.reports) == 1 and not disk.done
    divisors.append(1)
    assert not finish() and disk.done == [1, "DELETE"]
