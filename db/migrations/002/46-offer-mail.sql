-- Whether a member is mailed when another makes an open offer.
ALTER TABLE mail_habit ADD COLUMN offers INTEGER NOT NULL DEFAULT 0;
