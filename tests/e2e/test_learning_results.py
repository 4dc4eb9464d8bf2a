"""A result of a variant for learning is not rated, however it comes in."""

from club import Club
from letters import text_of

RATED_OR_NOT = "SELECT unrated FROM result ORDER BY unrated"


def test_domino_at_a_table_is_not_rated_here_or_after_moving_the_archive(club, tmp_path):
    ann = club.browser("ann")
    page = ann.get("/results/new")
    assert "Domino" in page.soup.select_one('option[value="kwantum/domino"]').text
    ann.submit(page, "/results/new", game="kwantum/domino", player=["ann", "cas"], score=[9, 4])
    assert "This variant is not rated." in text_of(club.mail(to="cas", kind="table-result"))
    entry = {"game": "kwantum", "players": ["ann", "cas"], "scores": [9, 4]}
    same = club.api("cas", "table-results", entry | {"variant": "domino"}, 201)
    assert (same["variant"], same["status"]) == ("domino", "confirmed")
    usual = club.api("ann", "table-results", entry, 201)
    club.api("cas", f"table-results/{usual['id']}/confirm", {})
    assert club.query(RATED_OR_NOT) == [(None,), ("learning",)]

    club.run("export", tmp_path / "site")
    with Club(club.binary, tmp_path / "other") as other:
        other.run("import", tmp_path / "site")
        assert other.query(RATED_OR_NOT) == [(None,), ("learning",)]
