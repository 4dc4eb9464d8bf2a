/* A game's variant: the one option that the archive, and a result without moves, know of. */
#pragma once

#include "engine/game.h"

#define VARIANT_OPTION "variant"

/* The one that these options give, or NULL if the game has no variants. */
const char *variant_of(const GameKind *kind, const json_t *options);

/* In these two, NULL is the game's usual variant. */
bool variant_check(const GameKind *kind, const char *variant, GError **error);
bool variant_is_for_learning(const GameKind *kind, const char *variant);

/* The game's first variant for learning, or NULL. */
const char *variant_for_learning(const GameKind *kind);

/* The phrase that names it. */
json_t *variant_label(const GameKind *kind, const char *variant);
