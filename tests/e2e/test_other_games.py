"""Games that an organiser names, which have results, ratings and ladders but no referee."""

from letters import new_mail, text_of


def add(club, name="Chess", expect=201):
    return club.api("ann", "other-games", {"name": name}, expect)


def play(club, **more):
    entry = {"game": "chess", "players": ["dee", "cas"], "scores": [1, 0]} | more
    number = club.api("dee", "table-results", entry, 201)["id"]
    return club.api("cas", f"table-results/{number}/confirm", {})


def test_a_result_is_rated_and_found_also_after_a_new_name(club):
    add(club)
    assert play(club)["game"] == "Chess"
    rating = club.api("dee", "members/dee")["ratings"]["Chess"]
    assert rating["games"] == 1 and rating["rating"] > 1500
    club.api("ann", "other-games/1/remove", {}, 409)
    club.api("ann", "other-games/1", {"name": "Schaken"})
    assert club.api("dee", "members/dee")["ratings"]["Schaken"] == rating
    dee = club.browser("dee")
    for path in "/members", "/members/dee", "/archive?game=schaken":
        assert "Schaken" in dee.get(path).text, path
    assert len(club.api("dee", "archive?game=schaken")["results"]) == 1
    club.deliver(new_mail("cas@club.test", "archive schaken"))
    assert "dee" in text_of(club.mail(to="cas", kind="lookup"))
    club.run("check")
    club.api("ann", "desk/results/1/award", {"winners": ["cas"], "reason": "The wrong way round"})
    assert "Schaken" in text_of(club.mail(to="dee", kind="corrected"))
    assert club.api("dee", "members/dee")["ratings"]["Schaken"]["rating"] < 1500


def test_a_name_is_new_and_nothing_is_played_by_post(club):
    add(club)
    for name in "CHESS", "Qwirkle", "kwantumspel", " ":
        add(club, name, 422)
    pair = {"game": "Chess", "players": ["ann", "cas"]}
    club.api("ann", "games", pair, 422)
    club.api("ann", "invitations", pair, 422)
    club.api("ann", "tournaments", pair | {"name": "Cup"}, 422)
    assert club.api("ann", "other-games/1/remove", {})["games"] == []


def test_its_ladder_is_climbed_at_a_table(club):
    add(club)
    ann = club.browser("ann")
    ann.submit(ann.get("/ladders/new"), "/ladders/new", name="Kings", game="Chess")
    for name in "cas", "dee":
        club.api(name, "ladders/1/members", {})
    refused = club.api("dee", "ladders/1/challenges", {"defender": "cas"}, 422)
    assert refused["error"] == "other_game.challenge"
    assert not club.browser("dee").get("/ladders/1").soup.select("[action$=challenges]")
    play(club, ladder=1)
    assert club.api("dee", "ladders/1")["rungs"] == ["dee", "cas"]
    club.run("check")


def test_an_evening_of_it_is_rated(club):
    add(club)
    club.api("ann", "evenings", {"name": "Blitz", "game": "chess"}, 201)
    club.api("ann", "evenings/1/pair", {"present": ["ann", "bob", "cas", "dee"]})
    club.api("ann", "evenings/1/results", {"outcome": "draw"})
    assert club.api("ann", "members/ann")["ratings"]["Chess"]["games"] == 1


def test_a_result_comes_by_mail(club):
    add(club)
    add(club, "Ticket to Ride")
    lines = "I beat dee at chess 1-0", "result ticket to ride: me 120, dee 98"
    for number, typed in enumerate(lines, 1):
        club.deliver(new_mail("cas@club.test", typed))
        club.reply(club.mail(number, to="cas", kind="question"), "yes")
    waiting = club.api("dee", "table-results")["results"]
    assert {each["game"]: each["scores"] for each in waiting} == {
        "Chess": [1, 0],
        "Ticket to Ride": [120, 98],
    }


def test_old_results_are_imported_from_a_list(club, tmp_path):
    add(club)
    listed = tmp_path / "old.csv"
    listed.write_text("date,game,player 1,score 1,player 2,score 2\n2019-03-17,chess,cas,1,dee,0")
    club.run("import", listed)
    assert club.api("cas", "members/cas")["ratings"]["Chess"]["games"] == 1
