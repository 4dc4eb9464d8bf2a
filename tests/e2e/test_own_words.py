"""What members write in their own words reaches the command that they mean."""

import json

from endings import resigned

# Model-written and model-labelled: the command or the topic that is meant, and the mails.
REQUESTS = {
    "members": [
        "Who else is in the club?",
        "Wie zijn er allemaal lid?",
        "Could you send me the list of members",
    ],
    "standings": [
        "How am I doing on the ladder?",
        "Hoe staat het ervoor op de ladder?",
        "Mag ik de tussenstand even zien?",
    ],
    "tournaments": ["Are there any tournaments coming up?", "Komt er binnenkort nog een toernooi?"],
    "join-ladder": ["Please put me on the ladder", "Ik zou graag meedoen met de ladder."],
    "leave-ladder": ["Take me off the ladder please, I'm too busy", "Ik wil stoppen met de ladder"],
    "opponents": ["Who am I allowed to challenge?", "Wie mag ik eigenlijk uitdagen?"],
    "challenge": ["I'd like to challenge Bram for his place", "Ik daag Bram uit!"],
    "enter-tournament": [
        "Sign me up for the winter tournament",
        "Schrijf mij maar in voor het toernooi",
    ],
    "leave-tournament": [
        "I have to pull out of the tournament, sorry",
        "Ik wil me afmelden voor het toernooi",
    ],
    "offer": ["Anyone fancy a game of qwirkle?", "Wie heeft er zin in een potje qwirkle?"],
    "offers": ["Is anybody looking for a game?", "Zijn er nog open partijen?"],
    "take-offer": ["I'll take Bram's offer", "Ik neem het aanbod van Bram aan"],
    "invite": [
        "Can I have a game of qwirkle against Bram?",
        "Ik wil graag een potje domino tegen de computer spelen",
        "Start a new qwirkle game with Bram, 3 days per move",
    ],
    "rematch": ["Fancy another game?", "Nog een potje?"],
    "result": [
        "Bram and I played qwirkle last night, I got 120 and he got 98",
        "Gisteren met qwirkle van Bram gewonnen met 120-98",
        "I beat Bram 120-98",
    ],
    "give-time": ["Bram can have some extra time", "Geef Bram maar wat extra tijd"],
    "book-leave": [
        "I'm on holiday from 3 to 17 July",
        "Ik ben volgende week op vakantie",
        "We zijn tot 12 januari weg",
    ],
    "archive": ["Show me my old games against Bram", "Welke partijen heb ik van Bram gewonnen?"],
    "game": ["Can I have a look at game 1?", "Laat partij 1 eens zien"],
    "rules": ["How do you play qwirkle?", "Hoe werkt het kwantumspel?"],
    "moves": ["What are my options?", "Welke zetten kan ik doen?"],
    "language": ["Could you write to me in Dutch?", "Ik wil de mails liever in het Engels"],
    "daily-mail": ["Just one mail a day please", "Ik wil maar één mail per dag"],
    "offer-mails": ["Let me know when someone offers a game"],
    "organisers": [
        "Please tell the organiser that I can't come on Thursday",
        "Vraag voor de organisatie: wanneer is de clubavond?",
    ],
    "profile": ["What's my rating at the moment?", "Hoe hoog is mijn rating nu?"],
}
# Written after the lists were fitted to those above.
LATER_REQUESTS = {
    "tournaments": ["When does the next tournament start?"],
    "standings": ["Who's top of the ladder these days?"],
    "leave-tournament": [
        "Schrijf mij maar uit voor het toernooi",
        "Ik kan toch niet meedoen aan het toernooi",
    ],
    "offer": ["Is anyone up for a game of kwantum?"],
    "receipts": ["Stop sending me receipts"],
    "invite": ["Set me up with a game against the computer"],
    "rules": ["Wat zijn de regels van domino?"],
    "settings": ["How many holiday days have I got left?"],
    "unclear": ["Are you in the tournament?", "What a game, a club record!", "Who wants tea?"],
}
ANSWERS = {
    "accepted": ["Sure, count me in!", "Ja hoor, prima"],
    "declined": ["No thanks, not this time", "Nee, deze keer sla ik over"],
}


def answer_to(club, mail, typed):
    """The command that the answer asks about, or the topic that it shows, or else its kind."""
    club.query("UPDATE mail SET created = created - 2 * 86400")  # clear of the daily bounds
    [(before,)] = club.query("SELECT max(id) FROM mail")
    club.reply(mail, typed)
    found = []
    for kind, data in club.query("SELECT kind, data FROM mail WHERE id > ?", before):
        data = json.loads(data or "{}")
        about = data.get("call") or data.get("choice") or data.get("asked") or {}
        found.append(about.get("command") or about.get("topic") or kind)
    return found


def busy_club(club):
    """Cas can do everything. Returns the mails of a finished game and of a turn."""
    club.add("Bram de Wit", email="bram@club.test")
    pair = ["Bram de Wit", "cas"]
    resigned(club, club.play(club.play(club.new_game(pair))), pair[0])
    for what, name in zip(["ladders"] * 2 + ["tournaments"] * 2, ["A", "B", "Spring", "Winter"]):
        club.api("ann", what, {"name": name, "game": "qwirkle"}, 201)
    for name in pair:
        club.api(name, "ladders/1/members", {})
        body = {"game": "qwirkle", "players": pair, "clock": "move=3d"}
        game = club.api("ann", "games", body, 201)
        game = game if game["on_turn"] == name else club.play(game)
    club.api("cas", "tournaments/1/enter", {})
    club.api(pair[0], "offers", {"game": "qwirkle"}, 201)
    return club.mail(to="cas", kind="result"), club.turn_mail(game)


def test_requests_reach_their_command(club):
    result, turn = busy_club(club)
    missed = [
        f"{typed}: {found}"
        for meant, mails in [*REQUESTS.items(), *LATER_REQUESTS.items()]
        for typed in mails
        if (found := answer_to(club, turn if meant == "moves" else result, typed)) != [meant]
    ]
    assert not missed, "\n".join(missed)


def test_plain_answers_answer_an_invitation(club):
    mails = [(typed, outcome) for outcome in ANSWERS for typed in ANSWERS[outcome]]
    for count, (typed, outcome) in enumerate(mails, 1):
        club.api("ann", "invitations", {"game": "qwirkle", "players": ["ann", "cas"]}, 201)
        assert club.reply(club.mail(count, to="cas", kind="invitation"), typed) == outcome, typed
