"""Ways for a running club's disk to fail and recover. Each is a context manager that must be
entered before the club is used, and has `fail()` and `mend()`."""

import errno
import fcntl
import os
import resource
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from mailservers import wait_until


class Disk:
    def __init__(self, club):
        self.club, self.program, self.scratch = club, club.binary, club.path.parent

    def __enter__(self):
        return self

    def __exit__(self, *details):
        pass

    def run_through(self, *words):
        """From now on the club's program is started by this command."""
        script = self.scratch / "turnpost"
        script.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, [*words, self.program]))} "$@"\n')
        script.chmod(0o700)
        self.club.binary = script

    def preload(self, source, **variables):
        """From now on the club's program runs with this C file's functions in place of libc's."""
        library, source = self.scratch / "preloaded.so", Path(__file__).with_name(source)
        subprocess.run(
            ["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, source], check=True
        )
        variables["LD_PRELOAD"] = library
        variables["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
        self.run_through("env", *(f"{name}={value}" for name, value in variables.items()))


class FullDisk(Disk):
    """A small tmpfs on the club's folder, in a mount namespace that only the club's programs
    enter. The test sees it through /proc."""

    def __enter__(self):
        self.club.path.mkdir()
        mount = 'mount -t tmpfs -o size=16m,mode=700 tmpfs "$0" && echo mounted && exec cat'
        as_user = os.geteuid() != 0
        self.holder = subprocess.Popen(
            ["unshare", "-rm" if as_user else "-m", "sh", "-c", mount, self.club.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        if not self.holder.stdout.readline():
            pytest.skip("this system gives a test no mount namespace of its own")
        user = ["--user", "--preserve-credentials"] if as_user else []
        self.run_through("nsenter", "--target", self.holder.pid, "--mount", *user)
        self.club.root = Path(f"/proc/{self.holder.pid}/root")
        self.filler = Path(f"{self.club.root}{self.club.path}/filler")
        return self

    def __exit__(self, *details):
        self.holder.communicate()

    def fail(self):
        with pytest.raises(OSError) as full:
            self.filler.write_bytes(bytes(17 << 20))
        assert full.value.errno == errno.ENOSPC

    def mend(self):
        self.filler.unlink()


class SizeLimit(Disk):
    """RLIMIT_FSIZE, with room to spool a mail, so that it is the database that fails."""

    def limit(self, size):
        resource.prlimit(self.club.daemon.pid, resource.RLIMIT_FSIZE, (size, -1))
        self.run_through("prlimit", f"--fsize={size}:")

    def fail(self):
        self.limit(32 * 1024)

    def mend(self):
        self.limit(-1)


class FailingSync(Disk):
    """Writes succeed, but the disk won't promise to keep them."""

    def __enter__(self):
        self.flag = self.scratch / "failing"
        self.preload("failing_sync.c", FAIL_SYNC_WHILE=self.flag)
        return self

    def fail(self):
        self.flag.touch()

    def mend(self):
        self.flag.unlink()


class PowerCut(Disk):
    """All the club's programs die, and its database loses every write that was not synced. This one
    is entered when the club's folder exists."""

    NEVER = 1 << 30

    def __enter__(self):
        self.disk = self.scratch / "disk"
        self.synced, self.steps, self.limit = (self.disk / n for n in ("synced", "steps", "limit"))
        self.synced.mkdir(parents=True)
        for file in self.club.path.glob("turnpost.db*"):
            shutil.copy(file, self.synced)
        self.steps.touch()
        self.limit.touch()
        os.truncate(self.limit, self.NEVER)
        self.preload("power_cut.c", POWER_CLUB=self.club.path.resolve(), POWER_DISK=self.disk)
        return self

    def ignore_syncs(self):
        (self.disk / "ignores-syncs").write_text("yes")

    def fail(self, steps):
        """Cuts the power after so many more steps, of which a sync has two: its start and end."""
        limit = self.steps.stat().st_size + steps
        os.truncate(self.limit, limit)
        wait_until(lambda: self.steps.stat().st_size >= limit, "the power cut")
        self.club.stop(signal.SIGKILL)
        lock = os.open(self.disk, os.O_RDONLY)
        fcntl.flock(lock, fcntl.LOCK_EX)
        os.close(lock)
        for file in self.club.path.glob("turnpost.db*"):
            file.unlink()
        shutil.copytree(self.synced, self.club.path, dirs_exist_ok=True)

    def mend(self):
        os.truncate(self.limit, self.NEVER)
