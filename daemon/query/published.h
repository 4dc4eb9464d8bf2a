/* What an organiser has published. It is the same for every asker, and is built field by field, so
 * that nothing else of a private club gets out. A name that is kept off is null. */
#pragma once

#include "daemon/store/read_tx.h"

/* Refuses alike what is not published and what doesn't exist. */
bool query_is_published(ReadTx *tx, const char *kind, Id id, GError **error);

/* {name, game, title, rungs: [{rung, name}]} */
json_t *query_published_ladder(ReadTx *tx, Id id, GError **error);

/* {name, game, title, status, standings: [{place, name, points, played, withdrawn}]} */
json_t *query_published_tournament(ReadTx *tx, Id id, GError **error);

/* {items}, as db_agenda gives them, with `lines`. */
json_t *query_published_agenda(ReadTx *tx, GError **error);

/* For organisers: {subjects: [{kind, id, name, published, path}], unlisted: [names]}. */
json_t *query_publishing(ReadTx *tx, GError **error);

/* {listed, published: [names]}: whether the asker's name is shown, and the published contests. */
json_t *query_own_listing(ReadTx *tx);
