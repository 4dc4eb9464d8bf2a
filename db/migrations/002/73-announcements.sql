-- What the organisers told the club. With neither a ladder nor a tournament it is for all members.
CREATE TABLE announcement (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    subject TEXT NOT NULL,
    text TEXT NOT NULL,
    ladder INTEGER REFERENCES ladder,
    tournament INTEGER REFERENCES tournament,
    at INTEGER NOT NULL,
    mailed_until INTEGER NOT NULL DEFAULT 0 -- its mail is queued for the members up to this id
) STRICT;

-- The club's logo, in at most one row. The front page's text and contact address are notes.
CREATE TABLE logo (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    checksum TEXT NOT NULL,
    png BLOB NOT NULL
) STRICT;

-- Whether a member wants the monthly mail, if the club sends one.
ALTER TABLE mail_habit ADD COLUMN monthly INTEGER NOT NULL DEFAULT 1;

-- From here on mail.urgency may be -1: an announcement or a monthly mail, which goes after all else.
