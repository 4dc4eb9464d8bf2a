/* The game in shapes and in characters; engine/game.h says what a Scene asks for. */
#pragma once

#include "engine/kwantum/rules.h"

/* The position that a scene shows. */
typedef struct {
    const Rules *rules;
    Table table;
    Ties ties;
    Pieces marked;
    bool midway; /* effects are still to come, so nothing scores yet */
} Snapshot;

void kwantum_snapshot(const Kwantum *game, const Scene *scene, Snapshot *snapshot);

void kwantum_write_diagram(const View *view, const Scene *scene, Language language, GString *out);
void kwantum_draw(const View *view, const Scene *scene, Canvas *canvas);
void kwantum_draw_set(const Setup *setup, Canvas *canvas);
