/* The Kwantumspel's bots. */
#pragma once

#include "engine/kwantum/rules.h"

extern const Bot KWANTUM_BOTS[];
