/* What a page needs to move tiles: GameKind.look_ahead and GameKind.film. */
#pragma once

#include "engine/qwirkle/draft.h"

typedef struct {
    char text[4];
} PickName;

/* For canvas_thing. It differs once another tile has that place in the hand. */
PickName qwirkle_pick_name(const QwirkleView *view, int pick);

int qwirkle_tile_symbol(Canvas *canvas, Tile tile);

json_t *qwirkle_look_ahead(const View *any, const char *text);
json_t *qwirkle_film(const View *before, const Scene *scene, Canvas *canvas);
