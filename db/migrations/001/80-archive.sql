-- Each result is filed under a tag for every search that finds it, in order of ending. So a search
-- reads only the rows that it shows.
CREATE TABLE archive_tag (
    tag TEXT NOT NULL,
    ended INTEGER NOT NULL,
    result INTEGER NOT NULL,
    PRIMARY KEY (tag, ended, result)
) STRICT, WITHOUT ROWID;

-- What could be a club record: a result's highest score, its best turn and so on.
CREATE TABLE archive_feat (
    result INTEGER NOT NULL REFERENCES result,
    name TEXT NOT NULL, -- the code of its label
    kind TEXT NOT NULL,
    value INTEGER NOT NULL,
    member INTEGER REFERENCES member, -- NULL if it belongs to the whole game
    event INTEGER, -- the number of the move, if it was one
    ended INTEGER NOT NULL,
    PRIMARY KEY (result, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX archive_feat_best ON archive_feat (kind, name, value DESC, ended);

-- What an imported game's record said of where it came from.
CREATE TABLE imported_game (
    game INTEGER PRIMARY KEY REFERENCES game,
    record TEXT, -- the record's id; NULL for a brief one
    club TEXT,
    contest TEXT,
    contest_name TEXT
) STRICT;
-- To find a record's game if it is here already.
CREATE INDEX game_by_seed ON game (substr(seed, 1, 8));
