-- All that the club does by itself at a set time.
CREATE TABLE timer (
    kind TEXT NOT NULL, -- the name of a file in daemon/club/timers
    subject INTEGER NOT NULL, -- the id of a game, a member, a ladder…
    due INTEGER NOT NULL,
    PRIMARY KEY (kind, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX timer_by_due ON timer (due);
