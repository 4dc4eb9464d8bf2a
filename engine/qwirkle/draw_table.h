/* The panel that shows the table. */
#pragma once

#include "engine/qwirkle/stage.h"

void qwirkle_draw_table(const Stage *stage, Canvas *canvas);
