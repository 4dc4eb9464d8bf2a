"""Where the table and the hand are on a small phone, upright and on its side."""

SMALL, LANDSCAPE = (360, 560), (640, 320)
LEAST_TABLE = {SMALL: (330, 270), LANDSCAPE: (340, 255)}

RECTANGLES = """
return [...document.querySelectorAll(arguments[0])].map((element) => {
  const box = element.getBoundingClientRect();
  return [box.left, box.top, box.right, box.bottom].map(Math.round);
});
"""


def rectangles(phone, selector):
    return phone.run(RECTANGLES, selector)


def assert_inside(phone, selector, room):
    found = rectangles(phone, selector)
    assert found, selector
    for left, top, right, bottom in found:
        assert left >= room[0] and top >= room[1], (selector, found, room)
        assert right <= room[2] and bottom <= room[3], (selector, found, room)


def layout(phone, size, least=None):
    """The frame's box and the hand's corner, once all that a move needs is seen to be in view."""
    [frame] = rectangles(phone, ".frame")
    width, height = least or LEAST_TABLE[size]
    assert frame[2] - frame[0] >= width and frame[3] - frame[1] >= height, frame
    assert_inside(
        phone, ".scores li, .frame, .hands svg, .reach .button, .reach button", (0, 0, *size)
    )
    assert_inside(phone, "#pane figure > svg", frame)
    assert phone.run("return [scrollY, document.documentElement.scrollWidth]") == [0, size[0]]
    return frame, rectangles(phone, "#hands")[0][:2]


def zoom_out(phone):
    phone.run("for (let i = 0; i < 6; i++) document.getElementById('zoom-out').click()")


def take_up(phone, size):
    phone.resize(size, touch=True)
