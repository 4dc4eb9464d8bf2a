/* A finished game with all that it takes to replay it. */
#pragma once

#include "daemon/query/sight.h"

/* A record and a replay show the seed and every hand, so they wait for the end. */
bool sight_check_over(const Sight *sight, GError **error);

json_t *sight_record(const Sight *sight, GError **error);
