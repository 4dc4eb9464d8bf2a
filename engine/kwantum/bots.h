/* The Kwantumspel's bots. */
#pragma once

#include "engine/kwantum/rules.h"

extern const Bot KWANTUM_BOTS[];

bool kwantum_review(const View *before, const Move *made, Advice *advice);
