-- A browser that receives a member's notifications. It goes when that browser is signed out.
CREATE TABLE push_device (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    credential INTEGER NOT NULL REFERENCES credential ON DELETE CASCADE,
    endpoint TEXT NOT NULL UNIQUE, -- its secret address at a push service
    p256dh TEXT NOT NULL, -- the browser's public key, in base64url
    auth TEXT NOT NULL, -- the browser's secret, in base64url
    created INTEGER NOT NULL,
    day INTEGER NOT NULL DEFAULT 0, -- in days since 1970
    invitations INTEGER NOT NULL DEFAULT 0 -- how many came on that day
) STRICT;
CREATE INDEX push_device_by_member ON push_device (member);
CREATE INDEX push_device_by_credential ON push_device (credential);

-- Without a row, mail goes out together with the push.
CREATE TABLE push_preference (
    member INTEGER PRIMARY KEY REFERENCES member ON DELETE CASCADE,
    mail_after INTEGER NOT NULL -- in hours
) STRICT;

-- Pushes that have not been accepted yet.
CREATE TABLE push (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    device INTEGER NOT NULL REFERENCES push_device ON DELETE CASCADE,
    kind TEXT NOT NULL, -- 'turn', 'reminder' or 'invitation'
    game INTEGER REFERENCES game ON DELETE CASCADE,
    turn INTEGER,
    invitation INTEGER REFERENCES invitation ON DELETE CASCADE,
    mail INTEGER, -- the mail that says the same, which may have been deleted since
    due INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX push_by_due ON push (due);
CREATE INDEX push_by_device ON push (device);

-- Until when this mail was postponed, because its member chose push first.
ALTER TABLE mail ADD COLUMN postponed_until INTEGER;
CREATE INDEX mail_postponed ON mail (member) WHERE postponed_until IS NOT NULL AND state = 'owed';
