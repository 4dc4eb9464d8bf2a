-- The version of the rules under which a sheet's moves were made, and the options chosen for it.
ALTER TABLE score_sheet ADD COLUMN rules INTEGER NOT NULL DEFAULT 1;
ALTER TABLE score_sheet ADD COLUMN options TEXT NOT NULL DEFAULT '{}';

-- A game at a table that was stopped early: the seat that resigned, or whether all agreed to count.
ALTER TABLE claim ADD COLUMN resigned INTEGER;
ALTER TABLE claim ADD COLUMN agreed INTEGER NOT NULL DEFAULT 0;
