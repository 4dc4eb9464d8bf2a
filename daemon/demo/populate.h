/* Filling the demo's club, through the same actions that members use. */
#pragma once

#include "daemon/store/club.h"

bool demo_populate(Club *club, GError **error);
