-- The games in which a bot has a move to make or an offer to answer, served in the order of id.
CREATE TABLE bot_call (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL UNIQUE REFERENCES game ON DELETE CASCADE,
    due INTEGER NOT NULL -- 0 is at once; later after a failure
) STRICT;
CREATE INDEX bot_call_by_due ON bot_call (due);
CREATE INDEX member_by_bot ON member (bot) WHERE bot IS NOT NULL;

-- A cache: a row that is deleted is made again when its game's replay is next asked for.
CREATE TABLE review (
    game INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
    marks TEXT NOT NULL -- JSON: [{number (of the event), better (a canonical move), gain}]
) STRICT;
