-- Mail that is owed, and afterwards what its reply token and link stand for.
CREATE TABLE mail (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token TEXT NOT NULL UNIQUE, -- in Reply-To and Message-ID, so it must be read back
    link_secret TEXT, -- the secret in its links, kept only until the mail is settled
    link_hash TEXT NOT NULL,
    member INTEGER REFERENCES member, -- NULL for somebody who is not a member yet
    address TEXT COLLATE NOCASE, -- where it goes; NULL is the member's address at that time
    sent_to TEXT COLLATE NOCASE, -- where it was last tried
    kind TEXT NOT NULL, -- X-Turnpost-Kind, and the name of its template
    game INTEGER REFERENCES game,
    turn INTEGER, -- the turn that a reply is a move for
    events INTEGER, -- the game is shown as it was after this many
    invitation INTEGER REFERENCES invitation,
    perishable INTEGER NOT NULL, -- dropped if its turn or invitation has passed before it is sent
    -- 2 is tried even at a paused address. 1 is an answer. Both go before 0: somebody waits.
    urgency INTEGER NOT NULL,
    data TEXT, -- a JSON object for its template
    answers TEXT, -- a JSON list: the References of the mail that it answers, then that mail's id
    created INTEGER NOT NULL,
    -- 'held' waits for its member's digest, and 'enclosed' is part of one.
    state TEXT NOT NULL CHECK ( -- a short IN list is much quicker than a long one
        state IN ('owed', 'sent') OR state IN ('dropped', 'failed') OR state IN ('held', 'enclosed')
    ),
    digest INTEGER REFERENCES mail ON DELETE SET NULL,
    due INTEGER NOT NULL, -- the next try; afterwards, when it was settled
    tries INTEGER NOT NULL DEFAULT 0,
    trouble TEXT -- why the last try failed
) STRICT;
CREATE INDEX mail_owed ON mail (urgency DESC, due) WHERE state = 'owed';
CREATE INDEX mail_failed ON mail (due) WHERE state = 'failed';
-- Not by member first: moves that commit together would then each change another page. So a
-- member's download, erasure and ending of their links read the whole table, which is kept short.
CREATE INDEX mail_by_game ON mail (game, member);
CREATE INDEX mail_held ON mail (member) WHERE state = 'held';
CREATE INDEX mail_of_chat ON mail (member, created) WHERE kind = 'chat';
CREATE INDEX mail_by_digest ON mail (digest) WHERE digest IS NOT NULL;

-- What mail a member wants. Without a row, the defaults hold.
CREATE TABLE mail_habit (
    member INTEGER PRIMARY KEY REFERENCES member,
    habit TEXT NOT NULL DEFAULT 'turn' CHECK (habit IN ('turn', 'digest', 'none')),
    receipts INTEGER NOT NULL DEFAULT 1, -- whether a move by mail is answered
    confirm INTEGER NOT NULL DEFAULT 0, -- whether a move by mail is shown before it is played
    refreshed INTEGER -- when a mail without a token last brought them fresh turn mails
) STRICT;

-- Addresses that refused our mail for good.
CREATE TABLE mail_pause (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    address TEXT NOT NULL UNIQUE COLLATE NOCASE,
    since INTEGER NOT NULL,
    why TEXT NOT NULL -- in the mail server's words
) STRICT;

CREATE TABLE inbound (
    id INTEGER PRIMARY KEY,
    identity TEXT NOT NULL UNIQUE, -- the same for a mail that comes twice
    sender TEXT NOT NULL COLLATE NOCASE,
    member INTEGER REFERENCES member, -- whose token it carried
    received INTEGER NOT NULL,
    outcome TEXT NOT NULL
) STRICT;

-- The messages themselves, without attachments. They quote hands and tokens: never show them.
CREATE TABLE inbound_message (
    total INTEGER PRIMARY KEY, -- the bytes ever kept, up to this one's end; it makes the cap cheap
    inbound INTEGER NOT NULL UNIQUE REFERENCES inbound ON DELETE CASCADE,
    message BLOB NOT NULL
) STRICT;
