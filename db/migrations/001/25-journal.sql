-- What organisers did, and why.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    organiser INTEGER REFERENCES member, -- NULL is a command on the club's machine
    -- A phrase as JSON. Its holes {game} and {member} are filled from the columns below, so that it
    -- holds no name, which would outlive an erasure.
    deed TEXT NOT NULL,
    game INTEGER REFERENCES game,
    member INTEGER REFERENCES member,
    reason TEXT NOT NULL
) STRICT;
CREATE INDEX journal_by_game ON journal (game) WHERE game IS NOT NULL;
CREATE INDEX journal_by_member ON journal (member) WHERE member IS NOT NULL;
