/* The diagrams of a rules page: real positions, replayed from the game's figures.json. */
#pragma once

#include "daemon/base/words.h"
#include "daemon/model/material.h"

/* {symbols, figures}, where each name in `specs` has a figure:
 *   frames                      [{pictures}], each perhaps with `before`, `made`, `begun` (the
 *                               move without its steps) or `says` (its step)
 *   points, steps, name, typed  what the pending move does, and how it is called and typed
 *   scores, items, examples     the score by seat and GameKind.describe, after the pending move
 *   refusal, name               why the refused move is not allowed
 * NULL if a figure doesn't replay; the error then names it. */
json_t *figures_draw(const GameKind *kind, const json_t *specs, const Locale *locale,
                     GError **error);

/* Just the figures, for a mail. Each picture is added to `pngs` as GBytes, and has its `number`
 * there, from 1. With NULL for `pngs`, nothing is painted. */
json_t *figures_draw_as_png(const GameKind *kind, const json_t *specs, const Locale *locale,
                            GPtrArray *pngs, GError **error);
