-- No standings are stored: they follow from the games, so a correction needs no replay here.
CREATE TABLE tournament (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    options TEXT NOT NULL, -- a JSON object of strings
    clock TEXT NOT NULL,
    twice INTEGER NOT NULL, -- a double round robin
    organiser INTEGER REFERENCES member,
    status TEXT NOT NULL DEFAULT 'signup'
        CHECK (status IN ('signup', 'playing', 'finished', 'cancelled')),
    starts INTEGER, -- when sign-up is to close, or did; NULL waits for an organiser
    ended INTEGER,
    -- A pool is one round robin. Pools 1 to `groups` come first, and with several a final follows.
    groups INTEGER NOT NULL DEFAULT 0,
    pools INTEGER NOT NULL DEFAULT 0, -- how many have started
    winners TEXT NOT NULL DEFAULT '[]' -- a JSON list of the members last announced as such
) STRICT;
CREATE INDEX tournament_by_status ON tournament (status, id);

CREATE TABLE entrant (
    id INTEGER PRIMARY KEY, -- the order of signing up
    tournament INTEGER NOT NULL REFERENCES tournament,
    member INTEGER NOT NULL REFERENCES member,
    withdrawn INTEGER NOT NULL DEFAULT 0, -- after the start; before it, the row goes
    UNIQUE (tournament, member)
) STRICT;
CREATE INDEX entrant_by_member ON entrant (member, tournament);

CREATE TABLE pool_player (
    tournament INTEGER NOT NULL REFERENCES tournament,
    pool INTEGER NOT NULL,
    number INTEGER NOT NULL, -- in the Berger table
    member INTEGER NOT NULL REFERENCES member,
    struck INTEGER NOT NULL DEFAULT 0, -- withdrew before finishing half of this pool's games
    PRIMARY KEY (tournament, pool, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE pool_game (
    game INTEGER PRIMARY KEY REFERENCES game,
    tournament INTEGER NOT NULL REFERENCES tournament,
    pool INTEGER NOT NULL,
    round INTEGER NOT NULL
) STRICT;
CREATE INDEX pool_game_by_pool ON pool_game (tournament, pool);
