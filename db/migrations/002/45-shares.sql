-- The member who caused a mail, and which of their shares it counts toward (see db/share.h). Both
-- are NULL for mail that counts toward none.
ALTER TABLE mail ADD COLUMN cause INTEGER;
ALTER TABLE mail ADD COLUMN share INTEGER;
CREATE INDEX mail_by_cause ON mail (cause, share, created) WHERE cause IS NOT NULL;
