"""The check on the order of the rooms finds what it should."""

import subprocess
from pathlib import Path

import pytest

CHECK = Path(__file__).resolve().parents[2] / "contrib" / "check-rooms"


@pytest.mark.parametrize(
    "path, line, fault",
    [
        ("daemon/web/a.c", '#include "daemon/club/ladder.h"', ""),
        ("daemon/mail/in/a.c", '#include "daemon/mail/out/draft.h"', ""),
        ("daemon/club/a.c", "db_ladder(tx->db, id);", ""),
        ("daemon/model/a.c", '#include "daemon/club/ladder.h"', "model may not use club"),
        ("daemon/query/a.h", '#include "daemon/club/ladder.h"', "query may not use club"),
        ("engine/a.c", '#include "db/db.h"', "engine may not use db"),
        ("daemon/web/a.c", "db_ladder(handle, id);", "web must ask club or query"),
        ("daemon/mail/a.c", "member_find(tx->db, name);", "mail must ask club or query"),
        ("daemon/core/a.c", "", "core is not a room"),
    ],
)
def test_a_room_uses_only_those_below_it(tmp_path, path, line, fault):
    (tmp_path / path).parent.mkdir(parents=True)
    (tmp_path / path).write_text(f"{line}\n")
    done = subprocess.run([CHECK, path], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == bool(fault)
    assert fault in done.stderr
