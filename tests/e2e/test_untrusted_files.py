"""Files from elsewhere are never misread, and can't steer the terminal that shows the refusal."""

import json
import subprocess

import pytest

from endings import begun, resigned


@pytest.mark.parametrize("score", ["２４５", "٢٤٥", "2４5"])
def test_a_score_in_another_scripts_digits_is_refused_and_not_read_as_nought(
    folder, tmp_path, score
):
    file = tmp_path / "results.csv"
    folder.add("ann")
    for header, cells in ("score 1,score 2", f"{score},230"), ("result", f"{score}-230"):
        file.write_text(f"date,game,player 1,player 2,{header}\n2020-03-17,qwirkle,a,b,{cells}\n")
        assert f"Line 2: “{score}” is not a score" in folder.run("import", file, expect=1).stderr


def test_a_refusal_quotes_a_record_on_one_line_without_control_codes(club, tmp_path):
    record = club.api("ann", f"games/{resigned(club, begun(club))['id']}/record")
    record["events"][0]["move"] = "\x1b[2Kfine\ngame.json: ok."
    (tmp_path / "game.json").write_text(json.dumps(record))
    done = subprocess.run(
        [club.binary, "verify", tmp_path / "game.json"], capture_output=True, text=True
    )
    assert (
        done.returncode == 1 and "fine game.json" in done.stderr and done.stderr[:-1].isprintable()
    )
