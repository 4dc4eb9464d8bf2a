/* Who may confirm a result from a real table, and how it is shown. */
#pragma once

#include "db/table_result.h"

/* Whether the member is one of its players, other than the one who entered it. */
bool table_result_has_opponent(const TableResultRow *row, Id member);

/* Whether it waits, and the member is such an opponent. */
bool table_result_waits_for(const TableResultRow *row, Id member);

/* One that waits or counts with the same game, day, players and scores, or NULL. The first choice
 * is one that waits for whoever enters this, and the second any that waits. */
TableResultRow *table_result_find_same(Db *db, const TableResultRow *entered);

/* For one that waits: the id of an equal one that is older or counts already. Otherwise null. */
json_t *table_result_same_as(Db *db, const TableResultRow *row);

/* What it did on its ladder, as db_ladder_news gives it, or null. */
json_t *table_result_ladder_news(Db *db, const TableResultRow *row);

/* An opponent may, and so may an organiser who didn't play. */
bool table_result_may_be_confirmed_by(Db *db, const TableResultRow *row, Id member);

bool table_result_is_for_learning(const TableResultRow *row);

/* For parts/table-result.html, which pages and mails share: the row's fields, with `seats` as
 * [{member, name, score}], `resigned` as a name, and {title, variant_label, learning}. */
json_t *table_result_for_page(const TableResultRow *row);
