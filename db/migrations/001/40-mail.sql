-- Mail that is owed, and afterwards what its reply token and link stand for.
CREATE TABLE mail (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    token TEXT NOT NULL UNIQUE, -- in Reply-To and Message-ID, so it must be read back
    link_secret TEXT, -- the secret in its links, kept only while the mail is owed
    link_hash TEXT NOT NULL,
    member INTEGER NOT NULL REFERENCES member,
    kind TEXT NOT NULL, -- X-Turnpost-Kind, and the name of its template
    game INTEGER REFERENCES game,
    turn INTEGER, -- the turn that a reply is a move for
    events INTEGER, -- the game is shown as it was after this many
    invitation INTEGER REFERENCES invitation,
    perishable INTEGER NOT NULL, -- dropped if its turn or invitation has passed before it is sent
    data TEXT, -- a JSON object for its template
    answers TEXT, -- a JSON list: the References of the mail that it answers, then that mail's id
    created INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'owed' CHECK (state IN ('owed', 'sent', 'dropped', 'failed')),
    due INTEGER NOT NULL, -- the next try; afterwards, when it was settled
    tries INTEGER NOT NULL DEFAULT 0,
    trouble TEXT -- why the last try failed
) STRICT;
CREATE INDEX mail_owed ON mail (due) WHERE state = 'owed';
CREATE INDEX mail_by_member ON mail (member);

CREATE TABLE inbound (
    id INTEGER PRIMARY KEY,
    identity TEXT NOT NULL UNIQUE, -- the same for a mail that comes twice
    sender TEXT NOT NULL,
    member INTEGER REFERENCES member, -- whose token it carried
    received INTEGER NOT NULL,
    outcome TEXT NOT NULL
) STRICT;
