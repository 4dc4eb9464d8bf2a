/* Tournaments for programs. */
#pragma once

#include <jansson.h>

/* An object of query_tournament or query_tournaments, as the API gives it. */
json_t *tournament_summary(const json_t *tournament);
