-- A game played at a table, as somebody entered it. It becomes a result once it is confirmed.
CREATE TABLE claim (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    variant TEXT, -- NULL if none was named
    day TEXT NOT NULL, -- as entered: '2026-03-17'
    played INTEGER NOT NULL, -- an instant on that day, for the order of results
    entered_by INTEGER NOT NULL REFERENCES member,
    status TEXT NOT NULL DEFAULT 'waiting'
        CHECK (status IN ('waiting', 'confirmed', 'rejected', 'withdrawn')),
    answered_by INTEGER REFERENCES member,
    result INTEGER REFERENCES result
) STRICT;
CREATE INDEX claim_waiting ON claim (id) WHERE status = 'waiting';

CREATE TABLE claim_seat (
    claim INTEGER NOT NULL REFERENCES claim,
    seat INTEGER NOT NULL, -- from 1
    member INTEGER NOT NULL REFERENCES member,
    score INTEGER NOT NULL,
    PRIMARY KEY (claim, seat)
) STRICT, WITHOUT ROWID;
