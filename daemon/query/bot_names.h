/* Showing a bot by the plain name of its level, in the reader's language. What is stored, and what
 * programs get, is the name of its member. */
#pragma once

#include "daemon/store/read_tx.h"
#include "engine/language.h"

/* Renames the bots among the players in the values of a page, mail or push. An object whose `name`
 * changes keeps the old one as `member_name`. Other texts, such as chat, are left alone. */
void query_name_bots(ReadTx *tx, Language language, json_t *values);

/* The same for a list of players, which it returns. */
json_t *query_name_bots_among(ReadTx *tx, Language language, json_t *players);
