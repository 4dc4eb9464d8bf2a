-- The names and addresses that a member had before, so that their erasure finds what mentions them.
CREATE TABLE earlier_detail (
    id INTEGER PRIMARY KEY,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('name', 'address')),
    text TEXT NOT NULL COLLATE NOCASE,
    UNIQUE (member, kind, text)
) STRICT;

-- Format 1 kept earlier addresses only in the log of mail.
INSERT OR IGNORE INTO earlier_detail (member, kind, text)
SELECT member, 'address', sent_to FROM mail JOIN member ON member.id = mail.member
WHERE sent_to != email AND sent_to != '' AND kind != 'address-confirm' ORDER BY mail.id;
