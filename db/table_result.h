/* Results from a real table, as they were entered. */
#pragma once

#include "db/db.h"

/* {id, kind, variant, day, played, entered_by, entered_by_name, status, answered_by_name, result,
 *  seats: [{member, name, score}]}, or NULL. */
json_t *db_table_result(Db *db, Id id);

/* [{id}], oldest first, of those that wait and that the member entered or played in; 0 is all. */
json_t *db_table_results_waiting(Db *db, Id member, int most);

Id db_table_result_add(Db *db, const char *kind, const char *variant, const char *day, Time played,
                       Id entered_by);
void db_table_result_seat_add(Db *db, Id claim, int seat, Id member, int score);
void db_table_result_answer(Db *db, Id claim, const char *status, Id by, Id result);
