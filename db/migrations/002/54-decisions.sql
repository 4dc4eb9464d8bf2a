-- An act that ends or changes games from outside them. Its reason is in the journal only.
CREATE TABLE decision (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- a mail names it by this
    at INTEGER NOT NULL,
    -- A ruling ends a running game, and a correction changes a result. A removal is from a ladder,
    -- and a withdrawal or cancellation is from or of a tournament.
    kind TEXT NOT NULL CHECK (kind IN
        ('ruling', 'correction', 'settlement', 'removal', 'withdrawal', 'cancellation')),
    decider INTEGER REFERENCES member, -- NULL is a command on the club's machine
    -- Who was settled, removed or withdrawn, if it is one person. Undoing an import may delete them.
    member INTEGER REFERENCES member ON DELETE SET NULL,
    game INTEGER REFERENCES game ON DELETE CASCADE,
    result INTEGER REFERENCES result ON DELETE CASCADE, -- of a correction
    tournament INTEGER REFERENCES tournament,
    -- A settlement, for example, has a part for each game. Only the whole has effects.
    part_of INTEGER REFERENCES decision
) STRICT;
CREATE INDEX decision_by_game ON decision (game) WHERE game IS NOT NULL;
CREATE INDEX decision_by_result ON decision (result) WHERE result IS NOT NULL;
CREATE INDEX decision_by_member ON decision (member) WHERE member IS NOT NULL;
CREATE INDEX decision_by_whole ON decision (part_of) WHERE part_of IS NOT NULL;

-- One member's rung or rounded rating just before and just after a decision. No replay gives these
-- again, because a correction rewrites the history of rungs and ratings.
CREATE TABLE decision_effect (
    decision INTEGER NOT NULL REFERENCES decision ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    ladder INTEGER NOT NULL, -- 0 for a rating
    kind TEXT NOT NULL, -- the game of a rating; '' for a rung
    was INTEGER NOT NULL,
    now INTEGER NOT NULL, -- rung 0 is off the ladder
    PRIMARY KEY (decision, member, ladder, kind)
) STRICT, WITHOUT ROWID;
CREATE INDEX decision_effect_by_member ON decision_effect (member, decision);

-- Of earlier rulings and corrections, the journal knows who and when, but not the effects.
INSERT INTO decision (at, kind, decider, game, result)
SELECT at, iif(at > ended, 'correction', 'ruling'), organiser, r.game, iif(at > ended, r.id, NULL)
FROM journal j JOIN result r ON r.id = deed ->> 'result'
WHERE deed ->> 'say' GLOB 'result.deed.*' ORDER BY j.id;
