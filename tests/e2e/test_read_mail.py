"""read-mail through the real binary and its child: webhooks, limits, mail that crashes GMime."""

import base64
import json
import subprocess
from pathlib import Path

import providers
import pytest

SAMPLES = Path(__file__).resolve().parents[1] / "mail"
MEGABYTE = 1024 * 1024
HEAD = b"From: mabel@example.org\r\nTo: play@club.example.org\r\n"


@pytest.fixture
def run(binary):
    def run(post, *options):
        words = ["--format", post.provider, "--content-type", post.content_type, *options]
        return subprocess.run([binary, "read-mail", *words], input=post.body, capture_output=True)

    return run


@pytest.fixture
def read(run):
    def read(post, *options):
        done = run(post, *options)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return read


def assert_refused(done, code, words):
    assert (done.returncode, done.stdout) == (1, b"")
    assert words in done.stderr.decode() or code in done.stderr.decode()


def mixed(*parts):
    head = b"Content-Type: multipart/mixed; boundary=b\r\n\r\n"
    return HEAD + head + b"".join(b"--b\r\n" + part + b"\r\n" for part in parts) + b"--b--\r\n"


def photo_then_move(size):
    head = b"Content-Type: image/jpeg\r\nContent-Transfer-Encoding: base64\r\n\r\n"
    row = base64.b64encode(bytes(range(57))) + b"\r\n"
    return mixed(head + row * (size // len(row)), b"\r\n2 O50")


@pytest.mark.parametrize(
    "name",
    [
        "gmail-photo-attached",
        "outlook-desktop-en-windows-1252",
        "iphone-nl-html-only",
        "thunderbird-flowed-bottom",
        "outlook-ja-iso-2022",
        "away-precedence-only",
        "bounce-postfix",
    ],
)
def test_every_webhook_reads_like_the_message_itself(read, name):
    message = (SAMPLES / f"{name}.eml").read_bytes()
    expected = read(providers.raw(message))
    for webhook in providers.WEBHOOKS:
        assert read(webhook(message)) == expected, webhook.__name__


@pytest.mark.parametrize("webhook", providers.WEBHOOKS)
def test_the_envelopes_token_comes_first(read, webhook):
    message = (SAMPLES / "gmail-web-en.eml").read_bytes()
    post = webhook(message, recipient="play+" + "A" * 24 + "@club.example.org")
    assert read(post)["tokens"] == ["a" * 24, "7pzozxzvufelr3tarptmojkj"]


@pytest.mark.parametrize("webhook", [providers.mailgun, providers.postmark, providers.sendgrid])
def test_a_body_that_is_not_the_providers_is_refused(run, webhook):
    post = webhook(HEAD + b"\r\n2 O50")._replace(body=b'{"hello": [')
    assert_refused(run(post), "incoming.wrong_format", "not what that provider posts")


@pytest.mark.parametrize("webhook", [providers.mailgun_mime, providers.sendgrid_raw])
def test_a_raw_mail_in_latin_1_survives_both_kinds_of_form(read, webhook):
    head = b"Content-Type: text/plain; charset=iso-8859-1\r\nContent-Transfer-Encoding: 8bit\r\n"
    assert read(webhook(HEAD + head + b"\r\nsay Zo\xeb + 1"))["text"] == "say Zoë + 1"


def test_a_nul_in_a_webhooks_text_is_passed_over(read):
    assert read(providers.postmark(HEAD + b"\r\n2 O\x0050"))["text"] == "2 O50"


def test_our_own_text_reveals_a_move_inside_an_unmarked_quote(read):
    post = providers.raw((SAMPLES / "outlook-typed-inside.eml").read_bytes())
    assert read(post)["text"] == ""
    assert read(post, "--answers", str(SAMPLES / "turn.txt"))["text"] == "swap 1 4"


@pytest.mark.parametrize("before", [b"\xef\xbb\xbf", b"\n", b"From mabel Sat Mar 14 20:41 2026\n"])
def test_what_a_file_or_pipe_puts_before_the_headers_is_skipped(read, before):
    message = (SAMPLES / "gmail-web-en.eml").read_bytes()
    assert read(providers.raw(before + message)) == read(providers.raw(message))


def test_a_move_after_a_photo_of_35_mb_is_read(read):
    assert read(providers.raw(photo_then_move(35 * MEGABYTE - 500)))["text"] == "2 O50"


@pytest.mark.parametrize("webhook", providers.WEBHOOKS)
def test_a_move_after_a_photo_is_read_from_every_webhook(read, webhook):
    assert read(webhook(photo_then_move(MEGABYTE)))["text"] == "2 O50"


def test_a_move_after_a_photo_pasted_into_html_is_read(read):
    html = b'<img src="data:image/png;base64,' + b"AAAA" * MEGABYTE + b'"><div>2 O50</div>'
    assert read(providers.raw(HEAD + b"Content-Type: text/html\r\n\r\n" + html))["text"] == "2 O50"


def test_a_move_deep_in_html_is_read(read):
    html = b"<div>" * 3000 + b"2 O50"
    assert read(providers.raw(HEAD + b"Content-Type: text/html\r\n\r\n" + html))["text"] == "2 O50"


@pytest.mark.parametrize("path, megabytes", [("/inbound/raw", 35), ("/inbound/postmark", 50)])
def test_one_byte_over_the_limit_is_refused(run, path, megabytes):
    post = providers.Post(path, "text/plain", HEAD.ljust(megabytes * MEGABYTE + 1))
    assert_refused(run(post), "incoming.too_large", "larger than 35 MB")


@pytest.mark.parametrize("body", [b"", b"2 O50\n", b"Move: 2 O50\n", bytes(range(256))])
def test_what_is_no_mail_is_refused(run, body):
    assert_refused(run(providers.raw(body)), "incoming.not_a_mail", "not a mail")


def test_absurd_nesting_is_refused(run):
    level = b"Content-Type: multipart/mixed; boundary=b%d\r\n\r\n--b%d\r\n"
    message = HEAD + b"".join(level % (n, n) for n in range(2000))
    assert_refused(run(providers.raw(message)), "incoming.too_intricate", "too many parts")


def test_a_swarm_of_tiny_parts_is_refused(run):
    done = run(providers.raw(mixed(*[b""] * 200_000)))
    assert_refused(done, "incoming.", "Send a plain reply")


GROUPS_IN_GROUPS = b"To: " + b"\r\n ".join([b"a:" * 400] * 250) + b"\r\n\r\n"


@pytest.mark.parametrize(
    "message",
    [GROUPS_IN_GROUPS, mixed(b"Content-Type: message/rfc822\r\n\r\n" + GROUPS_IN_GROUPS)],
    ids=["outer", "attached"],
)
def test_a_header_that_overflows_gmimes_stack_is_set_aside(run, message):
    assert_refused(run(providers.raw(message)), "incoming.set_aside", "set aside")
