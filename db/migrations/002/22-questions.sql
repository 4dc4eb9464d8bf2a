-- The mail that asks the player on turn to confirm a move, or 0 if no such question is open.
ALTER TABLE clock ADD COLUMN question INTEGER NOT NULL DEFAULT 0;
-- The seconds added to this turn because its deadline passed while a question was open.
ALTER TABLE clock ADD COLUMN grace INTEGER NOT NULL DEFAULT 0;
