-- Two more reasons for which the clocks stand still. 'mailbox': the IMAP mailbox can't be read.
-- 'storage': nothing can be stored. A CHECK can't be altered, so the table is made again.
CREATE TABLE new_downtime (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('pause', 'outage', 'mail', 'mailbox', 'storage')),
    begins INTEGER NOT NULL,
    ends INTEGER NOT NULL -- the largest integer while it lasts
) STRICT;
INSERT INTO new_downtime SELECT id, kind, begins, ends FROM downtime;
DROP TABLE downtime;
ALTER TABLE new_downtime RENAME TO downtime;
CREATE INDEX downtime_by_end ON downtime (ends);
