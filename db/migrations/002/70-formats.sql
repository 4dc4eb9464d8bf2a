-- The format is a name in engine/contest/tournament.c. Only a round robin by post has several pools.
-- In the other formats, pool_player.number is the seed.
ALTER TABLE tournament ADD COLUMN format TEXT NOT NULL DEFAULT 'round_robin';
-- Before the start, 0 asks for the default. After it, 0 is a season that an organiser will end, or
-- a round robin by post.
ALTER TABLE tournament ADD COLUMN rounds INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournament ADD COLUMN at_tables INTEGER NOT NULL DEFAULT 0; -- otherwise by post

-- What two players do in a round, or what one does: a bye or an absence. By post two players have a
-- game. At a table they get a result once it is entered. A forfeit needs neither.
CREATE TABLE board (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament INTEGER NOT NULL REFERENCES tournament,
    pool INTEGER NOT NULL,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL, -- from 1 in each round; a replay has its first game's; 0 for one player
    first INTEGER NOT NULL REFERENCES member,
    second INTEGER REFERENCES member,
    absent INTEGER NOT NULL DEFAULT 0, -- with no second player: an absence, and otherwise a bye
    game INTEGER UNIQUE REFERENCES game,
    result INTEGER UNIQUE REFERENCES result, -- only at a table
    forfeit INTEGER NOT NULL DEFAULT 0, -- who did not come: 1 the first, 2 the second, 3 both
    paired INTEGER NOT NULL -- when
) STRICT;
CREATE INDEX board_by_round ON board (tournament, pool, round);
CREATE INDEX board_by_first ON board (first);
CREATE INDEX board_by_second ON board (second);

INSERT INTO board (tournament, pool, round, number, first, second, game, paired)
SELECT tournament, pool, round, row_number() OVER (PARTITION BY tournament, pool, round ORDER BY p.game),
    a.member, b.member, p.game, g.started
FROM pool_game p JOIN game g ON g.id = p.game
JOIN seat a ON a.game = p.game AND a.seat = 1 JOIN seat b ON b.game = p.game AND b.seat = 2
ORDER BY p.game;
DROP TABLE pool_game;
