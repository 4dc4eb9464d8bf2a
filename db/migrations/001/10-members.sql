CREATE TABLE member (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE, -- the name with its case folded: "Zoë" and "ZOË" are one name
    email TEXT NOT NULL COLLATE NOCASE, -- a household may share one; '' gets no mail
    language TEXT NOT NULL,
    timezone TEXT, -- NULL is the club's
    organiser INTEGER NOT NULL,
    receipts INTEGER NOT NULL DEFAULT 1, -- whether a move by mail is answered
    bot TEXT, -- the name of the engine's bot that plays for this member; NULL for a person
    -- Only the active play, sign in and are found by name. 'past' is a name in imported games.
    standing TEXT NOT NULL DEFAULT 'active'
        CHECK (standing IN ('active', 'past', 'applicant', 'erased')),
    joined INTEGER NOT NULL,
    moved INTEGER -- when they last made a move
) STRICT;
CREATE INDEX member_by_email ON member (email);

CREATE TABLE credential (
    id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE, -- of the secret, which is not stored
    kind TEXT NOT NULL CHECK (kind IN ('link', 'session', 'api')),
    member INTEGER NOT NULL REFERENCES member,
    label TEXT NOT NULL, -- helps its owner to tell it from the others
    created INTEGER NOT NULL,
    expires INTEGER NOT NULL
) STRICT;
CREATE INDEX credential_by_member ON credential (member, kind);
CREATE INDEX credential_by_expiry ON credential (expires);
