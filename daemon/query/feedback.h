/* The question after a game: a player's own answer, and what organisers read. */
#pragma once

#include "daemon/store/read_tx.h"

/* {question, answer} for the asker, or NULL if nothing was asked after that game. */
json_t *query_own_feedback(ReadTx *tx, Id game);

/* These are for organisers. Rows are as in db/feedback.h, with {title, variant_name}. */

/* {after, question, default_question, figures} */
json_t *query_feedback_desk(ReadTx *tx, GError **error);

/* {answers, next}, where `next` is the `before` of the following page, or null. */
json_t *query_feedback_answers(ReadTx *tx, Id before, GError **error);
