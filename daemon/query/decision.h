/* Who ended or changed games from outside them, and what that did to the asker. */
#pragma once

#include "daemon/store/read_tx.h"

/* What templates/parts/decision.html shows: db_decision's object, and `mine` (it is about the
 * asker), `own` (its member decided it) and `effects`, the asker's own. JSON null for the id 0. */
json_t *query_decision(ReadTx *tx, Id id);

/* The same with everyone's effects, the largest first. The caller has checked that the asker is an
 * organiser. */
json_t *query_decision_for_desk(ReadTx *tx, Id id);

/* A list of the latest decisions that changed a rung or rating of the asker. */
json_t *query_own_decisions(ReadTx *tx);

/* The latest decision that moved the asker on this ladder, if it is recent, or JSON null. */
json_t *query_decision_on_ladder(ReadTx *tx, Id ladder);

/* A difference with its sign, such as "+12". */
json_t *change_in_words(gint64 was, gint64 now);
