"""The club's own text, contact address and logo."""

import io
import struct
import zlib

import providers
import pytest
from PIL import Image, ImageOps

from letters import text_of
from web import fetch

TEXT = " We play <b>Qwirkle</b>.\r\nUpstairs.\r\n\r\n\r\n{{club.name}} & co \r\n"


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def upload(club, file):
    token = {"Authorization": f"Bearer {club.token('ann')}"}
    return fetch("POST", f"{club.url}/api/desk/logo", file, token)


def logo_from(club, file):
    answer = upload(club, file)
    assert answer.status == 200, answer.body
    served = fetch("GET", club.url + answer.json["logo"])
    assert served.headers["Content-Type"] == "image/png" and b"secret" not in served.body
    return Image.open(io.BytesIO(served.body), formats=["PNG"]).convert("RGBA")


def quarters(size):
    picture = Image.new("RGB", (2, 2))
    picture.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)])
    return picture.resize(size, Image.NEAREST)


def corners(picture):
    places = [(x, y) for x in (3, picture.width - 4) for y in (3, picture.height - 4)]
    return [[part > 127 for part in picture.getpixel(place)[:3]] for place in places]


@pytest.mark.parametrize("public", ["false", "true"])
def test_a_visitor_reads_the_text_as_it_was_typed(club, public):
    club.stop()
    club.settings["club.public"] = public
    club.start()
    ann = club.browser("ann")
    form = ann.get("/desk/front-page")
    refused = ann.submit(form, "/front-page", text=TEXT, contact="club at home")
    assert refused.status == 422 and "Upstairs" in refused.soup.textarea.text
    ann.submit(form, "/front-page", text=TEXT, contact=" a?b@club.test ")
    page = club.browser().get("/")
    assert [list(p.strings) for p in page.soup.select("div.written p")] == [
        ["We play <b>Qwirkle</b>.", "Upstairs."],
        ["{{club.name}} & co"],
    ]
    assert page.soup.select_one("a[href='mailto:a%3Fb@club.test']")
    assert bool(page.soup.select("form[action='/sign-in']")) == (public == "false")
    club.reply(club.turn_mail(club.new_game(["ann", "cas"])), "About the club, please")
    assert "Upstairs.\n\n{{club.name}} & co" in text_of(club.mail(kind="lookup"))
    assert club.api("ann", "desk/front-page", {"contact": ""})["text"].startswith("We play")
    ann.submit(form, "/front-page", text="")
    assert [club.api(None, "about")[name] for name in ("text", "contact")] == ["", ""]


def test_a_logo_is_made_small_and_upright_and_keeps_only_its_pixels(club):
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x112], exif[0x10E] = orientation, "secret"
        file = saved(quarters((80, 40)), "JPEG", exif=exif, progressive=orientation % 2)
        logo, wanted = logo_from(club, file), ImageOps.exif_transpose(Image.open(io.BytesIO(file)))
        assert (logo.size, corners(logo)) == (wanted.size, corners(wanted))
    large = quarters((3200, 800))
    for mode, kind in ("RGB", "JPEG"), ("CMYK", "JPEG"), ("L", "JPEG"), ("P", "PNG"):
        logo = logo_from(club, saved(large.convert(mode), kind) + b"secret")
        assert logo.size == (512, 128)
        assert corners(logo) == corners(large.convert(mode).convert("RGB"))
    clear = logo_from(club, saved(Image.new("RGBA", (2000, 1), (255, 0, 0, 128)), "PNG"))
    assert clear.size == (512, 1) and clear.getpixel((9, 0)) == (255, 0, 0, 128)


def test_a_bad_picture_is_refused_and_the_logo_stays(club):
    png, jpeg = (saved(Image.effect_noise((99, 99), 50), kind) for kind in ("PNG", "JPEG"))
    kept = upload(club, png).json["logo"]
    header = b"IHDR" + struct.pack(">II", 8000, 8000) + png[24:29]
    size = jpeg.index(b"\xff\xc0") + 5
    for file, code in [
        (b"", "logo.format"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "logo.format"),
        (png[:-500], "logo.damaged"),
        (jpeg[:-500], "logo.damaged"),
        (jpeg[:30], "logo.damaged"),
        (png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:], "logo.too_large"),
        (jpeg[:size] + struct.pack(">HH", 60000, 60000) + jpeg[size + 4 :], "logo.too_large"),
    ]:
        assert upload(club, file).json["error"] == code
    assert club.api(None, "about")["logo"] == kept


def test_the_form_sets_and_removes_a_logo(club):
    ann = club.browser("ann")
    csrf = ann.get("/desk/front-page").soup.select_one("[name=csrf]")["value"]
    file = providers.File("IMG 1.PNG", "image/png", saved(quarters((40, 40)), "JPEG"))
    post = providers.multipart("", {"csrf": csrf, "file": file})
    page = ann.request("POST", "/desk/logo", post.body, {"Content-Type": post.content_type})
    assert club.browser().get("/").soup.select("img.logo")
    ann.submit(page, "/logo/remove")
    assert not club.browser().get("/").soup.select("img.logo")
    assert ann.get("/logo.png").status == 404
