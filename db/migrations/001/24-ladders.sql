CREATE TABLE ladder (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    options TEXT NOT NULL, -- a JSON object of strings
    clock TEXT NOT NULL,
    created INTEGER NOT NULL,
    season_ends INTEGER, -- NULL until an organiser sets it
    closed INTEGER NOT NULL DEFAULT 0 -- nobody joins or challenges
) STRICT;

-- Who is on a ladder now. Replaying ladder_step gives the rungs again.
CREATE TABLE rung (
    ladder INTEGER NOT NULL REFERENCES ladder,
    member INTEGER NOT NULL REFERENCES member,
    rung INTEGER NOT NULL, -- 1 is the top
    leaving INTEGER NOT NULL DEFAULT 0, -- goes once their games there have ended
    rested INTEGER, -- when a timeout rested them; it holds while this is after member.moved
    PRIMARY KEY (ladder, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX rung_by_member ON rung (member);

CREATE TABLE challenge (
    game INTEGER PRIMARY KEY REFERENCES game,
    ladder INTEGER NOT NULL REFERENCES ladder,
    challenger INTEGER NOT NULL REFERENCES member,
    defender INTEGER NOT NULL REFERENCES member,
    running INTEGER NOT NULL DEFAULT 1 -- as its game is, for the indexes
) STRICT;
CREATE INDEX challenge_by_pair ON challenge (ladder, challenger, defender);
CREATE INDEX challenge_out ON challenge (ladder, challenger) WHERE running;
CREATE INDEX challenge_in ON challenge (ladder, defender) WHERE running;

-- A ladder's history, in the order of id.
CREATE TABLE ladder_step (
    id INTEGER PRIMARY KEY,
    ladder INTEGER NOT NULL REFERENCES ladder,
    at INTEGER NOT NULL,
    -- 'lapse' is coming off after a long rest, and 'season' the end of one.
    kind TEXT NOT NULL CHECK (kind IN ('join', 'leave', 'removal', 'lapse', 'result', 'season')),
    member INTEGER REFERENCES member, -- who came or went
    result INTEGER UNIQUE REFERENCES result,
    -- The rest follows from the steps so far, and a correction writes it anew.
    from_rung INTEGER NOT NULL, -- of the member or the winner; 0 is off the ladder,
    to_rung INTEGER NOT NULL, -- and both are 0 if nobody moved
    standing TEXT -- a season's last order, as a JSON list of members
) STRICT;
CREATE INDEX ladder_step_by_ladder ON ladder_step (ladder);
CREATE INDEX ladder_seasons ON ladder_step (ladder) WHERE kind = 'season';
