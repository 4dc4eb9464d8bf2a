"""Our letters, as Python's strict parser reads them."""

import email
import email.policy
import re

import pytest
from postdriver import build_driver, drive

TURN = {
    "from_name": "Spelclub “De Steen”",
    "from": "club@club.test",
    "to_name": "Zoë de Jong",
    "to": "zoe@club.test",
    "reply_to": "club+ToKeN@club.test",
    "subject": "Qwirkle: jouw zet, Zoë",
    "message_id": "m3@club.test",
    "kind": "turn",
    "game": 5_000_000_000,
    "turn": 3,
    "language": "nl",
    "date": 1_800_000_000,
    "text": "Hoi Zoë,\n.\nFrom here \n" + "◆" * 900 + "\n-- \nde club\n",
    "html": '<p>Zoë</p><img src="cid:table@club.test">' + "<b>x</b>" * 400 + "\n",
}
PICTURE = {"name": "t.png", "type": "image/png", "content_id": "table@club.test"}
AWKWARD = [
    "Ada\r\nBcc: eve@club.test",
    "Ada\n\nbody",
    "a\x1b\x7f\x85\u2028b",
    'Jong, "de" <eve@club.test>; (x) \\',
    'Zoë, "de" <eve@club.test>',
    "=?utf-8?q?a=0D=0ABcc:_eve?=",
    "J. de Vries",
    "x" * 3000,
    "🀄" * 3000,
    '"' * 3000,
    "woord " * 500,
]


@pytest.fixture(scope="module")
def write(binary):
    def checked_letter(**changes):
        raw = driver.letter(**{**TURN, **changes}).encode("ascii")
        assert raw.endswith(b"\r\n")
        assert all(re.fullmatch(rb"[\t -~]{0,998}", line) for line in raw.split(b"\r\n"))
        mail = email.message_from_bytes(raw, policy=email.policy.strict)
        for part in mail.walk():
            assert [(name, value.defects) for name, value in part.items() if value.defects] == []
        mail.raw = raw
        return mail

    with drive(build_driver(binary)) as driver:
        yield checked_letter


def content(part):
    return part.get_content().replace("\r\n", "\n")


def types(mail):
    return " ".join(part.get_content_subtype() for part in mail.walk())


def test_a_turn_mail_has_its_headers_and_both_texts(write):
    mail = write()
    headers = {name.lower(): str(value) for name, value in mail.items()}
    assert len(headers) == len(mail.items())
    assert headers.pop("content-type").startswith("multipart/alternative")
    assert headers == {
        "date": "Fri, 15 Jan 2027 08:00:00 +0000",
        "from": "Spelclub “De Steen” <club@club.test>",
        "to": "Zoë de Jong <zoe@club.test>",
        "reply-to": "club+ToKeN@club.test",
        "subject": TURN["subject"],
        "message-id": "<m3@club.test>",
        "auto-submitted": "auto-generated",
        "x-auto-response-suppress": "OOF, AutoReply",
        "x-turnpost-kind": "turn",
        "x-turnpost-game": "5000000000",
        "x-turnpost-turn": "3",
        "mime-version": "1.0",
        "content-language": "nl",
    }
    assert [content(part) for part in mail.iter_parts()] == [TURN["text"], TURN["html"]]


def test_a_bare_letter_is_plain_text_without_empty_headers(write):
    mail = write(html=None, reply_to=None, to_name=None, game=0, turn=0, text="a\r\nb\rc")
    assert (types(mail), content(mail), mail["To"]) == ("plain", "a\nb\nc\n", "zoe@club.test")
    assert not {"Reply-To", "X-Turnpost-Game", "X-Turnpost-Turn", "References"} & set(mail)


def test_pictures_go_with_the_html_and_other_files_are_attached(write):
    every_byte = bytes(range(256)) * 9 + b"\r\n\n"
    record = {"name": "partij Zoë.txt", "type": "text/plain; charset=utf-8", "bytes": b"a\nb"}
    mail = write(files=[record, {**PICTURE, "bytes": every_byte}])
    assert types(mail) == "mixed alternative plain related html png plain"
    *_, related, _, picture, attached = mail.walk()
    assert related.get_param("type") == "text/html"
    assert (picture["Content-ID"], picture.get_content()) == ("<table@club.test>", every_byte)
    assert (picture.get_content_disposition(), attached.is_attachment()) == ("inline", True)
    assert (attached.get_filename(), attached.get_content()) == ("partij Zoë.txt", "a\nb")


def test_an_answer_threads_and_leaves_out_ids_that_are_none(write):
    ids = [f"{'long' * 30}{n}@club.test" for n in range(20)]
    mail = write(answer=1, in_reply_to=ids[-1], references=["a>\r\nBcc: b", "x" * 999, "", *ids])
    assert mail["Auto-Submitted"] == "auto-replied"
    assert f"In-Reply-To: <{ids[-1]}>\r\n".encode() in mail.raw
    assert mail["References"].split() == [f"<{id}>" for id in ids]


def test_a_long_unsubscribe_link_stays_whole(write):
    url = "https://club.test/unsubscribe/" + "T0k-_" * 40 + "?a=b%20c"
    mail = write(unsubscribe_url=url)
    assert f"\r\nList-Unsubscribe: <{url}>\r\n".encode() in mail.raw
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"


@pytest.mark.parametrize("text", AWKWARD, ids=range(len(AWKWARD)))
def test_what_a_person_wrote_stays_text_in_a_header(write, text):
    file = {"name": text, "type": "text/csv", "bytes": b"x"}
    mail = write(to_name=text, from_name=text, subject=text, files=[file])
    assert mail.keys() == write(files=[{**file, "name": "x"}]).keys()
    (to,) = mail["To"].addresses
    assert to.addr_spec == "zoe@club.test"
    expected = re.sub(r"[\s\x1b\x7f]", "", text[:200])
    disposition = next(mail.iter_attachments())["Content-Disposition"]
    for read in to.display_name, mail["Subject"], disposition.params["filename"]:
        assert read.isprintable()
        assert read.replace(" ", "") == expected


def test_an_international_domain_is_written_in_ascii(write):
    assert write(to="zoe@bücher.test")["To"].addresses[0].domain == "xn--bcher-kva.test"
