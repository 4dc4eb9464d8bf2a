-- A game is its options, its seed and its events. The turn, scores and places are summaries for
-- lists, which replaying the events gives again.
CREATE TABLE game (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- a game's address is never used again
    kind TEXT NOT NULL,
    rules INTEGER NOT NULL, -- the version of that game's rules
    options TEXT NOT NULL, -- a JSON object of strings, without players and seed
    seed TEXT NOT NULL, -- secret until the end
    chosen_seed INTEGER NOT NULL,
    clock TEXT NOT NULL, -- such as 'bank=7d+1d'
    contest TEXT CHECK (contest IN ('ladder', 'tournament', 'match')), -- NULL is a friendly game
    contest_id INTEGER,
    started INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    on_turn INTEGER NOT NULL, -- a seat, or 0 at the end
    turn_began INTEGER NOT NULL,
    ending TEXT CHECK (ending IN ('played', 'resigned', 'timeout', 'agreed', 'void')),
    ended INTEGER
) STRICT;
CREATE INDEX game_running ON game (id) WHERE ending IS NULL;
CREATE INDEX game_by_kind ON game (kind, id);
CREATE INDEX game_by_contest ON game (contest, contest_id, id) WHERE contest IS NOT NULL;

CREATE TABLE seat (
    game INTEGER NOT NULL REFERENCES game,
    seat INTEGER NOT NULL, -- from 1
    member INTEGER NOT NULL REFERENCES member,
    score INTEGER NOT NULL DEFAULT 0,
    place INTEGER, -- NULL while the game runs; 1 wins; 0 in a void game
    gone INTEGER NOT NULL DEFAULT 0, -- resigned or timed out
    agrees INTEGER NOT NULL DEFAULT 0, -- offers to stop and count
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seat_by_member ON seat (member, game);
CREATE INDEX seat_playing ON seat (member, game) WHERE place IS NULL;
CREATE INDEX seat_gone ON seat (member, game) WHERE gone;

CREATE TABLE event (
    game INTEGER NOT NULL REFERENCES game,
    number INTEGER NOT NULL, -- from 1
    -- For a longer IN list, SQLite would build a table at every move.
    kind TEXT NOT NULL CHECK (kind = 'move' OR kind IN ('resign', 'timeout', 'agree', 'forfeit')),
    seat INTEGER NOT NULL,
    move TEXT, -- canonical text
    at INTEGER NOT NULL,
    PRIMARY KEY (game, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE chat (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- a mail names its lines by it
    game INTEGER NOT NULL REFERENCES game,
    member INTEGER NOT NULL REFERENCES member,
    events INTEGER NOT NULL, -- how many the game had by then
    text TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX chat_by_game ON chat (game);
CREATE INDEX chat_by_member ON chat (member);
