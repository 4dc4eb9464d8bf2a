"""Text is sent compressed, unless its size could tell another site a secret."""

from positions import path_of, qwirkle_after

GZIP = {"Accept-Encoding": "gzip, deflate, br"}


def is_compressed(browser, path, headers):
    return browser.request("GET", path, headers=headers).headers["Content-Encoding"] == "gzip"


def test_text_is_compressed_for_those_who_accept_it(club):
    path, browser = path_of(qwirkle_after(club, 1)), club.browser("ann")
    for url in (path, f"{path}/board.svg", "/static/turnpost.css", "/static/page.js"):
        plain, packed = browser.get(url), browser.request("GET", url, headers=GZIP)
        assert packed.keyless == plain.keyless and packed.sent < plain.sent * 0.6
        assert plain.headers["Vary"] == packed.headers["Vary"] == "Accept-Encoding"
    assert not is_compressed(browser, f"{path}/board.png", GZIP)
    for accepted in ("identity", "br, gzip;q=0", "gzip; q=0.0", "gzipped", ""):
        assert not is_compressed(browser, path, {"Accept-Encoding": accepted})
    assert is_compressed(browser, path, {"Accept-Encoding": "br;q=1, GZIP;q=0.5"})


def test_text_that_another_site_chose_is_not_compressed_beside_secrets(club):
    path, browser = path_of(qwirkle_after(club, 1)), club.browser("ann")
    for site in ("cross-site", "same-site"):
        foreign = GZIP | {"Sec-Fetch-Site": site}
        assert is_compressed(browser, path, foreign)
        assert not is_compressed(browser, f"{path}?draft=guess", foreign)
        assert not is_compressed(browser, "/members/guess", foreign)
    own = GZIP | {"Sec-Fetch-Site": "same-origin"}
    assert is_compressed(browser, f"{path}?draft=guess", own)


def test_the_size_of_a_members_answer_varies(club):
    path, browser = path_of(qwirkle_after(club, 1)), club.browser("ann")
    sizes = {browser.request("GET", f"{path}/board.svg", headers=GZIP).sent for _ in range(20)}
    assert max(sizes) - min(sizes) > 20
