"""Mail servers for tests, on 127.0.0.1 only and with no way out to other hosts.

MailServers is Debian's Postfix and Dovecot. MailSink is a light SMTP server that keeps what it
gets. Both are context managers, and keep their ports while they are stopped.
"""

import asyncio
import contextlib
import email
import email.policy
import functools
import grp
import imaplib
import os
import pwd
import signal
import smtplib
import socket
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from aiosmtpd.smtp import SMTP

HOST = "127.0.0.1"
DOMAIN = "club.test"
PASSWORD = "sesame #1 \\open"  # of every name; awkward on purpose

LATER = f"later@{DOMAIN}"  # gets 450
NEVER = f"never@{DOMAIN}"  # gets 550
BOUNCES = f"bounces@{DOMAIN}"  # is accepted, and then bounces with 5.1.1
NO_PLUS = f"noplus@{DOMAIN}"  # gets 550 with a +TAG
BANNED = f"banned@{DOMAIN}"  # may not send

UNWANTED = "Ongewenst"  # a folder of this name is marked as the one for junk

PATIENCE = 120  # seconds; a sanitized daemon on a busy machine may have a long queue of work
IS_ROOT = os.geteuid() == 0
# Neither server will deliver as root.
MAIL_USER = pwd.getpwnam("nobody") if IS_ROOT else pwd.getpwuid(os.geteuid())


def wait_until(condition, what, timeout=PATIENCE):
    """Returns the condition's first true value."""
    deadline, pause = time.monotonic() + timeout, 0.005
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout} s for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.05)  # most waits are short, and a long one should cost little
    return value


class CachingPolicy(email.policy.EmailPolicy):
    """Python parses a header each time that it is read, and a wait for mail reads it often."""

    parse_once = staticmethod(functools.lru_cache(20000)(email.policy.default.header_fetch_parse))

    def header_fetch_parse(self, name, value):
        return value if hasattr(value, "name") else self.parse_once(name, value)


def parse(raw):
    return email.message_from_bytes(raw, policy=CachingPolicy())


def run(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command} failed: {done.stdout}{done.stderr}")


def run_as_root(*command):
    run(*([] if IS_ROOT else ["sudo"]), *command)


class Port:
    """A free port. It stays bound, without listening, so that no other test is given it."""

    def __init__(self):
        self._holder = socket.socket()
        self._holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._holder.bind((HOST, 0))
        self.number = self._holder.getsockname()[1]

    def is_open(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.number)) == 0

    def release(self):
        self._holder.close()


def make_certificate(certificate, key):
    """Self-signed, for 127.0.0.1."""
    run(
        *"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2".split(),
        *("-subj", f"/CN=mail.{DOMAIN}", "-addext", f"subjectAltName=IP:{HOST}"),
        *("-out", certificate, "-keyout", key),
    )


def pipe_argv(program, *arguments):
    """In Postfix's quoting, which the program's own path can't have."""
    return " ".join([str(program), *(f"{{ {word} }}" for word in arguments)]).replace("$", "$$")


MAIN_CF = """\
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/data
maillog_file = {folder}/postfix.log
maillog_file_prefixes = {folder}
myhostname = mail.{domain}
inet_interfaces = {host}
inet_protocols = ipv4
mynetworks = {host}
smtpd_peername_lookup = no
smtpd_error_sleep_time = 0
in_flow_delay = 0
message_size_limit = 60000000
mailbox_size_limit = 0
recipient_delimiter = +
mydestination =
alias_maps =
alias_database =
virtual_mailbox_domains = {domain}
virtual_transport = lmtp:unix:{folder}/run/lmtp
default_transport = error:no way out
relay_transport = error:no way out
transport_maps = inline:{{ {bounces}=bouncer: {pipe_route} }}
command_destination_recipient_limit = 1
minimal_backoff_time = 1s
maximal_backoff_time = 1s
queue_run_delay = 1s
smtpd_relay_restrictions = reject_unauth_destination
smtpd_sender_restrictions = check_sender_access inline:{{ {{ {banned} = 553 5.7.1 not yours }} }}
smtpd_recipient_restrictions = check_recipient_access regexp:{{ {{ /^noplus[+]/ 550 5.1.1 no }} }}
  check_recipient_access inline:{{
  {{ {later} = 450 4.2.0 try later }} {{ {never} = 550 5.1.1 no such user }} }}
smtpd_tls_security_level = may
smtpd_tls_cert_file = {folder}/certificate.pem
smtpd_tls_key_file = {folder}/key.pem
smtpd_tls_auth_only = yes
smtpd_sasl_type = dovecot
smtpd_sasl_path = {folder}/run/postfix-auth
"""

MASTER_CF = """\
{host}:{smtp} inet n - n - - smtpd
{host}:{hasty} inet n - n - - smtpd -o smtpd_timeout=3s -o message_size_limit=10000
{host}:{submission} inet n - n - - smtpd -o smtpd_tls_security_level=encrypt {login}
{host}:{smtps} inet n - n - - smtpd -o smtpd_tls_wrappermode=yes {login}
pickup unix n - n 60 1 pickup
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
showq unix n - n - - showq
error unix - - n - - error
retry unix - - n - - error
lmtp unix - - n - - lmtp
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
bouncer unix - n n - - pipe user={user} argv=/bin/sh -c {{ echo 5.1.1 no such user; exit 67 }}
command unix - n n - - pipe flags=DOR user={user} argv={pipe_command}
"""

LOGIN_REQUIRED = (
    "-o smtpd_sasl_auth_enable=yes -o smtpd_client_restrictions=permit_sasl_authenticated,reject"
)

DOVECOT_CONF = """\
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/dovecot.log
listen = {host}
protocols = imap lmtp
hostname = mail.{domain}
ssl_cert = <{folder}/certificate.pem
ssl_key = <{folder}/key.pem
mail_location = maildir:~/Maildir
mail_fsync = never
first_valid_uid = 1
auth_mechanisms = plain login
auth_username_format = %Ln
auth_failure_delay = 0
namespace inbox {{
  inbox = yes
  mailbox {unwanted} {{
    special_use = \\Junk
  }}
}}
passdb {{
  driver = static
  args = password={{PLAIN.hex}}{password_hex}
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={folder}/homes/%Ln allow_all_users=yes
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {imap}
  }}
  inet_listener imaps {{
    port = {imaps}
  }}
}}
service auth {{
  unix_listener postfix-auth {{
    mode = 0666
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
"""

DOVECOT_WITHOUT_ROOT = """\
default_internal_user = {user}
default_login_user = {user}
default_internal_group = {group}
"""


class MailServers:
    """Postfix, which delivers any NAME or NAME+TAG at club.test to Dovecot's mailbox NAME.

    The kinds of `url` and `port`:
      smtp         STARTTLS on offer, no login
      submission   insists on STARTTLS, then on a login
      smtps        TLS from the start, insists on a login
      hasty        as smtp, but hangs up after 3 s of silence and takes only 10 KB
      imap, imaps  STARTTLS on offer; TLS from the start

    Mail for `pipe_address`, with any +TAG, goes to the list of words `pipe_command` instead. That
    runs as MAIL_USER, who must be able to reach its files. Exit code 75 is tried again in seconds.
    Postfix's logins go through Dovecot, so they fail while that is stopped.
    """

    KINDS = ("smtp", "submission", "smtps", "hasty", "imap", "imaps")

    def __init__(self, pipe_address=None, pipe_command=("/bin/false",), parent="/tmp"):
        # Not pytest's folder: that is private, and too long a path for sockets.
        self.folder = Path(tempfile.mkdtemp(prefix="turnpost-mail-", dir=parent))
        self.ca_file = str(self.folder / "certificate.pem")
        self._ports = {kind: Port() for kind in self.KINDS}
        self._pipe_address, self.pipe_command = pipe_address, pipe_command
        self._dovecot = None
        self._postfix_runs = False

    def __enter__(self):
        try:
            self._make_folders()
            make_certificate(self.ca_file, self.folder / "key.pem")
            self._configure()
            self.start()
        except BaseException:
            self.__exit__(Exception)
            raise
        return self

    def __exit__(self, failure=None, *details):
        if failure:
            print(self.logs())
        self.stop()
        run_as_root("rm", "-rf", self.folder)
        for port in self._ports.values():
            port.release()

    def port(self, kind):
        return self._ports[kind].number

    def url(self, kind):
        scheme = "smtp" if kind in ("submission", "hasty") else kind
        return f"{scheme}://{HOST}:{self.port(kind)}"

    def logs(self):
        return "".join(log.read_text(errors="replace") for log in sorted(self.folder.glob("*.log")))

    def start(self):
        self.start_dovecot()
        self.start_postfix()

    def stop(self):
        try:
            self.stop_postfix()
        finally:
            self.stop_dovecot()

    def start_postfix(self):
        run_as_root("/usr/sbin/postfix", "-c", self.folder / "postfix", "start")
        self._postfix_runs = True

    def stop_postfix(self):
        if self._postfix_runs:
            self._postfix_runs = False
            run_as_root("/usr/sbin/postfix", "-c", self.folder / "postfix", "stop")
            self._await_closed("smtp", "submission", "smtps", "hasty")

    def retry_deferred(self):
        """Postfix waits a minute or more if its own retry finds the last try still ending."""
        run_as_root("/usr/sbin/postqueue", "-c", self.folder / "postfix", "-f")

    def start_dovecot(self):
        with open(self.folder / "dovecot.log", "a") as log:
            command = ["/usr/sbin/dovecot", "-F", "-c", self.folder / "dovecot.conf"]
            self._dovecot = subprocess.Popen(
                command, stdout=log, stderr=log, start_new_session=True
            )
        wait_until(
            lambda: self._dovecot.poll() is not None or self._ports["imaps"].is_open(), "Dovecot"
        )
        assert self._dovecot.poll() is None, self.logs()

    def stop_dovecot(self):
        if self._dovecot:
            # Its whole process group, or the sessions that are open would live on.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._dovecot.pid, signal.SIGTERM)
            self._dovecot.wait(30)
            self._dovecot = None
            self._await_closed("imap", "imaps")

    def send(self, sender, to, raw):
        """Hands Postfix a mail, as another host would."""
        with smtplib.SMTP(HOST, self.port("smtp"), local_hostname=f"home.{DOMAIN}") as client:
            client.sendmail(sender, [to], raw)

    @contextlib.contextmanager
    def imap(self, name):
        """An imaplib client that is logged in as `name`."""
        with imaplib.IMAP4(HOST, self.port("imap")) as client:
            client.login(name, PASSWORD)
            yield client

    def uids(self, name, criteria="ALL"):
        with self.imap(name) as client:
            client.select(readonly=True)
            return [int(uid) for uid in client.uid("SEARCH", criteria)[1][0].split()]

    def mails(self, name):
        """The parsed mails in a mailbox, oldest first. They stay unseen."""
        with self.imap(name) as client:
            client.select(readonly=True)
            answer = client.uid("FETCH", "1:*", "(BODY.PEEK[])")[1]
        return [parse(item[1]) for item in answer if isinstance(item, tuple)]

    def wait_for_mails(self, name, count=1):
        wait_until(lambda: len(self.uids(name)) >= count, f"{count} mails for {name}")
        return self.mails(name)

    def _await_closed(self, *kinds):
        """Each port is held by processes of its own, which end in no fixed order."""
        wait_until(lambda: not any(self._ports[kind].is_open() for kind in kinds), f"no {kinds}")

    def _make_folders(self):
        self.folder.chmod(0o755)
        (self.folder / "postfix.log").touch()  # or root would make it, unreadable to us
        (self.folder / "postfix").mkdir()
        for name, owner in ("queue", "root"), ("data", "postfix"), ("homes", MAIL_USER.pw_name):
            run_as_root("install", "-d", "-m", "755", "-o", owner, self.folder / name)

    def _configure(self):
        values = {kind: self.port(kind) for kind in self.KINDS}
        values.update(folder=self.folder, host=HOST, domain=DOMAIN, login=LOGIN_REQUIRED)
        values.update(later=LATER, never=NEVER, bounces=BOUNCES, banned=BANNED, unwanted=UNWANTED)
        values.update(user=MAIL_USER.pw_name, uid=MAIL_USER.pw_uid, gid=MAIL_USER.pw_gid)
        values.update(
            group=grp.getgrgid(MAIL_USER.pw_gid).gr_name,
            password_hex=PASSWORD.encode().hex(),
            pipe_route=f"{self._pipe_address}=command:" if self._pipe_address else "",
            pipe_command=pipe_argv(*self.pipe_command),
        )
        files = {
            "postfix/main.cf": MAIN_CF,
            "postfix/master.cf": MASTER_CF,
            "dovecot.conf": DOVECOT_CONF + ("" if IS_ROOT else DOVECOT_WITHOUT_ROOT),
        }
        for name, template in files.items():
            path = self.folder / name
            path.write_text(template.format(**values))
            os.utime(path, (time.time() - 60,) * 2)  # Postfix waits for a fresh file to settle


class MailSink:
    """A plain SMTP server in a thread of this process.

    `mails` holds what it accepted, parsed, each with `envelope_from`, `envelope_to`, `helo`, `raw`
    and `peer`. `refusals` maps a recipient to the reply that it gets, such as "450 4.2.0 later".
    `hooks` maps "MAIL", "RCPT" or "DATA" to a coroutine function, which gets the aiosmtpd session's
    server and may return a reply to give instead.
    """

    def __init__(self):
        self._port = Port()
        self.port = self._port.number
        self.url = f"smtp://{HOST}:{self.port}"
        self.mails, self.refusals, self.hooks = [], {}, {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._listener, self._sessions = None, []

    def __enter__(self):
        self._thread.start()
        self.start()
        return self

    def __exit__(self, *details):
        self.stop()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._port.release()

    def start(self):
        self._listener = self._await(self._loop.create_server(self._new_session, HOST, self.port))

    def stop(self):
        """Also cuts the connections that are open."""
        if self._listener:
            self._await(self._close())
            self._listener = None

    def mails_to(self, address):
        return [mail for mail in self.mails if address in mail.envelope_to]

    def wait_for(self, wanted, timeout=PATIENCE):
        """The first mail for which `wanted` is true."""
        return wait_until(lambda: next(filter(wanted, self.mails), None), "a mail", timeout)

    def _await(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    def _new_session(self):
        self._sessions.append(SMTP(self, hostname=f"sink.{DOMAIN}", loop=self._loop))
        return self._sessions[-1]

    async def _close(self):
        self._listener.close()
        while self._sessions:
            if transport := self._sessions.pop().transport:
                transport.abort()
        await asyncio.gather(
            *asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True
        )

    async def _hook(self, command, server):
        return await self.hooks[command](server) if command in self.hooks else None

    async def handle_MAIL(self, server, session, envelope, address, options):
        if refusal := await self._hook("MAIL", server):
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if refusal := await self._hook("RCPT", server) or self.refusals.get(address):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if refusal := await self._hook("DATA", server):
            return refusal
        mail = parse(envelope.content)
        mail.envelope_from, mail.envelope_to = envelope.mail_from, envelope.rcpt_tos
        mail.raw, mail.helo, mail.peer = envelope.content, session.host_name, session.peer
        self.mails.append(mail)
        return "250 OK"
