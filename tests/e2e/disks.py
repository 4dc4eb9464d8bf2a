"""Ways for a running club's disk to fail and recover. Each is a context manager that must be
entered before the club is used, and has `fail()` and `mend()`."""

import errno
import os
import resource
import shlex
import subprocess
from pathlib import Path

import pytest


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
        library, source = self.scratch / "sync.so", Path(__file__).with_name("failing_sync.c")
        subprocess.run(
            ["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, source], check=True
        )
        self.flag = self.scratch / "failing"
        self.run_through("env", f"LD_PRELOAD={library}", f"FAIL_SYNC_WHILE={self.flag}")
        return self

    def fail(self):
        self.flag.touch()

    def mend(self):
        self.flag.unlink()
