-- What a player jots down about a game. Nobody else is ever shown it.
CREATE TABLE game_note (
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    game INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    text TEXT NOT NULL, -- never empty
    PRIMARY KEY (member, game)
) STRICT;
CREATE INDEX game_note_by_game ON game_note (game);
