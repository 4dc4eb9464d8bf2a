-- A game that the club plays only at tables, such as chess. Its name is the `kind` of its results,
-- ratings, ladders and tournaments.
CREATE TABLE other_game (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE
) STRICT;
