/* The game in shapes and in characters; engine/game.h says what a Scene asks for. */
#pragma once

#include "engine/kwantum/rules.h"

/* The position that a scene shows. */
typedef struct {
    const Rules *rules;
    Table table;
    Survey survey;
    Pieces marked;
} Moment;

void kwantum_moment(const Kwantum *game, const Scene *scene, Moment *moment);

void kwantum_sketch(const View *view, const Scene *scene, Language language, GString *out);
void kwantum_draw(const View *view, const Scene *scene, Canvas *canvas);
void kwantum_draw_set(const Setup *setup, Canvas *canvas);
