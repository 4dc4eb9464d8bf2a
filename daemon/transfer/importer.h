/* Importing files: records and lists of results. All are read and verified before any is stored. */
#pragma once

#include "daemon/transfer/result_list.h"

typedef struct {
    guint count;
    /* File number `index`, from 0, and its name. Each is asked for twice. */
    GBytes *(*read)(guint index, void *data, const char **name, GError **error);
    void *data;
} ImportFiles;

typedef struct {
    ImportFiles files;
    ListReading how;
    Imported imported;
    /* What the lists held besides results. */
    int byes;
    /* Objects, so that each value is there once. */
    json_t *unread;  /* the headers of the columns that were left out */
    json_t *settled; /* phrases on the order that a column's own dates decided */
} Import;

/* `kind` may be NULL, and is borrowed. `tx` is only used during this call. */
Import import_new(const ReadTx *tx, ImportFiles files, const char *kind, DateOrder dates);
void import_clear(Import *import);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_clear)

/* In a refusal of any of these three, the phrase has the file's name as `file`. */

/* Reads and verifies every file, without a transaction. */
bool import_check(Import *import, GError **error);

/* Adds all files in the caller's transaction. For a preview, the caller undoes it. */
bool import_add(Import *import, WriteTx *tx, GError **error);

/* Checks and then adds them as the club itself, in transactions of its own. */
bool import_run(Import *import, Club *club, bool dry_run, GError **error);

/* {adding, known, byes (counts), added, skipped, more_added, more_skipped (whether those two are
 * cut short), new_names, unread, former_names and settled (phrases)} */
json_t *import_outcome(const Import *import);

/* The same as phrases, for a command. */
json_t *import_report(const Import *import, bool dry_run);
