-- Whether a result from a real table may count as a challenge.
ALTER TABLE ladder ADD COLUMN table_results INTEGER NOT NULL DEFAULT 0;
-- The ladder that a table result was entered for. Its result names the ladder only if it counted.
ALTER TABLE claim ADD COLUMN ladder INTEGER REFERENCES ladder;
CREATE INDEX claim_by_ladder ON claim (ladder) WHERE ladder IS NOT NULL;
