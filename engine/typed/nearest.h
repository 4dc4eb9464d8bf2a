/* The legal moves that look most like something that is not one. */
#pragma once

#include "engine/game.h"

/* Adds up to three to `moves`, an array of Move, nearest first. */
void typed_add_nearest(const GameKind *kind, const View *view, const char *text, GArray *moves);
