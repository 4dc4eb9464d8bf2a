/* Past members: the names in imported games that are no member's. */
#pragma once

#include "db/db.h"

/* [{id, name, games}], by name. */
json_t *db_past_members(Db *db);

/* {id, name, games}, or NULL if that is not a past member. */
json_t *db_past_member(Db *db, Id id);

/* The ids of all their results. */
GArray *db_past_member_results(Db *db, Id id);

/* A result in which both took part, or 0. */
Id db_result_between(Db *db, Id one, Id other);

/* Gives their seats, records and journal entries to `heir`, and deletes them and their ratings. */
void db_past_member_merge(Db *db, Id id, Id heir);
