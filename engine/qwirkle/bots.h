/* Qwirkle's bots. */
#pragma once

#include "engine/game.h"

extern const Bot QWIRKLE_BOTS[];
