-- One upload or command that added results or members, so that it can be undone as a whole.
CREATE TABLE import (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- so that a stale page can't undo a newer one
    subject TEXT NOT NULL CHECK (subject IN ('results', 'members')),
    at INTEGER NOT NULL,
    added INTEGER NOT NULL, -- how many results or members
    undone INTEGER -- when; NULL while it stands
) STRICT;

CREATE TABLE import_result (
    result INTEGER PRIMARY KEY REFERENCES result ON DELETE CASCADE,
    import INTEGER NOT NULL REFERENCES import
) STRICT;
CREATE INDEX import_result_by_import ON import_result (import);

CREATE TABLE import_member (
    import INTEGER NOT NULL REFERENCES import,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    was_past INTEGER NOT NULL, -- the row took over a past member
    PRIMARY KEY (member, import)
) STRICT, WITHOUT ROWID;
CREATE INDEX import_member_by_import ON import_member (import);

-- The fingerprints below are HMACs with this key. A text can't be read from its fingerprint, but
-- whoever has the database can test a guess.
CREATE TABLE import_key (key TEXT NOT NULL) STRICT;

-- The result that a line of a list stands for, whatever has happened to it or its players since.
CREATE TABLE import_line (
    fingerprint TEXT NOT NULL, -- of the line's day, game, names and outcome
    result INTEGER NOT NULL REFERENCES result ON DELETE CASCADE,
    PRIMARY KEY (fingerprint, result)
) STRICT, WITHOUT ROWID;
CREATE INDEX import_line_by_result ON import_line (result);

-- Who last had a name that was changed, merged or erased, so that an import doesn't bring it back.
CREATE TABLE former_name (
    fingerprint TEXT PRIMARY KEY,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX former_name_by_member ON former_name (member);

-- Without these, removing each result, game or past member would read a whole table.
CREATE INDEX claim_by_result ON claim (result) WHERE result IS NOT NULL;
CREATE INDEX archive_feat_by_member ON archive_feat (member) WHERE member IS NOT NULL;
