/* Whether players can all be paired when some pairs are barred. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Barred Barred;

/* For the players 1 to `players`, with no pair barred. */
Barred *barred_new(int players);
void barred_free(Barred *barred);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Barred, barred_free)

void barred_add(Barred *barred, int one, int other);
bool barred_has(const Barred *barred, int one, int other);

/* Whether all of `players`, an array of int, can be paired. The time of this and the next function
 * is at most cubic in the number of players. */
bool matching_exists(const Barred *barred, const GArray *players);

/* For each player by their number: whether the rest of `players` can be paired without them and
 * without `also`, which may be 0. The caller frees it. */
bool *matching_find_spare(const Barred *barred, const GArray *players, int also);
