-- How often a server has refused or bounced this mail. The wait before its next try grows with it.
ALTER TABLE mail ADD COLUMN refusals INTEGER NOT NULL DEFAULT 0;

-- From when until when the mail was delayed by the club's fault or its daily limit. The end is the
-- largest integer while that lasts. A turn's clock stands still meanwhile.
ALTER TABLE mail ADD COLUMN delayed_from INTEGER;
ALTER TABLE mail ADD COLUMN delayed_until INTEGER;
CREATE INDEX mail_delayed ON mail (member, delayed_until) WHERE delayed_until IS NOT NULL;

-- How many mails went out in each recent minute. A slot is used again after more than a day.
CREATE TABLE mail_count (
    slot INTEGER PRIMARY KEY,
    minute INTEGER NOT NULL, -- since 1970
    mails INTEGER NOT NULL
) STRICT;

-- From when until when the mail was bouncing: from the first sending that came back until the try
-- after the last bounce. That part of a delay stops a clock only for so long.
ALTER TABLE mail ADD COLUMN bouncing_from INTEGER;
ALTER TABLE mail ADD COLUMN bouncing_until INTEGER;
