/* The game's page, for the forms on it that have their routes in another file than routes/game.c.
 */
#pragma once

#include "daemon/web/route.h"

extern const Page GAME_PAGE;
