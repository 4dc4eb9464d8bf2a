/* The diagrams of a rules page: real positions, replayed from the game's figures.json. */
#pragma once

#include "daemon/base/words.h"
#include "daemon/model/material.h"
#include "daemon/view/picture.h"
#include "engine/game.h"

typedef struct {
    Canvas *canvas;
    json_t *pictures; /* one for each panel of the canvas */
} DiagramSet;

typedef struct {
    bool table, hand; /* which panels to show */
    bool close;       /* show the table's pieces only, without the squares around them */
} Framing;

DiagramSet diagram_set_begin(void);
void diagram_set_clear(DiagramSet *diagrams);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DiagramSet, diagram_set_clear)

/* A list of pictures, one for each panel. Each has `box`: the x, y, width and height of the part
 * to show. diagram_set_finish adds `title` and `svg`. */
json_t *diagram_set_add(DiagramSet *diagrams, const GameKind *kind, const View *view,
                        const Scene *scene, Framing framing);

/* Completes every picture, and returns the hidden <svg> with the symbols that they use. */
json_t *diagram_set_finish(DiagramSet *diagrams, const Locale *locale);

/* {symbols, figures}, where each name in `specs` has a figure:
 *   frames                      [{pictures}], each perhaps with `before`, `made`, `begun` (the
 *                               move without its steps) or `says` (its step)
 *   points, steps, name, typed  what the pending move does, and how it is called and typed
 *   scores, items, examples     the score by seat and GameKind.describe, after the pending move
 *   refusal, name               why the refused move is not allowed
 * NULL if a figure doesn't replay; the error then names it. */
json_t *figures_draw(const GameKind *kind, const json_t *specs, const Locale *locale,
                     GError **error);
