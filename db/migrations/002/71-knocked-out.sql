-- Whether the player's last mail about a knock-out by post said that they are out.
ALTER TABLE pool_player ADD COLUMN told_out INTEGER NOT NULL DEFAULT 0;
