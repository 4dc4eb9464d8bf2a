"""A club on a simulated machine, with a simulated mail host. Days pass in seconds."""

import heapq
import itertools
import time

from mailservers import PATIENCE
from simulated_host import Imap, Smtp, serve
from simulated_machine import Machine
from simulated_members import DAY, MINUTE

STEP = 9 * MINUTE  # the club takes a gap of over ten minutes for an outage


class World:
    def __init__(self, club, stack):
        self.club = club
        self.machine = stack.enter_context(Machine(club))
        self.now = self.machine.now
        self.imap = stack.enter_context(Imap(self.now))
        self.smtp = stack.enter_context(Smtp(self.imap))
        self.began, self.agenda, self.order = self.now(), [], itertools.count()
        self.mails = []
        self.idle_step, self.busy_until = STEP, 0
        for way, server in ("smtp", self.smtp), ("imap", self.imap):
            club.settings |= {f"mail.{way}": server.url, f"mail.{way}_user": "club"}
            club.settings[f"mail.{way}_password"] = "secret"

    def hand_over(self, mail):
        self.mails.append(mail)

    def note(self, text):
        print(time.strftime("%d %b %H:%M:%S", time.gmtime(self.now())), text)

    def at(self, moment, action):
        heapq.heappush(self.agenda, (moment, next(self.order), action))

    def serve(self, patience):
        return serve([self.smtp, self.imap], patience)

    def settle(self):
        """Lets the daemon and the mail host work until neither has anything left to do."""
        limit = time.monotonic() + PATIENCE
        while self.serve(0.0005) or not self.machine.is_idle() or self.serve(0):
            assert time.monotonic() < limit, "the daemon never comes to rest"
        while self.smtp.delivered:
            self.hand_over(self.smtp.delivered.pop(0))

    def step(self):
        """A worker rests and then waits for a commit, so it takes two skips to wake them all."""
        longest = STEP if self.now() < self.busy_until else self.idle_step
        until_next = self.agenda[0][0] - self.now() if self.agenda else longest
        for seconds in int(min(max(until_next - 2, 0), longest)), 2:
            self.machine.skip(seconds)
            self.settle()
        while self.agenda and self.agenda[0][0] <= self.now():
            heapq.heappop(self.agenda)[2]()
            self.busy_until = self.now() + STEP

    def run_until(self, condition, days):
        limit = self.now() + days * DAY
        while not condition() and self.now() < limit:
            self.step()

    def wait(self, seconds):
        self.settle()
        over = []
        self.at(self.now() + seconds, lambda: over.append(True))
        while not over:
            self.step()
