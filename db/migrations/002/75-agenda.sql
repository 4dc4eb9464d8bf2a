-- A club evening, or anything else that members can come to.
CREATE TABLE agenda_item (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    place TEXT NOT NULL,
    details TEXT NOT NULL,
    starts INTEGER NOT NULL,
    ends INTEGER, -- NULL if no end was given
    cancelled INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0, -- counts the changes, for calendar programs
    changed INTEGER NOT NULL
) STRICT;
CREATE INDEX agenda_item_in_order ON agenda_item (starts);

CREATE TABLE agenda_answer (
    item INTEGER NOT NULL REFERENCES agenda_item,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    coming INTEGER NOT NULL,
    PRIMARY KEY (item, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX agenda_answer_by_member ON agenda_answer (member);

-- What anyone may read, also in a private club.
CREATE TABLE published (
    kind TEXT NOT NULL CHECK (kind IN ('ladder', 'tournament', 'agenda')),
    subject INTEGER NOT NULL, -- 0 for the agenda
    PRIMARY KEY (kind, subject)
) STRICT, WITHOUT ROWID;

-- The members whose names are left out of what is published.
CREATE TABLE unlisted (
    member INTEGER PRIMARY KEY REFERENCES member ON DELETE CASCADE
) STRICT;
