/* Finding the move in what a person typed, for any game. */
#pragma once

#include "engine/game.h"

/* The words of a line, in lower case and without accents, parted by white space of any kind and
 * by the punctuation that people and phones put around a move. A minus sign stays with its
 * number, and "@" is a word. Free it with g_strfreev. */
GStrv typed_words(const char *line);

/* Reads the one legal move that `text` holds. Lines of prose are skipped, and text that could mean
 * two moves is refused, never guessed. "typed.no_move" means that nothing in it looks like a move.
 * A refusal's phrase may have `readings`: the nearest legal moves, as move_typed gives them. */
bool typed_read(const GameKind *kind, const View *view, const char *text, Move *move,
                GError **error);
