-- The code in a sign-in mail. It shares its link's row, so using either ends both.
ALTER TABLE credential ADD COLUMN code_hash TEXT;
-- The wrong codes typed for a member, and when the first of them was.
ALTER TABLE member ADD COLUMN wrong_codes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE member ADD COLUMN wrong_codes_since INTEGER NOT NULL DEFAULT 0;
