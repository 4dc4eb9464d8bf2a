/* The legal moves that fit a move in a person's own words. */
#pragma once

#include "engine/game.h"

/* As GameKind's fit_moves. */
void kwantum_fit_moves(const View *any, const char *text, Fits *fits);
