CREATE TABLE member (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE, -- the name with its case folded: "Zoë" and "ZOË" are one name
    email TEXT NOT NULL COLLATE NOCASE, -- a household may share one; '' gets no mail
    language TEXT NOT NULL,
    timezone TEXT, -- NULL is the club's
    organiser INTEGER NOT NULL,
    bot TEXT, -- the name of the engine's bot that plays for this member; NULL for a person
    -- Only the active play, sign in and are found by name. 'past' is a name in imported games.
    standing TEXT NOT NULL DEFAULT 'active'
        CHECK (standing IN ('active', 'past', 'erased')),
    joined INTEGER NOT NULL,
    signed_in INTEGER, -- when they last used a link to sign in
    moved INTEGER -- when they last made a move
) STRICT;
CREATE INDEX member_by_email ON member (email);

CREATE TABLE credential (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- so that a stale page can't revoke a newer one
    hash TEXT NOT NULL UNIQUE, -- of the secret, which is not stored
    kind TEXT NOT NULL CHECK (kind IN ('link', 'session', 'api', 'address')),
    member INTEGER NOT NULL REFERENCES member,
    label TEXT NOT NULL, -- helps its owner to tell it from the others; for 'address', the new one
    created INTEGER NOT NULL,
    expires INTEGER NOT NULL
) STRICT;
CREATE INDEX credential_by_member ON credential (member, kind);
CREATE INDEX credential_by_expiry ON credential (expires);

-- Someone who asks to join. There are never more than a few dozen.
CREATE TABLE application (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    email TEXT NOT NULL COLLATE NOCASE,
    mailbox TEXT NOT NULL, -- the address without dots and +tag, to count the requests to one person
    language TEXT NOT NULL,
    hash TEXT NOT NULL, -- of the secret in the mailed link
    -- 'asked' until that link is used; then 'waiting' for an organiser
    state TEXT NOT NULL DEFAULT 'asked' CHECK (state IN ('asked', 'waiting', 'declined')),
    name TEXT NOT NULL DEFAULT '',
    note TEXT NOT NULL DEFAULT '', -- what they wrote to the organisers
    at INTEGER NOT NULL
) STRICT;
