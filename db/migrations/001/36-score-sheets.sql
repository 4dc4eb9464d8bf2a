-- A game at a real table whose score is kept here, turn by turn.
CREATE TABLE score_sheet (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    keeper INTEGER NOT NULL REFERENCES member, -- who started it; need not be a player
    started INTEGER NOT NULL,
    moves TEXT NOT NULL DEFAULT '', -- canonical texts, joined by ';'
    claim INTEGER REFERENCES claim -- what it was last saved as
) STRICT;
CREATE INDEX score_sheet_by_keeper ON score_sheet (keeper);

CREATE TABLE score_sheet_seat (
    sheet INTEGER NOT NULL REFERENCES score_sheet,
    seat INTEGER NOT NULL, -- from 1
    member INTEGER NOT NULL REFERENCES member,
    PRIMARY KEY (sheet, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX score_sheet_seat_by_member ON score_sheet_seat (member);
