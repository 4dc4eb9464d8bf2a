-- An open offer is an invitation too: one whose seats any member can take.
CREATE TABLE invitation (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    host INTEGER NOT NULL REFERENCES member,
    kind TEXT NOT NULL,
    options TEXT NOT NULL, -- a JSON object of strings
    clock TEXT NOT NULL,
    games INTEGER NOT NULL, -- more than 1 is a match
    by_lot INTEGER NOT NULL, -- else the seats follow guest.position
    offer INTEGER NOT NULL,
    rematch_of INTEGER REFERENCES game,
    created INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    -- NULL while it is open
    outcome TEXT CHECK (outcome IN ('started', 'declined', 'withdrawn', 'expired')),
    game INTEGER REFERENCES game -- of a match, the first
) STRICT;
CREATE INDEX invitation_on_offer ON invitation (id) WHERE offer AND outcome IS NULL;
CREATE INDEX invitation_by_rematch ON invitation (rematch_of) WHERE rematch_of IS NOT NULL;

-- Everyone who would play, the host too.
CREATE TABLE guest (
    invitation INTEGER NOT NULL REFERENCES invitation,
    position INTEGER NOT NULL,
    member INTEGER REFERENCES member, -- NULL is an offer's free seat
    answer TEXT CHECK (answer IN ('yes', 'no')),
    PRIMARY KEY (invitation, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX guest_by_member ON guest (member, invitation);

-- Its games are those with contest = 'match' and this contest_id. The score follows from them.
CREATE TABLE game_match (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    options TEXT NOT NULL,
    clock TEXT NOT NULL,
    length INTEGER NOT NULL, -- in games
    first INTEGER NOT NULL REFERENCES member, -- has seat 1 in the odd games
    second INTEGER NOT NULL REFERENCES member,
    given_up_by INTEGER REFERENCES member, -- loses the games that had not started
    started INTEGER NOT NULL,
    ended INTEGER
) STRICT;
CREATE INDEX match_by_first ON game_match (first);
CREATE INDEX match_by_second ON game_match (second);
