"""Runs a club's daemon on a machine whose clocks and disk the test controls, by preloading
simulated_machine.c. Time passes as usual, and the test can skip ahead while the daemon is idle."""

import ctypes
import mmap
import os
import subprocess
import time
from pathlib import Path

DISK_WELL, DISK_FULL, DISK_FAILS_WRITES, DISK_FAILS_SYNCS = range(4)


def threads(pid):
    return [f"/proc/{pid}/task/{name}" for name in os.listdir(f"/proc/{pid}/task")]


def children_of(pid):
    return [int(child) for each in threads(pid) for child in read(f"{each}/children").split()]


def processor_time(pid):
    return time.clock_gettime_ns(~pid << 3 | 2)  # as clock_getcpuclockid() makes it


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
        """Whether all threads of the daemon and its forkers sleep, and no mail is being parsed.
        They are looked at one by one, so the answer holds only if none ran meanwhile."""
        if not self.club.daemon:
            return True
        assert self.club.daemon.poll() is None, self.club.log()[-6000:]
        try:
            forkers = children_of(self.club.daemon.pid)
            processes = [self.club.daemon.pid, *forkers]
            used = [processor_time(pid) for pid in processes]
            return (
                all(b") S " in read(f"{each}/stat") for pid in processes for each in threads(pid))
                and not any(map(children_of, forkers))
                and forkers == children_of(self.club.daemon.pid)
                and used == [processor_time(pid) for pid in processes]
            )
        except OSError:  # a thread or process has just ended
            return False
