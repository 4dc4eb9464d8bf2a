"""A finished game's record, and `turnpost verify`."""

import copy
import hashlib
import json
import subprocess

import jsonschema
import pytest

from club import seed
from endings import WAYS, begun, resigned

BRIEF = "format game rules options seed_hash players events scores winners ending".split()


@pytest.fixture
def verify(binary, tmp_path):
    def run(*records, encoding="utf-8"):
        paths = [tmp_path / f"record-{number}.json" for number in range(len(records))]
        for path, record in zip(paths, records):
            path.write_text(json.dumps(record, indent=1), encoding)
        return subprocess.run([binary, "verify", *paths], capture_output=True, text=True)

    return run


@pytest.fixture
def record(club):
    game = begun(club, seed=seed(1))
    game = resigned(club, club.play(club.play(game, "swap 1 2")))
    return club.api("cas", f"games/{game['id']}/record")


def test_every_way_to_end_gives_a_record_that_verifies(club, verify):
    schema = club.api(None, "record.schema.json")
    for ending, way in WAYS:
        game = way(club)
        record = club.api("dee", f"games/{game['id']}/record")
        assert record["ending"] == ending
        assert all(record[key] == game[key] for key in ["scores", "winners", "seed_hash"])
        jsonschema.validate(record, schema)
        assert verify(record).stderr == ""
    club.run("check")


def test_the_result_mail_attaches_the_record(club, record):
    [attached] = club.mail(to="bob", kind="result").iter_attachments()
    assert json.loads(attached.get_content()) == record


def changed(value):
    if isinstance(value, bool) or value is None:
        return not value
    if isinstance(value, int):
        return value + 1
    return value[:-1] + ("1" if value.endswith("0") else "0")


def tamperings(record):
    """The record with each one value changed, removed, or added."""

    def places(value, path):
        if isinstance(value, (dict, list)):
            for key in value if isinstance(value, dict) else range(len(value)):
                yield path, key
                yield from places(value[key], [*path, key])

    for path, key in places(record, []):
        for how in "change", "remove", "double":
            tampered = holder = copy.deepcopy(record)
            for step in path:
                holder = holder[step]
            if how == "remove":
                del holder[key]
            elif how == "double" and isinstance(holder, list):
                holder.insert(key, holder[key])
            elif how == "double":
                holder[f"{key}2"] = holder[key]
            elif isinstance(holder[key], (dict, list)):
                continue
            else:
                holder[key] = changed(holder[key])
            yield tampered


def test_each_single_tampering_is_caught(record, verify):
    tampered = list(tamperings(record))
    done = verify(*tampered)
    assert len(tampered) > 150
    assert (done.returncode, done.stdout) == (1, "")
    assert len(done.stderr.splitlines()) == len(tampered)


def test_verify_names_the_first_thing_that_is_wrong(record, verify):
    def complaint(**changes):
        return verify(record | changes).stderr

    def with_item(name, index, **changes):
        items = copy.deepcopy(record[name])
        items[index].update(changes)
        return complaint(**{name: items})

    other = record["options"] | {"seed": seed(2)}
    assert "seed’s hash is wrong" in complaint(options=other)
    other_hash = hashlib.sha256(seed(2).encode()).hexdigest()
    assert "first draw is wrong" in complaint(options=other, seed_hash=other_hash)
    assert "Event 2, a move by" in with_item("events", 1, move="red-circle@9,9")
    assert "score of event 2 is wrong" in with_item("log", 1, points=99)
    assert "draw after event 3 is wrong" in with_item("log", 2, hand="red-star")
    assert "final scores are wrong" in complaint(scores=[0, 99])
    assert "winners are wrong" in complaint(winners=["bob"])
    assert "not over" in complaint(events=record["events"][:-1])
    assert "digest is wrong" in complaint(ended="2001-01-01T00:00:00Z")
    assert "newer turnpost" in complaint(format=2)


def digest_of(record):
    rest = {key: value for key, value in record.items() if key != "digest"}
    text = json.dumps(rest, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(text.encode()).hexdigest()


def test_a_record_may_be_brief_or_saved_anew(record, verify):
    assert verify({key: record[key] for key in BRIEF}).returncode == 0
    for encoding in "utf-8-sig", "utf-16":
        assert verify(dict(sorted(record.items())), encoding=encoding).returncode == 0
    assert record["digest"] == digest_of(record)


def test_places_that_were_awarded_must_still_have_a_winner(record, verify):
    for places, winners, code in ([1, 1], ["ann", "bob"], 0), ([0, 0], [], 1), ([2, 2], [], 1):
        record.update(awarded=True, places=places, winners=winners)
        assert verify({**record, "digest": digest_of(record)}).returncode == code
