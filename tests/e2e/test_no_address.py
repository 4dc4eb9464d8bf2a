"""A member who has no mail address."""

from letters import text_of


def add_oma(club):
    club.api("ann", "desk/members", {"name": "Oma", "email": ""}, 201)
    [(id,)] = club.query("SELECT id FROM member WHERE name = 'Oma'")
    return f"desk/members/{id}"


def test_they_play_at_a_table_and_no_mail_is_queued(club):
    path = add_oma(club)
    played = {"game": "qwirkle", "players": ["Oma", "bob"], "scores": [200, 180]}
    club.api("cas", "table-results", played, 201)
    club.api("bob", "table-results/1/confirm", {})
    club.api("ann", "tournaments", {"name": "Cup", "game": "qwirkle", "announce": True}, 201)
    assert club.query("SELECT count(*) FROM rating") == [(2,)]
    assert club.api("ann", path)["person"]["email"] == ""
    erasure = {"confirm": "Oma", "games": "void", "reason": "Asked for it"}
    assert not club.query("SELECT 1 FROM mail JOIN member m ON m.id = member WHERE email = ''")
    club.api("ann", f"{path}/erase", erasure)
    assert not club.query("SELECT 1 FROM mail WHERE address = ''")


def test_what_needs_mail_is_refused_with_the_way_out(club):
    path = add_oma(club)
    for where, body, words in [
        (f"{path}/welcome", {}, "Fill one in"),
        (f"{path}/organiser", {"organiser": True}, "needs a mail address"),
        ("desk/members/1", {"email": ""}, "needs a mail address"),
        ("desk/members", {"name": "Opa"}, "not a mail address"),
        ("invitations", {"game": "qwirkle", "players": ["ann", "Oma"]}, "would not hear"),
        (
            "tournaments",
            {"name": "Cup", "game": "qwirkle", "players": ["ann", "Oma"]},
            "would not hear",
        ),
    ]:
        assert words in str(club.api("ann", where, body, 422))


def test_an_address_is_given_and_taken_away_at_the_desk(club):
    ann = club.browser("ann")
    page = ann.submit(ann.get("/desk/members"), "/desk/members", name="Oma", email=" ")
    assert "Added without a mail address" in page.text and "No mail address" in page.text
    ann.submit(ann.get("/desk/members/5"), "/desk/members/5", email="oma@club.test")
    club.mail(kind="welcome")
    ann.submit(ann.get("/desk/members/5"), "/desk/members/5", email="")
    club.settle()
    [told] = club.mails(kind="address-changed")
    assert "oma@club.test" in told["To"] and "removed your address" in text_of(told)


def test_a_list_with_empty_addresses_goes_in_and_out(club):
    listed = "name,email\nOma,\nOpa,\nbob,\nEva,eva@club.test\n"
    said = club.run("member import", "-", "--welcome", input=listed).stdout
    assert "added Oma, without an address" in said and "3 new, 1 known" in said
    assert club.query("SELECT count(*) FROM mail") == [(1,)]
    exported = club.run("member export").stdout
    assert "0 new, 7 known" in club.run("member import", "-", input=exported).stdout
    clash = club.run("member import", "-", input="name,email\nOma,oma@club.test", expect=1)
    assert "without an address" in clash.stderr
