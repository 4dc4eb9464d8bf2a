/* Many small pictures for one page. They are drawn on one canvas, so they share their symbols. */
#pragma once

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
