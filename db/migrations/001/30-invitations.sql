CREATE TABLE invitation (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    host INTEGER NOT NULL REFERENCES member,
    kind TEXT NOT NULL,
    options TEXT NOT NULL, -- a JSON object of strings
    by_lot INTEGER NOT NULL, -- else the seats follow guest.position
    created INTEGER NOT NULL,
    outcome TEXT, -- NULL while it is open; then 'started', 'declined' or 'withdrawn'
    game INTEGER REFERENCES game
) STRICT;

-- Everyone who would play, the host too.
CREATE TABLE guest (
    invitation INTEGER NOT NULL REFERENCES invitation,
    position INTEGER NOT NULL,
    member INTEGER NOT NULL REFERENCES member,
    answer TEXT CHECK (answer IN ('yes', 'no')),
    PRIMARY KEY (invitation, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX guest_by_member ON guest (member, invitation);
