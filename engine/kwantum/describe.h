/* A move and a position in words; engine/game.h says what the objects hold. */
#pragma once

#include "engine/kwantum/rules.h"

json_t *kwantum_describe_move(const View *before, const Move *move);
json_t *kwantum_describe(const View *view);
