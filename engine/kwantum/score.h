/* The score item by item, and what a move changes in it. */
#pragma once

#include "engine/kwantum/rules.h"

/* The `items` of GameKind.describe. */
json_t *kwantum_score_items(const Kwantum *game);

/* The `scoring` of GameKind.describe. */
json_t *kwantum_score_key(const Rules *rules);

/* The `account` of GameKind.describe_move. It is empty if no item came or went. */
json_t *kwantum_score_account(const Kwantum *before, const Kwantum *after);
