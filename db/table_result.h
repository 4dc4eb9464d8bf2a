/* Results from a real table, as they were entered. Their tables are `claim` and `claim_seat`. */
#pragma once

#include "db/game.h"

typedef enum {
    TABLE_RESULT_WAITING,
    TABLE_RESULT_CONFIRMED,
    TABLE_RESULT_REJECTED,
    TABLE_RESULT_WITHDRAWN,
} TableResultStatus;

const char *table_result_status_name(TableResultStatus status);

typedef struct {
    Id id;
    char *kind, *variant; /* no variant is the usual one */
    char *day;            /* as it was entered: "2026-03-17" */
    Time played;          /* an instant on that day */
    Id entered_by;
    char *entered_by_name, *answered_by_name;
    TableResultStatus status;
    Id result;    /* once it is confirmed */
    int resigned; /* the seat that did, or 0 */
    bool agreed;  /* the players agreed to stop and count */
    Id ladder;    /* that it was entered for, or 0 */
    char *ladder_name;
    bool on_ladder; /* it is confirmed, and counted there */
    int seats;
    Seat seat[STORED_SEATS]; /* each with its member, name and score */
} TableResultRow;

TableResultRow *db_table_result(Db *db, Id id);
void table_result_row_free(TableResultRow *row);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TableResultRow, table_result_row_free)

/* The ids, oldest first, of those that wait and that the member entered or played in; 0 is all. */
GArray *db_table_results_waiting(Db *db, Id member, int most);

/* The ids, oldest first, of those on that day that wait or count, and give this seat its score. */
GArray *db_table_results_with(Db *db, const char *day, const Seat *seat);

Id db_table_result_add(Db *db, const TableResultRow *row);
void db_table_result_answer(Db *db, Id id, TableResultStatus status, Id by, Id result);
