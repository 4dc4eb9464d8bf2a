"""The yardstick for whole turns: the tests' Postfix, which here also delivers into a Maildir."""

import os
import time

from mailservers import DOMAIN, HOST, MAIL_USER, MailServers, run, run_as_root

CONNECTIONS = 4
MAILDIR_DOMAIN = "maildir.test"


def wait_briefly(condition):
    """For a wait that is being timed: it looks every 5 ms."""
    deadline = time.monotonic() + 300
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the mail was not delivered within five minutes")
        time.sleep(0.005)


class Postfix(MailServers):
    def _configure(self):
        super()._configure()
        settings = {
            "virtual_mailbox_domains": f"{DOMAIN} {MAILDIR_DOMAIN}",
            "transport_maps": f"inline:{{ {MAILDIR_DOMAIN}=virtual: }}",
            "virtual_mailbox_base": self.folder / "homes",
            "virtual_mailbox_maps": "static:yardstick/",
            "virtual_mailbox_limit": 0,
            "virtual_minimum_uid": 1,
            "virtual_uid_maps": f"static:{MAIL_USER.pw_uid}",
            "virtual_gid_maps": f"static:{MAIL_USER.pw_gid}",
        }
        postconf = ["/usr/sbin/postconf", "-c", self.folder / "postfix"]
        run(*postconf, "-e", *(f"{key}={value}" for key, value in settings.items()))
        run(*postconf, "-Me", "virtual/unix=virtual unix - n n - - virtual")
        for path in (self.folder / "postfix").iterdir():
            os.utime(path, (time.time() - 60,) * 2)

    def _delivered(self):
        new = self.folder / "homes" / "yardstick" / "new"
        return len(os.listdir(new)) if new.exists() else 0

    def seconds_to_deliver(self, mails, times):
        """Each of the mails that many times, from SMTP until all are in the Maildir."""
        files = [self.folder / f"mail-{number}" for number in range(len(mails))]
        for file, mail in zip(files, mails):
            file.write_bytes(mail.replace(b"\r\n", b"\n"))
        source = ["/usr/sbin/smtp-source", "-d", "-s", CONNECTIONS, "-m", times, "-M", DOMAIN]
        source += ["-f", f"club@{DOMAIN}", "-t", f"member@{MAILDIR_DOMAIN}"]
        began = time.perf_counter()
        for file in files:
            run(*source, "-F", file, f"{HOST}:{self.port('smtp')}")
        wait_briefly(lambda: self._delivered() == len(mails) * times)
        seconds = time.perf_counter() - began
        run_as_root("find", self.folder / "homes" / "yardstick" / "new", "-type", "f", "-delete")
        return seconds
