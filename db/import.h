/* What each import added, and the fingerprints by which a line or a name is known again.
 * db/migrations/002/52-imports.sql explains the tables. */
#pragma once

#include "db/result.h"

typedef enum { IMPORT_RESULTS, IMPORT_MEMBERS } ImportSubject;

Id db_import_add(Db *db, ImportSubject subject, Time now);

/* These also count it among what the import added. */
void db_import_add_result(Db *db, Id import, Id result);
void db_import_add_member(Db *db, Id import, Id member, bool was_past);

/* {id, subject, at, added, undone}, or NULL; and a list of those, newest first. */
json_t *db_import(Db *db, Id import);
json_t *db_imports(Db *db, ImportSubject subject, int most);

/* The ids of its results; [{id, name, was_past}] of its members. */
GArray *db_import_results(Db *db, Id import);
json_t *db_import_members(Db *db, Id import);

/* The past members whose results all come from this import: [{id, name}]. */
json_t *db_import_only_players(Db *db, Id import);

/* How many of its results an organiser has corrected. */
int db_import_corrected(Db *db, Id import);

/* Removes its results and games, with their ratings and their lines in the journal, and the past
 * members that db_import_only_players lists. The caller sees to the tags and the later ratings. */
void db_import_remove_results(Db *db, Id import);

void db_import_set_undone(Db *db, Id import, Time now);

char *db_fingerprint(Db *db, const char *text);

/* The ids of the results that lines with this fingerprint stand for. */
GArray *db_line_results(Db *db, const char *fingerprint);
void db_line_add(Db *db, const char *fingerprint, Id result);
bool db_result_has_line(Db *db, Id result);

/* The member who last had this name before it was changed, merged or erased, or 0. */
Id db_former_holder(Db *db, const char *name);
void db_former_name_add(Db *db, const char *name, Id member);

/* For a merge, before `from` is removed: its name and its former names now lead to `into`. */
void db_former_names_move(Db *db, Id from, Id into);
