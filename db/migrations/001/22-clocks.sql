-- No deadline is stored. It follows from a game's clock and from the stretches in which that stood
-- still, so leave, a pause or an outage is one row, however many games it touches.

-- A running game that has a time limit.
CREATE TABLE clock (
    game INTEGER PRIMARY KEY REFERENCES game,
    since INTEGER NOT NULL, -- when this turn's time began to run
    time1 INTEGER NOT NULL, -- each seat's seconds, as they were then or were extended since
    time2 INTEGER NOT NULL,
    time3 INTEGER NOT NULL,
    time4 INTEGER NOT NULL,
    reminder INTEGER NOT NULL, -- goes out when this many seconds are left; 0 once it has
    givers INTEGER NOT NULL, -- a bit for each seat that gave time this turn
    parked INTEGER NOT NULL -- its timer waits for a poll, the mail server or the end of a pause
) STRICT;
CREATE INDEX clock_parked ON clock (game) WHERE parked;

CREATE TABLE leave (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    member INTEGER NOT NULL REFERENCES member,
    begins INTEGER NOT NULL,
    ends INTEGER NOT NULL,
    days INTEGER NOT NULL,
    granted INTEGER NOT NULL -- by an organiser, so it doesn't count toward the year's days
) STRICT;
CREATE INDEX leave_by_member ON leave (member, ends);

-- When the club itself stood still. 'mail' stops only the clocks whose turn mail had not gone out.
CREATE TABLE downtime (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('pause', 'outage', 'mail')),
    begins INTEGER NOT NULL,
    ends INTEGER NOT NULL -- the largest integer while it lasts
) STRICT;
CREATE INDEX downtime_by_end ON downtime (ends);
