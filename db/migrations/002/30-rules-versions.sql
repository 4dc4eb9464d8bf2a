-- An invitation, a match and a tournament name the version of the rules among their options, and
-- keep it. A ladder names none, so each challenge takes the newest.
UPDATE invitation SET options = json_set(options, '$.rules', '1');
UPDATE game_match SET options = json_set(options, '$.rules', '1');
UPDATE tournament SET options = json_set(options, '$.rules', '1');
