/* Advance moves. A line is a JSON list of canonical moves, one for each turn from the present one.
 * It starts with the opponent's move and ends with its owner's. */
#pragma once

#include "daemon/model/game.h"

/* Checking lines holds up every other writer, so their size is bounded. */
enum {
    MOST_ADVANCE_LINES = 100,
    MOST_ADVANCE_MOVES = 40,
    MOST_ADVANCE_MOVES_IN_ALL = 400,
    LONGEST_ADVANCE_MOVE = 200
};

/* Only in a game without hands can a player know the opponent's moves and where they lead. */
static inline bool advance_is_possible(const GameKind *kind)
{
    return !(kind->traits & GAME_HAS_HANDS);
}

/* The moves in a text that has semicolons between them, as they were typed. */
json_t *advance_split(const char *text);

/* Plays a list of typed moves on a copy of the game, and returns it as a line for `seat`. `number`
 * names the line in a refusal. */
json_t *advance_read_line(const Game *game, int seat, const json_t *typed, int number,
                          GError **error);

/* Whether the two lines give `seat` different moves in the same position. */
bool advance_lines_conflict(const Game *game, int seat, const json_t *one, const json_t *other);

/* Whether `line` has all the moves of `start`, and perhaps more after them. */
bool advance_line_starts_with(const json_t *line, const json_t *start);

/* [{name: phrase, mine}], one for each move of the line. */
json_t *advance_describe_line(const Game *game, int seat, const json_t *line);
