/* Who may confirm a result from a real table, and how it is shown. */
#pragma once

#include "db/table_result.h"

/* Whether the member is one of its players, other than the one who entered it. */
bool table_result_has_opponent(const TableResultRow *row, Id member);

/* An opponent or an organiser may. */
bool table_result_may_be_confirmed_by(Db *db, const TableResultRow *row, Id member);

bool table_result_is_for_learning(const TableResultRow *row);

/* For parts/table-result.html, which pages and mails share: the row's fields, with `seats` as
 * [{member, name, score}], `resigned` as a name, and {title, variant_label, learning}. */
json_t *table_result_for_page(const TableResultRow *row);
