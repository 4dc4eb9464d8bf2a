"""A turn's mail on a phone: the scores come first, and the squares' names can be read."""

import re
from base64 import b64decode, b64encode
from io import BytesIO
from statistics import median

import pytest
from PIL import Image

from browser import PHONE
from club import seed
from letters import html_of
from positions import kwantum_after, qwirkle_after

NAME_INK = (0x6F, 0x67, 0x57)
SMALLEST_LETTER = 7.5  # pixels: the capitals of an 11-pixel font are 8 high, less a soft edge
HEAVIEST_MAIL = 300_000
PICTURES = """return [...document.images].map((it) =>
  ({name: it.dataset.name, width: it.getBoundingClientRect().width, png: it.src.split(",")[1]}))"""
SCORES = """return [...document.querySelectorAll("p")]
  .find((it) => / \\d+ · .* \\d+$/.test(it.textContent)).getBoundingClientRect().bottom"""


def show(phone, mail):
    html = html_of(mail)
    for part in mail.walk():
        if part.get_content_type() == "image/png":
            source = f'"data:image/png;base64,{b64encode(part.get_content()).decode()}"'
            html = html.replace(
                f'"cid:{part["Content-ID"][1:-1]}"', f'{source} data-name="{part.get_filename()}"'
            )
    phone.open("about:blank")
    frame = phone.command("Page.getFrameTree")["frameTree"]["frame"]["id"]
    phone.command("Page.setDocumentContent", frameId=frame, html=html)
    phone.run("return Promise.all([...document.images].map((it) => it.decode()))")
    return {picture["name"]: picture for picture in phone.run(PICTURES)}


def letter_height(picture):
    """On the screen: the median height of the connected marks that hold the names' own ink."""
    image = Image.open(BytesIO(b64decode(picture["png"])))
    pixels, greys, width = image.tobytes(), image.convert("L").tobytes(), image.width
    ink = re.escape(bytes([image.palette.colors[NAME_INK]]))
    seen, heights = set(), []
    for found in re.finditer(ink, pixels):
        if found.start() in seen:
            continue
        mark = [found.start()]
        for at in mark:
            for near in at - 1, at + 1, at - width, at + width:
                if near not in seen and 0 <= near < len(greys) and 100 <= greys[near] < 190:
                    seen.add(near)
                    mark.append(near)
        if len(mark) > 20:  # less is the smoothed edge of something else
            heights.append(max(mark) // width - min(mark) // width + 1)
    return median(heights) * picture["width"] / width


def widest_qwirkle(club, players):
    """Each move reaches as far left or right as it can, until the bag is empty."""

    def reach(move):
        columns = [abs(int(column)) for column in re.findall(r"@(-?\d+)", move)]
        return max(columns, default=-1) + 2 * len(columns)

    game, laid = club.new_game(players, seed=seed(1)), 0
    while laid < 96:
        move = max(club.legal(game), key=reach)
        game, laid = club.play(game, move), laid + move.count("@")
    return game


GAMES = {
    "early qwirkle": (lambda club: qwirkle_after(club, 2), False),
    "late qwirkle": (lambda club: widest_qwirkle(club, ("ann", "bob")), True),
    "one field": (lambda club: kwantum_after(club, 4), False),
    "two fields": (lambda club: kwantum_after(club, 13, ("bob", "ann"), variant="unit"), True),
}


@pytest.mark.parametrize("name", GAMES)
def test_the_names_of_squares_can_be_read_on_a_phone(club, phone, name):
    start, in_parts = GAMES[name]
    mail = club.turn_mail(start(club))
    pictures = show(phone, mail)
    parts = [picture for file, picture in pictures.items() if file.startswith("part")]
    assert bool(parts) == in_parts
    for picture in parts or [pictures["table.png"]]:
        assert letter_height(picture) >= SMALLEST_LETTER, picture["name"]
    assert phone.run("return document.documentElement.scrollWidth") <= PHONE[0]
    assert phone.run(SCORES) < PHONE[1] / 4
    assert len(bytes(mail)) < HEAVIEST_MAIL
