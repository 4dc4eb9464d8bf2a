-- Whether a match is won on total points, and not on games won.
ALTER TABLE invitation ADD COLUMN on_points INTEGER NOT NULL DEFAULT 0;
ALTER TABLE game_match ADD COLUMN on_points INTEGER NOT NULL DEFAULT 0;
