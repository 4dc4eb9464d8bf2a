/* Who has a say over a result from a real table (db/table_result.h). */
#pragma once

#include "db/db.h"

/* A player other than whoever entered it. */
bool table_result_has_opponent(const json_t *claim, Id member);

/* An opponent or an organiser. */
bool table_result_may_be_confirmed_by(Db *db, const json_t *claim, Id member);

bool table_result_is_for_learning(const json_t *claim);

/* Adds {title, variant_label, learning} for parts/table-result.html. */
void table_result_add_words(json_t *claim);

/* The item of a list whose `member` this is, or NULL. */
json_t *row_of_member(const json_t *rows, Id member);
