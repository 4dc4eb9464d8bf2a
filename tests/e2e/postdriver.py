"""Calls daemon/mail/transport from Python, through tests/unit/post_driver.c."""

import base64
import contextlib
import fcntl
import json
import os
import subprocess
from pathlib import Path

PROGRAM = "tests/unit/post_driver"


class PostError(Exception):
    def __init__(self, code, message):
        super().__init__(f"{code}: {message}")


class Driver:
    """Each method is a row of CALLS in the C file. Bytes travel as base64."""

    def __init__(self, process):
        self._process = process

    def __getattr__(self, name):
        return lambda **arguments: self._call({"call": name, **arguments})

    def _call(self, call):
        line = json.dumps(call, default=lambda raw: base64.b64encode(raw).decode())
        print(line, file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        if "error" in answer:
            raise PostError(*answer["error"])
        return answer["result"]


def build_driver(binary):
    """Builds it beside the binary under test, and so with the same sanitizers."""
    build = Path(binary).parent
    with open(build / "Makefile") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run(["make", "--silent", "-C", build, PROGRAM], check=True)
    return build / PROGRAM


@contextlib.contextmanager
def drive(program):
    # A proxy that can't be used: any test fails if the clients heed the environment.
    environment = {**os.environ, "all_proxy": "none://", "no_proxy": "", "NO_PROXY": ""}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([program, "--drive"], env=environment, **pipes) as process:
        try:
            yield Driver(process)
            process.stdin.close()
            assert process.wait(30) == 0
        finally:
            process.kill()


def aborter(driver, folder):
    """A function that makes another of the driver's threads abort its clients."""
    fifo = folder / "abort"
    os.mkfifo(fifo)
    driver.abort_on(fifo=str(fifo))
    return lambda: fifo.write_bytes(b"")
