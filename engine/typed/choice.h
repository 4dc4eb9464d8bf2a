/* Asking which of a few moves was meant, and reading the answer. */
#pragma once

#include "engine/typed/reading.h"

/* The reading's move, if it has exactly one. Otherwise the error is the reading's reason or, for a
 * few moves, "typed.few_fit" with {fits: [{move (canonical), name, points}]}. */
bool choice_single_move(const GameKind *kind, const View *view, const Reading *reading, Move *move,
                        GError **error);

/* The same for what is typed in a field, which holds nothing but the move. */
bool choice_guess_move(const GameKind *kind, const View *view, const char *text, Move *move,
                       GError **error);

/* The number that a line picks from a list of `count`: "2", "the second one", "number 2 please".
 * It may be larger than `count`. 0 if the line says anything else as well, or hesitates. */
int choice_read(const char *line, int count);

/* Whether a word of the text could be such a number, as in "2 or 3" and "not the second". */
bool choice_is_mentioned(const char *text);
