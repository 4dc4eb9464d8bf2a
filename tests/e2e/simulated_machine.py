"""Runs a club's daemon on a machine whose clocks and disk the test controls, by preloading
simulated_machine.c. Time passes as usual, and the test can skip ahead while the daemon is idle."""

import ctypes
import mmap
import os
import subprocess
import time
from pathlib import Path

DISK_WELL, DISK_FULL, DISK_FAILS_WRITES, DISK_FAILS_SYNCS = range(4)


class Controls(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int64) for name in ("skipped", "jump", "disk", "failures")]


def build_library(folder):
    library, source = folder / "machine.so", Path(__file__).with_suffix(".c")
    glib = subprocess.check_output("pkg-config --cflags --libs glib-2.0".split(), text=True)
    command = ["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, source, *glib.split()]
    subprocess.run(command, check=True)
    return library


def read(path):
    fd = os.open(path, os.O_RDONLY)
    try:
        return os.read(fd, 100)
    finally:
        os.close(fd)


class Machine:
    def __init__(self, club):
        self.club, scratch = club, club.path.parent
        controls = scratch / "controls"
        controls.write_bytes(bytes(ctypes.sizeof(Controls)))
        with open(controls, "r+b") as file:
            self.controls = Controls.from_buffer(mmap.mmap(file.fileno(), 0))
        self._their_end, self._our_end = os.pipe()
        self._environment = os.environ | {
            "LD_PRELOAD": str(build_library(scratch)),
            "MACHINE_CONTROLS": str(controls),
            "MACHINE_PIPE": str(self._their_end),
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        }

    def __enter__(self):
        return self

    def __exit__(self, *details):
        os.close(self._their_end)
        os.close(self._our_end)

    def start_daemon(self):
        self.club.start(env=self._environment, pass_fds=[self._their_end])

    def run(self, command, **options):
        self.club.run(command, env=self._environment, pass_fds=[self._their_end], **options)

    def now(self):
        """The true time, which the rest of the world keeps while the system clock jumps."""
        return time.time() + self.controls.skipped

    def skip(self, seconds):
        self.controls.skipped += seconds
        if self.club.daemon:
            os.write(self._our_end, b".")

    def is_idle(self):
        """Whether all the daemon's threads sleep, and it has no child. The threads are looked at
        one by one, so the answer holds only if none of them ran meanwhile."""
        if not self.club.daemon:
            return True
        assert self.club.daemon.poll() is None, self.club.log()[-6000:]
        pid = self.club.daemon.pid
        processor_clock = ~pid << 3 | 2  # as clock_getcpuclockid() makes it
        used = time.clock_gettime_ns(processor_clock)
        try:
            threads = [f"/proc/{pid}/task/{name}" for name in os.listdir(f"/proc/{pid}/task")]
            return (
                all(b") S " in read(f"{thread}/stat") for thread in threads)
                and not any(read(f"{thread}/children") for thread in threads)
                and used == time.clock_gettime_ns(processor_clock)
            )
        except (FileNotFoundError, ProcessLookupError):  # a thread has just ended
            return False
