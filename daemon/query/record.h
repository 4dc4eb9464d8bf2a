/* A finished game with all that it takes to replay it. */
#pragma once

#include "daemon/query/sight.h"

/* Refused until the end, since it holds the seed. */
json_t *sight_record(const Sight *sight, GError **error);
