-- Finds a table result that was entered before.
CREATE INDEX claim_by_day ON claim (day);
