-- Everything that has finished, with or without a game behind it. (ended, id) is the order of
-- ending. For a game, the ending and places here are also in its own rows.
CREATE TABLE result (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER UNIQUE REFERENCES game, -- NULL if only the outcome is known
    origin TEXT NOT NULL CHECK (origin IN ('here', 'table', 'import')),
    kind TEXT NOT NULL,
    ended INTEGER NOT NULL, -- a correction keeps it
    ending TEXT NOT NULL CHECK (ending IN ('played', 'resigned', 'timeout', 'agreed', 'void')),
    awarded INTEGER NOT NULL, -- an organiser set the places
    contest TEXT CHECK (contest IN ('ladder', 'tournament', 'match')),
    contest_id INTEGER,
    -- What stood in the way of rating it when it ended. No correction changes this.
    bar TEXT CHECK (bar IN ('seed', 'bot', 'seats', 'learning', 'no_move', 'timeout_again')),
    -- Why it is not rated now, or NULL if it is.
    unrated TEXT AS (CASE WHEN ending = 'void' THEN 'void'
                          WHEN awarded AND bar = 'timeout_again' THEN NULL ELSE bar END)
) STRICT;
CREATE INDEX result_in_order ON result (ended);
CREATE INDEX result_by_kind ON result (kind, ended);

CREATE TABLE result_seat (
    result INTEGER NOT NULL REFERENCES result,
    seat INTEGER NOT NULL, -- from 1
    member INTEGER NOT NULL REFERENCES member,
    score INTEGER, -- NULL if an old list gave only the winner
    place INTEGER NOT NULL, -- 1 wins, and equals share a place; 0 in a void result
    ended INTEGER NOT NULL, -- the result's, for the index
    PRIMARY KEY (result, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX result_seat_by_member ON result_seat (member, ended, result);

-- A player's rating after each rated result; their last row is their rating now. Replaying the
-- results gives all of it again.
CREATE TABLE rating (
    result INTEGER NOT NULL REFERENCES result,
    member INTEGER NOT NULL REFERENCES member,
    kind TEXT NOT NULL, -- the result's, as is the next, for the index
    ended INTEGER NOT NULL,
    was REAL NOT NULL, -- the rating before it
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    games INTEGER NOT NULL, -- rated ones, with this one
    PRIMARY KEY (result, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX rating_by_member ON rating (member, kind, ended, result);
