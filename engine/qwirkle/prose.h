/* The legal turns that fit a move in a person's own words. */
#pragma once

#include "engine/game.h"

/* As GameKind's fit_moves. */
void qwirkle_fit_moves(const View *any, const char *text, Fits *fits);
