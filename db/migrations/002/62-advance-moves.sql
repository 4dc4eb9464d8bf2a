-- The answers that a player has left for the opponent's next moves. Nobody else is ever shown them.
-- A row goes when the game leaves its lines, or ends.
CREATE TABLE advance (
    game INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    turn INTEGER NOT NULL, -- the turn of each line's first move
    lines TEXT NOT NULL, -- JSON: a list of lists of canonical moves; never empty
    PRIMARY KEY (game, member)
) STRICT;
CREATE INDEX advance_by_member ON advance (member);

-- The turns in which such an answer was played. Its player was not there, so it is news to them.
CREATE TABLE advance_played (
    game INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    PRIMARY KEY (game, turn)
) STRICT, WITHOUT ROWID;
