"""A lesson and the score keeper on a phone, with real taps."""

from test_score_keeper import new_sheet, post


def tap(phone, *labels):
    for label in labels:
        phone.tap_board(next(box for box in phone.boxes("#board a") if label in box["label"]))


def confirm(phone):
    phone.until_next_page(lambda: phone.tap(phone.boxes("#board .primary")[0]))


def test_a_visitor_makes_the_first_move_of_a_lesson_by_tapping(club, phone):
    phone.visit(club, path="/learn/kwantum/domino")
    phone.run("document.getElementById('board').scrollIntoView()")
    tap(phone, "purple 4", "N50", "west", "White spin")
    phone.assert_accessible()
    confirm(phone)
    assert "Move 2 of 3" in phone.text("#coach")
    phone.open("?move=lay+P6+M49+north+white")
    phone.assert_accessible()


def test_a_turn_at_the_table_is_entered_without_scrolling(club, phone):
    sheet = post(club, new_sheet(club), "moves", turn=1, move="purple circle M50")
    phone.visit(club, "ann", f"/score-sheets/{sheet['id']}")
    tap(phone, "purple clover", "N50")
    confirm(phone)
    assert club.api("ann", f"score-sheets/{sheet['id']}")["scores"] == [1, 2]
    phone.run("document.getElementById('saving').open = true")
    phone.assert_accessible()
