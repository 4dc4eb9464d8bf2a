/* Qwirkle, by Susan McKinley Ross. docs/members/qwirkle.md has the rules as they are kept here. */
#pragma once

#include "engine/game.h"

extern const GameKind QWIRKLE;
