/* Filling a made-up club, through the actions that members use and the real scheduler. */
#pragma once

#include "daemon/store/club.h"

typedef struct {
    int members; /* the club's, with ids from 1, of whom the first is an organiser; at least 8 */
    int days;
    int eagerness; /* how many in a thousand visits bring a challenge */
    guint64 seed;  /* for what members do; the club still draws its own lots */
} LifePlan;

/* Runs from the club's fixed time, and leaves that at the end. */
bool life_run(Club *club, const LifePlan *plan, GError **error);

bool demo_populate(Club *club, GError **error);
