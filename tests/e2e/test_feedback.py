"""The organiser's question after each game, its answers, and the figures per variant."""

import csv
import io
import time

from letters import link_in, text_of


def resigned(club, players=("cas", "dee"), game="kwantum", loser=0, **options):
    made = club.play(club.new_game(players, game, **options))
    return club.api(players[loser], f"games/{made['id']}/resign", {})


def ask(club, after="all", **more):
    club.api("ann", "desk/feedback", {"after": after, **more})


def answers(club):
    return [(row["name"], row["answer"]) for row in club.api("ann", "desk/feedback")["answers"]]


def sheet(club, name):
    text = club.api("ann", f"desk/feedback/{name}.csv", expect=None).body.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_it_is_asked_only_after_the_chosen_games(club):
    resigned(club)
    ann = club.browser("ann")
    assert "Saved" in ann.submit(ann.get("/desk/feedback"), "/feedback", after="kwantum").text
    resigned(club, game="qwirkle")
    resigned(club, ["cas", "bob"])
    for id in 1, 2:
        assert "A question" not in text_of(club.mail(to="cas", kind="result", game=id))
        refusal = club.api("cas", f"games/{id}/feedback", {"answer": "Fun"}, None)
        assert refusal.json["error"] == "feedback.not_asked"
    assert "What did you enjoy" in text_of(club.mail(to="cas", kind="result", game=3))
    assert "Wat vond je leuk" in text_of(club.mail(to="bob", kind="result", game=3))
    club.api("bob", "games/3/feedback", {"answer": "Leuk"})
    [row] = club.api("ann", "desk/feedback")["answers"]
    assert row["question"].startswith("What did you enjoy") and "Kwantumspel" in row["title"]
    for body in {"after": "chess"}, {"after": "all", "question": "?" * 301}:
        assert club.api("ann", "desk/feedback", body, None).json["error"].startswith("feedback.")


def test_a_reply_is_the_answer_but_for_its_commands_and_thanks(club):
    ask(club)
    resigned(club)
    mail = club.mail(to="cas", kind="result")
    for typed in "Rules were hard to follow", "no", "Leuk spel!\nDe polen snapte ik niet.":
        assert club.reply(mail, typed) == "answered", typed
        assert answers(club) == [("cas", typed.replace("\n", " "))]
    club.reply(mail, "Thanks for the game, dee!")
    assert answers(club) == [("cas", "Leuk spel! De polen snapte ik niet.")]
    club.reply(mail, "I liked the twins.\nsay well played")
    assert club.query("SELECT text FROM chat") == [("well played",)]
    assert answers(club) == [("cas", "I liked the twins.")]
    assert club.reply(mail, "It was too short.\nrematch") == "asked"
    assert answers(club) == [("cas", "It was too short.")]
    club.settle()
    assert any("can now read your answer" in text_of(sent) for sent in club.mails(to="cas"))


def test_a_reply_to_the_daily_mail_answers_for_the_game_that_it_names(club):
    ask(club)
    far_from_seven = "Asia/Tokyo" if time.gmtime().tm_hour < 12 else "UTC"  # when it comes unasked
    club.api("bob", "account", {"timezone": far_from_seven})
    club.api("bob", "account/mail", {"habit": "digest"})
    for _ in range(2):
        resigned(club, ["cas", "bob"])
    running = club.new_game(["bob", "cas"], "kwantum")
    club.settle()
    club.query("UPDATE timer SET due = 1 WHERE kind = 'digest'")
    digest = club.mail(to="bob", kind="digest")
    assert "“partij 2:”" in " ".join(text_of(digest).split())
    typed = "Partij 2: Leuk, maar de polen snapte ik niet.\npartij 3: leg G3 M50 noord"
    assert club.reply(digest, typed) == "played" and club.game(running)["turn"] == 2
    assert club.reply(digest, "partij 1: te kort") == "answered"
    given = [(row["game"], row["answer"]) for row in club.api("ann", "desk/feedback")["answers"]]
    assert given == [(1, "te kort"), (2, "Leuk, maar de polen snapte ik niet.")]


def test_every_answer_is_on_a_page_and_in_the_download(club):
    ask(club)
    given = []
    for id in range(1, 27):
        resigned(club)
        for name in "cas", "dee":
            given.insert(0, f"Answer {len(given)}")
            club.api(name, f"games/{id}/feedback", {"answer": given[0]})
    ann = club.browser("ann")
    first = ann.get("/desk/feedback")
    second = ann.get(first.soup.select_one("a[href*='before=']")["href"])
    shown = [
        [it.text for it in page.soup.select("div.card > .faint + p")] for page in (first, second)
    ]
    assert shown == [given[:50], given[50:]] and not second.soup.select("a[href*='before=']")
    assert [row["answer"] for row in sheet(club, "answers")] == given


def test_the_page_saves_changes_and_removes_an_answer(club):
    ask(club, question="Was it <b>fun</b>?")
    resigned(club)
    ask(club, question="Another question")
    browser = club.browser()
    page = browser.get(link_in(club.mail(to="cas", kind="result"), "/games/"))
    assert "Was it <b>fun</b>?" in page.text
    page = browser.submit(page, "/feedback", answer="Very <i>much</i>")
    assert "Your answer is saved" in page.text
    assert "Very <i>much</i>" in club.browser("ann").get("/desk/feedback").text
    assert "Very" not in club.browser("dee").get("/games/1").text
    refused = browser.submit(page, "/feedback", answer="é" * 4001)
    assert refused.status == 422 and refused.soup.select_one("#answer").text == "é" * 4001
    browser.submit(page, "/feedback", answer="")
    assert answers(club) == []


def test_answers_are_downloaded_and_erased_with_the_member(club):
    club.add("Eva de Wit", email="eva@club.test")
    ask(club)
    resigned(club, ["Eva de Wit", "dee"])
    club.api("Eva de Wit", "games/1/feedback", {"answer": "=de polen. Eva, eva@club.test"})
    club.api("dee", "games/1/feedback", {"answer": "Eva de Wit was quick"})
    assert [row["answer"] for row in sheet(club, "answers")] == [
        "[…] was quick",
        "'=de polen. […], […]",
    ]
    assert club.api("dee", "account/data")["feedback"][0]["answer"] == "Eva de Wit was quick"
    [(id,)] = club.query("SELECT id FROM member WHERE name = 'Eva de Wit'")
    erasure = {"confirm": "Eva de Wit", "games": "void", "reason": "asked"}
    club.api("ann", f"desk/members/{id}/erase", erasure)
    [(name, answer)] = answers(club)
    assert name == "dee" and answer.endswith("was quick") and "Eva" not in answer


def test_figures_are_per_variant_and_leave_void_games_out_of_the_averages(club):
    for loser in 0, 1, 1, 1, 0:
        resigned(club, loser=loser, variant="domino")
    club.api("ann", "games/5/void", {"reason": "a trial"})
    resigned(club, variant="unit")
    columns = "games", "resigned", "void", "moves", "first_share"
    assert {row["variant"]: [row[name] for name in columns] for row in sheet(club, "figures")} == {
        "domino": ["5", "4", "1", "1", "75"],
        "unit": ["1", "1", "0", "1", "0"],
    }
    assert "share of the wins: 75%" in club.browser("ann").get("/desk/feedback").text
