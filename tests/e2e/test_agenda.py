"""The agenda: planning, answering by tap and by reply, and the calendar feed."""

from datetime import date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import icalendar
from letters import new_mail, text_of
from test_announcements import new_month
from web import fetch

DAY = date.today() + timedelta(days=10)


def plan(club, expect=201, **fields):
    item = {"title": "Club evening", "starts": f"{DAY}T19:30:00Z", "place": "De Linde"}
    return club.api("ann", "agenda", item | fields, expect)


def events(address):
    answer = fetch("GET", address)
    assert answer.status == 200
    lines = answer.body.split(b"\r\n")
    assert all(len(line) <= 75 and "\n" not in line.decode() for line in lines)
    return icalendar.Calendar.from_ical(answer.body).walk("VEVENT")


def test_a_member_answers_with_a_tap_on_my_games(club):
    plan(club)
    cas = club.browser("cas")
    assert "You are coming" in cas.submit(cas.get("/"), "/agenda/1/coming").text
    club.api("dee", "agenda/1/not-coming", {})
    item = club.api("cas", "agenda/1")
    assert (item["coming"], item["not_coming"], item["answer"]) == (["cas"], ["dee"], "yes")


def test_a_reply_to_the_question_counts_at_once(club):
    plan(club)
    plan(club, starts=f"{DAY + timedelta(days=7)}T19:30:00Z", ask=True)
    mail = club.mail(to="cas", kind="agenda")
    for typed, answer in [
        ("I’m coming!", "yes"),
        ("Sorry, I can't make it", "no"),
        ("yes please", "yes"),
        ("no", "no"),
        ("Hoi Ann,\n\nik kom graag\n\nGroetjes, Cas", "yes"),
        ("ik kom niet", "no"),
        ("im coming", "yes"),
        ("I'm not coming", "no"),
        ("Ja, ik ben erbij", "yes"),
        ("nee ik kan niet komen", "no"),
        ("ben er bij", "yes"),
        ("Helaas, ik ben verhinderd", "no"),
        ("ik kom wat later", "yes"),
        ("Ik kom niet, ben ziek", "no"),
    ]:
        club.reply(mail, typed)
        assert club.api("cas", "agenda/2")["answer"] == answer, typed
    assert club.api("cas", "agenda/1")["answer"] is None


def test_another_mail_can_name_a_date_or_a_title_and_is_asked_about(club):
    plan(club, times=2)
    plan(club, title="Summer barbecue", starts=f"{DAY + timedelta(days=30)}T16:00:00Z")
    later = DAY + timedelta(days=7)
    lines = ["I'm coming", f"I'm coming on {later.day} {later:%B %Y}", "I'm coming to the barbecue"]
    for number, typed in enumerate(lines, 1):
        club.deliver(new_mail("cas@club.test", typed))
        question = club.mail(number, to="cas", kind="question")
        assert club.api("cas", f"agenda/{number}")["coming"] == []
        club.reply(question, "yes")
        assert club.api("cas", f"agenda/{number}")["coming"] == ["cas"], typed
    club.reply(question, "agenda")
    assert text_of(club.mail(to="cas", kind="lookup")).count("Coming: cas") == 3


def test_a_threat_in_a_game_is_no_answer(club):
    plan(club)
    mail = club.turn_mail(club.new_game(["cas", "dee"]))
    club.reply(mail, "I'm coming for you")
    club.settle()
    assert not [each for each in club.mails() if "Club evening" in text_of(each)]


def test_those_who_come_hear_of_a_move_and_of_calling_off(club):
    item = {"title": "Club evening", "starts": plan(club)["starts"], "place": "De Linde"}
    club.api("cas", "agenda/1/coming", {})
    club.api("dee", "agenda/1/not-coming", {})
    club.api("ann", "agenda/1/ask", {})
    club.settle()
    club.api("ann", "agenda/1/change", item | {"details": "Bring a pen."})
    club.api("ann", "agenda/1/change", item | {"place": "The library"})
    club.api("ann", "agenda/1/cancel", {})
    club.settle()
    assert [len(club.mails(to=name, kind="agenda")) for name in ("bob", "cas", "dee")] == [1, 2, 0]
    moved, off = club.mails(to="cas", kind="agenda")
    assert "The library" in text_of(moved) and off["Subject"].count("Called off") == 1
    [attached] = [part for part in moved.walk() if part.get_content_type() == "text/calendar"]
    [event] = icalendar.Calendar.from_ical(attached.get_payload(decode=True)).walk("VEVENT")
    assert (event["location"], attached.get_content_charset()) == ("The library", "utf-8")
    assert club.api("bob", "agenda/1/coming", {}, 409)["error"] == "agenda.cancelled"
    assert club.api("ann", "agenda/1/restore", {})["coming"] == ["cas"]


def test_a_series_keeps_its_hour_through_summer_time(club):
    club.stop()
    club.settings["club.timezone"] = "Europe/Amsterdam"
    club.start()
    plan(club, starts=f"{DAY}T19:30", times=26, weeks_apart=2)
    starts = [
        datetime.fromisoformat(item["starts"]).astimezone(ZoneInfo("Europe/Amsterdam"))
        for item in club.api("cas", "agenda")["items"]
    ]
    assert [f"{start:%F %R}" for start in starts] == [
        f"{DAY + timedelta(weeks=2 * i)} 19:30" for i in range(26)
    ]


def test_a_bad_item_is_refused_and_the_form_keeps_what_was_typed(club):
    for fields, error in [
        ({"title": " "}, "title"),
        ({"details": "x" * 2001}, "details"),
        ({"starts": "2020-01-01T19:30"}, "starts"),
        ({"ends": f"{DAY}T01:00:00Z"}, "ends"),
        ({"times": 53}, "repeat"),
        ({"times": 52, "weeks_apart": 52}, "starts"),
    ]:
        assert plan(club, 422, **fields)["error"] == f"agenda.{error}"
    assert club.api("cas", "agenda")["items"] == []
    ann = club.browser("ann")
    typed = {"title": "Quiz", "starts": "2020-01-01T19:30", "details": "A long story"}
    refused = ann.submit(ann.get("/agenda/new"), "/agenda/new", **typed)
    assert refused.status == 422 and refused.soup.select_one("#details").text == "A long story"


def test_another_library_reads_the_calendar_feed(club):
    title, details = "Één; twee, drie " + "ë" * 70, "Bring a pen\nEND:VEVENT\nC:\\games"
    plan(club, title=title, details=details, ends=f"{DAY}T22:00:00Z")
    club.api("dee", "agenda/1/coming", {})
    address = club.api("cas", "agenda")["calendar"]
    assert address.startswith(f"{club.url}/calendar/")
    [event] = events(address)
    assert (event["summary"], event["description"]) == (title, details)
    assert event.decoded("dtstart") == datetime(*DAY.timetuple()[:3], 19, 30, tzinfo=timezone.utc)
    assert event.decoded("dtend") - event.decoded("dtstart") == timedelta(minutes=150)
    club.api("ann", "agenda/1/cancel", {})
    [off] = events(address)
    assert (off["uid"], off["status"], off["sequence"]) == (event["uid"], "CANCELLED", 1)

    assert fetch("GET", address.replace("/calendar/3-", "/calendar/4-")).status == 404
    club.api("cas", "account/erase", {"confirm": "cas"})
    assert fetch("GET", address).status == 404


def test_an_answer_is_in_the_download_and_goes_with_erasure(club):
    plan(club)
    club.api("cas", "agenda/1/coming", {})
    club.api("cas", "account/published", {"listed": False})
    data = club.api("cas", "account/data")
    assert data["agenda"][0]["title"] == "Club evening" and data["published_lists"]
    club.api("cas", "account/erase", {"confirm": "cas"})
    assert not club.query("SELECT member FROM agenda_answer UNION SELECT member FROM unlisted")


def test_the_monthly_mail_lists_what_is_planned_soon(club):
    plan(club, title="Quiz")
    plan(club, title="Picnic")
    plan(club, title="Gala", starts=f"{DAY + timedelta(days=60)}T19:30")
    club.api("ann", "agenda/2/cancel", {})
    club.api("ann", "desk/monthly-mail", {"monthly": True})
    new_month(club)
    text = text_of(club.mail(to="cas", kind="monthly"))
    assert "Quiz" in text and "Picnic" not in text and "Gala" not in text


def test_the_pages_are_accessible_on_a_phone(club, phone):
    plan(club, details="Bring a pen.", times=2)
    club.api("cas", "agenda/1/coming", {})
    club.api("ann", "desk/published", {"kind": "agenda"})
    phone.visit(club, "ann")
    for path in "/agenda", "/agenda/1", "/desk/published", "/published/agenda":
        phone.open(path)
        phone.unfold()
        phone.assert_accessible()


def test_a_member_replaces_a_calendar_address_that_has_leaked(club):
    plan(club)
    first, of_dee = (club.api(name, "agenda")["calendar"] for name in ("cas", "dee"))
    cas = club.browser("cas")
    page = cas.submit(cas.get("/agenda"), "/agenda/calendar")
    assert "has a new address" in page.text
    second = page.soup.select_one("#calendar")["value"]
    third = club.api("cas", "agenda/calendar", {})["calendar"]
    statuses = [fetch("GET", address).status for address in (first, second, third, of_dee)]
    assert statuses == [404, 404, 200, 200]
    club.api("cas", "account/erase", {"confirm": "cas"})
    assert club.query("SELECT name FROM note WHERE name LIKE 'calendar%'") == [("calendar_secret",)]
