"""What goes wrong in the simulation. Each fault is a context manager on the simulated world, in
one of three groups. Faults of a group follow each other, and those of different groups overlap."""

import contextlib
import fcntl
import signal

from simulated_machine import DISK_FAILS_SYNCS, DISK_FAILS_WRITES, DISK_FULL, DISK_WELL

YEAR = 365 * 86400


def refusing(group, stage, reply):
    @contextlib.contextmanager
    def fault(world):
        server = getattr(world, group)
        if stage in ("connect", "AUTH", "LOGIN"):
            server.hang_up()
        server.fault = stage, reply
        yield
        server.fault = None

    return fault


def smtp(stage, reply):
    return refusing("smtp", stage, reply)


def imap(stage, reply):
    return refusing("imap", stage, reply)


def disk(state):
    @contextlib.contextmanager
    def fault(world):
        world.machine.controls.disk = state
        yield
        world.machine.controls.disk = DISK_WELL

    return fault


def jump(seconds):
    @contextlib.contextmanager
    def fault(world):
        world.machine.controls.jump = seconds
        yield
        world.machine.controls.jump = 0

    return fault


@contextlib.contextmanager
def held_lock(club):
    """As by a command that was suspended while it wrote."""
    with open(club.path / "write.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextlib.contextmanager
def locked_out(world):
    with held_lock(world.club):
        world.machine.controls.failures += 1
        yield


@contextlib.contextmanager
def killed(world):
    """In the middle of its work: after a few exchanges with the mail host, if it has that many."""
    world.machine.skip(60)
    for _ in range(world.chance.randrange(12)):
        world.serve(0.02)
    world.club.stop(signal.SIGKILL)
    world.machine.controls.failures += 1
    yield
    world.machine.start_daemon()


def full_mailbox(mail):
    """A member's full mailbox stops no clock, so here it loses only mail that needs no answer."""
    return mail["X-Turnpost-Kind"] == "receipt" and "5.2.2"


MOMENTARY = {"a year ahead", "a year behind"}

FAULTS = {
    "smtp": {
        "daily limit": smtp("DATA", "550 5.4.5 Daily user sending limit exceeded"),
        "quota": smtp("RCPT", "550 5.4.6 Sender hourly quota exceeded"),
        "submission quota": smtp(
            "body", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException"
        ),
        "relay quota": smtp("body", "552 Relay quota exceeded"),
        "account blocked": smtp("body", "554 5.7.1 This account is blocked"),
        "no relaying": smtp("RCPT", "554 5.7.1 Relay access denied"),
        "rate limit": smtp("RCPT", "451 4.7.1 Rate limit exceeded, try again later"),
        "local error": smtp("body", "451 4.3.0 Temporary server error"),
        "throttling": smtp("body", "454 Throttling failure: Maximum sending rate exceeded"),
        "wrong SMTP password": smtp("AUTH", "535 5.7.8 Username and Password not accepted"),
        "SMTP dead": smtp("connect", "hangs up"),
        "bounces for SPF": smtp("bounce", lambda mail: "5.7.23"),
        "bounces for a block list": smtp("bounce", lambda mail: "5.7.1"),
        "bounces for a full mailbox": smtp("bounce", full_mailbox),
    },
    "imap": {
        "IMAP dead": imap("connect", "hangs up"),
        "wrong IMAP password": imap("LOGIN", "NO [AUTHENTICATIONFAILED] Authentication failed"),
        "fetch unavailable": imap("fetch", "NO [UNAVAILABLE] Temporary failure, try again later"),
    },
    "machine": {
        "disk full": disk(DISK_FULL),
        "writes fail": disk(DISK_FAILS_WRITES),
        "syncs fail": disk(DISK_FAILS_SYNCS),
        "write lock held": locked_out,
        "daemon killed": killed,
        "a year ahead": jump(YEAR),
        "a year behind": jump(-YEAR),
    },
}
