"""The processes that parse incoming mail, and the threads that compose outgoing mail ahead."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from letters import new_mail
from mailservers import wait_until
from simulated_machine import children_of
from test_durability import hold_mail
from test_read_mail import GROUPS_IN_GROUPS


def deliver_any(club):
    return club.deliver(new_mail("stranger@example.org", "help"))


def forker_of(club):
    """A thread that is just ending hands its children to another, so this may look twice."""

    def only_child():
        with suppress(OSError):
            children = children_of(club.daemon.pid)
            return len(children) == 1 and children[0]

    return wait_until(only_child, "one forker", timeout=20)


def has_ended(pid):
    try:
        return ") Z " in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return True


def test_one_forker_serves_mail_after_mail_and_holds_none_of_the_daemons_files(club):
    deliver_any(club)
    forker = forker_of(club)
    for _ in range(3):
        deliver_any(club)
    assert forker_of(club) == forker
    assert children_of(forker) == []
    files = [os.readlink(path).split(":")[0] for path in Path(f"/proc/{forker}/fd").iterdir()]
    assert sorted(files) == ["/dev/null", "/dev/null", "anon_inode", "socket"]


def test_a_reply_is_played_at_the_first_try_after_the_forker_has_died(club):
    game = club.new_game(game="kwantum")
    deliver_any(club)
    forker = forker_of(club)
    os.kill(forker, signal.SIGKILL)
    wait_until(lambda: has_ended(forker), "the forker's end")
    club.reply(club.turn_mail(game), club.legal(game)[0])
    assert club.game(game)["turn"] == game["turn"] + 1
    assert forker_of(club) != forker


def test_a_mail_that_crashes_its_child_is_set_aside_and_the_next_gets_a_new_forker(club):
    outcome = deliver_any(club)
    forker = forker_of(club)
    assert club.deliver(GROUPS_IN_GROUPS) == "set-aside"
    assert deliver_any(club) == outcome
    assert forker_of(club) != forker


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_the_forker_ends_with_the_daemon(club, how):
    deliver_any(club)
    forker = forker_of(club)
    club.stop(how)
    wait_until(lambda: has_ended(forker), "the forker's end", timeout=20)


@pytest.fixture
def queue(club, sink):
    """Of three turn mails, the first has gone and the sink holds the second. Gives the game of the
    third, which is being composed ahead, and the event that lets the second go."""
    club.stop()
    club.send_to(sink)
    club.start()
    holding, first_released = hold_mail(club.sink)
    club.new_game(["ann", "dee"], "kwantum")
    assert holding.wait(60)
    games = [club.new_game([name, "dee"], "kwantum") for name in ("cas", "bob")]
    holding, released = hold_mail(club.sink)
    first_released.set()
    assert holding.wait(60)
    return games[-1], released


def test_a_mail_that_was_composed_ahead_follows_a_change_of_language(club, queue):
    last, released = queue
    club.query("UPDATE member SET language = 'en' WHERE name = 'bob'")
    released.set()
    assert club.turn_mail(last)["Content-Language"] == "en"


def test_a_mail_that_was_composed_ahead_goes_to_the_address_of_the_moment(club, queue):
    last, released = queue
    club.query("UPDATE member SET email = 'moved@club.test' WHERE name = 'bob'")
    released.set()
    assert club.turn_mail(last).envelope_to == ["moved@club.test"]


def test_a_turn_mail_that_was_composed_ahead_is_dropped_once_the_turn_is_played(club, queue):
    last, released = queue
    club.play(last)
    released.set()
    club.settle()
    assert [mail["X-Turnpost-Turn"] for mail in club.mails(kind="turn", game=last["id"])] == ["2"]
