/* A view with its scene worked out, for a picture or a sketch. */
#pragma once

#include "engine/qwirkle/draft.h"

typedef struct {
    const QwirkleView *view;
    const Scene *scene;
    bool tappable;
    Draft draft;
    Turn fresh; /* pending or drafted, and shown as if made */
    Area area;
} Stage;

typedef enum { SHOWN_EMPTY, SHOWN_LYING, SHOWN_MARKED, SHOWN_FRESH } Shown;

/* `scene` may be NULL. */
Stage qwirkle_stage(const View *view, const Scene *scene);

/* What is on a square. `tile` gets NO_TILE for an empty one. */
Shown qwirkle_stage_square(const Stage *stage, Square square, Tile *tile);
