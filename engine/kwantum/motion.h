/* What a page needs to move pieces: GameKind.look_ahead and GameKind.film. */
#pragma once

#include "engine/game.h"

/* The ties and the points of a field, for canvas_thing. */
#define KWANTUM_MARKS "marks"

json_t *kwantum_look_ahead(const View *any, const char *text);
json_t *kwantum_film(const View *before, const Scene *scene, Canvas *canvas);
