/* Het Kwantumspel, by Rini Biemans and Karin Keijzer. docs/members/kwantum.md has the rules as they
 * are kept here. */
#pragma once

#include "engine/game.h"

extern const GameKind KWANTUM;
