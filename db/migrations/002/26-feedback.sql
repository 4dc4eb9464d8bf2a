-- The question that was put to a game's players when it ended.
CREATE TABLE feedback_question (
    game INTEGER PRIMARY KEY REFERENCES game,
    text TEXT NOT NULL -- '' is the default question, in each reader's language
) STRICT;

CREATE TABLE feedback (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- a changed answer gets a new one
    game INTEGER NOT NULL REFERENCES feedback_question,
    member INTEGER NOT NULL REFERENCES member,
    text TEXT NOT NULL,
    at INTEGER NOT NULL,
    UNIQUE (member, game)
) STRICT;
