-- One sitting of a tournament at tables. It has the rounds from `first_round` to the one before
-- the next evening's. Only a tournament's last evening can be open.
CREATE TABLE evening (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament INTEGER NOT NULL REFERENCES tournament,
    first_round INTEGER NOT NULL,
    began INTEGER NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0 -- by an organiser; it is also over once its tournament is
) STRICT;
CREATE INDEX evening_by_tournament ON evening (tournament, id);

-- Who is there now, for the next round. The boards say who played.
CREATE TABLE evening_presence (
    evening INTEGER NOT NULL REFERENCES evening,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    PRIMARY KEY (evening, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX evening_presence_by_member ON evening_presence (member);
